/* The length of an array (C2y). */
#ifndef __AMDCC_STDCOUNTOF_H
#define __AMDCC_STDCOUNTOF_H

#define countof _Countof

#endif
