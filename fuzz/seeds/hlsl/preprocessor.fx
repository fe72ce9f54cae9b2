#include "a.fxh"
#define JOIN(a, b) a##b
#define TEXT(...) #__VA_ARGS__
#if defined(JOIN) && (3 << 1) / 2 > 0x1 || 'a'
string JOIN(ti, tle) = TEXT(a, "b");
#elif __LINE__
#error no
#else
#endif
#undef TEXT
#pragma pack_matrix(row_major)
#line 7 "b.fx"
float2x2 m = { TWICE(1), 2, \
3, 4 }; /* a */
