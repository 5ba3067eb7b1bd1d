/* Common definitions (C17 7.19). */
#ifndef __AMDCC_STDDEF_H
#define __AMDCC_STDDEF_H

typedef __PTRDIFF_TYPE__ ptrdiff_t;
typedef __SIZE_TYPE__ size_t;
typedef __WCHAR_TYPE__ wchar_t;

#if __STDC_VERSION__ >= 201112L
typedef struct {
  long long __integer;
  long double __floating;
} max_align_t;
#endif

#define NULL ((void*)0)
#define offsetof(type, member) __builtin_offsetof(type, member)

#if __STDC_VERSION__ >= 202311L
typedef typeof(nullptr) nullptr_t;
#define unreachable() __builtin_unreachable()
#endif

#endif
