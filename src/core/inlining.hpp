#pragma once

/// For the few small functions that run for every object drawn or every number read. A compiler's budget for
/// inlining runs out in a large unit, and a call then passes their registers through memory.
#ifdef _MSC_VER
#define SOUTHPAW_ALWAYS_INLINE __forceinline
#else
#define SOUTHPAW_ALWAYS_INLINE [[gnu::always_inline]] inline
#endif
