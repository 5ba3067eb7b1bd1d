/* Functions that do not return (C17 7.23). */
#ifndef __AMDCC_STDNORETURN_H
#define __AMDCC_STDNORETURN_H

#define noreturn _Noreturn

#endif
