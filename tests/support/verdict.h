/* Assertions inside kernels. The kernel's parameter must be named `checks`. */
#pragma once

#include <stdbool.h>

#include <ambi/ambi.h>

typedef struct {
    unsigned checked, failures;
    int line, thread; /* of the first failure */
    unsigned long long got, wanted;
} Verdict;

typedef struct {
    Verdict *verdict;
    void *data;
} Checks;

#define DECLARE_CHECKS(name) AMBI_DECLARE_KERNEL(name, Checks)

/* Before CUDA 12.2, cards older than sm_80 can only convert bfloat16. */
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 800 && CUDART_VERSION < 12020
#define LACKS_BFLOAT16_FUNCTIONS 1
#endif

#if AMBI_COMPILING_KERNELS
/* Floating values compare by their bits. */
template <class T> AMBI_DEVICE unsigned long long comparable(T value) {
    if constexpr (ambi::isFloating<T>) return ambi::bitCast<ambi::Unsigned<sizeof(T)>>(value);
    else return (unsigned long long)value;
}

AMBI_DEVICE void expectEqual(Verdict *verdict, int line, unsigned long long got, unsigned long long wanted) {
    if (ambiThreadRank() == 0) verdict->checked = 1;
    if (got == wanted || atomicAdd(&verdict->failures, 1u) > 0) return;
    verdict->line = line;
    verdict->thread = ambiThreadRank();
    verdict->got = got;
    verdict->wanted = wanted;
}

/* Hides a constant from the compiler, so that the device computes the result. */
template <class T> AMBI_DEVICE T opaque(T value) {
    const volatile T hidden = value;
    return hidden;
}

#define EXPECT_EQ(got, wanted) expectEqual(checks.verdict, __LINE__, comparable(got), comparable(wanted))
#endif
