/* With NDEBUG, CCCL declares __assert_fail for both sides, which clashes with HIP's own for the device. */
#pragma once
#pragma GCC system_header

#if defined(NDEBUG) && !defined(__assert_fail)
extern "C" [[gnu::noreturn]] void __assert_fail(const char *, const char *, unsigned, const char *) noexcept;
#define __assert_fail ambiUnusedAssertFail
#include_next <cuda/std/__cccl/assert.h>
#undef __assert_fail
#else
#include_next <cuda/std/__cccl/assert.h>
#endif
