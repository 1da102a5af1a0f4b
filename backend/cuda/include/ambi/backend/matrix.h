/* NVIDIA's mma.sync. */
#pragma once

#include <ambi/portable/matrix_instructions.h>

namespace ambi {

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 800
constexpr MatrixInstruction nativeMatrixInstruction = MatrixInstruction::None;
#else
constexpr MatrixInstruction nativeMatrixInstruction = MatrixInstruction::MmaSync;
#endif

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 890 && __CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ >= 1204
constexpr bool hasFloat8Mma = true;
#else
constexpr bool hasFloat8Mma = false;
#endif

template <MatrixInstruction instruction, class T>
constexpr bool hasMatrixInstruction = instruction == MatrixInstruction::MmaSync &&instruction ==
                                          nativeMatrixInstruction &&takesType<instruction, T> &&
                                      (hasFloat8Mma || !isFloat8<T>);

constexpr bool flushesHalfSubnormals = false;
constexpr size_t sharedBytesOfTarget = 48 << 10;
template <int level> AMBI_DEVICE void setWavePriority() {}
template <InstructionKind, int count> AMBI_DEVICE void scheduleNext() {}

template <class Row> AMBI_DEVICE void loadMatrices(unsigned *words, const Row *row) {
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(words[0]), "=r"(words[1]), "=r"(words[2]), "=r"(words[3])
                 : "r"((unsigned)__cvta_generic_to_shared(row))
                 : "memory");
}

template <int capacity> struct AsyncCopies {
    template <int bytes = 16> AMBI_DEVICE void start(void *to, const void *from) {
        const auto target = (unsigned)__cvta_generic_to_shared(to);
        if constexpr (bytes == 16)
            asm volatile("cp.async.cg.shared.global.L2::128B [%0], [%1], 16;" ::"r"(target), "l"(from) : "memory");
        else
            asm volatile("cp.async.ca.shared.global.L2::128B [%0], [%1], %2;" ::"r"(target), "l"(from), "n"(bytes)
                         : "memory");
    }
    AMBI_DEVICE void endGroup() { asm volatile("cp.async.commit_group;" ::: "memory"); }
    template <int groupsLeft> AMBI_DEVICE void wait() {
        asm volatile("cp.async.wait_group %0;" ::"n"(groupsLeft) : "memory");
    }
};

template <class T> AMBI_DEVICE T *inGlobalMemory(T *pointer) {
    __builtin_assume(__isGlobal(pointer));
    return pointer;
}

AMBI_DEVICE void storeInOneAccess(double *to, double first, double second) {
    asm volatile("st.global.v2.f64 [%0], {%1, %2};" ::"l"(__cvta_generic_to_global(to)), "d"(first), "d"(second)
                 : "memory");
}

AMBI_DEVICE void prefetchToCache(const void *address) { asm volatile("prefetch.global.L2 [%0];" ::"l"(address)); }

AMBI_DEVICE unsigned roundToTf32(unsigned bits) {
    unsigned rounded;
    asm("cvt.rna.tf32.f32 %0, %1;" : "=r"(rounded) : "f"(__uint_as_float(bits)));
    return rounded;
}

AMBI_DEVICE void mmaSyncDouble(double *sums, const unsigned *wordsA, const unsigned *wordsB) {
    double a[4], b[2];
    __builtin_memcpy(a, wordsA, sizeof a);
    __builtin_memcpy(b, wordsB, sizeof b);
#if __CUDA_ARCH__ >= 900
    asm volatile("mma.sync.aligned.m16n8k8.row.col.f64.f64.f64.f64 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, "
                 "%1, %2, %3};"
                 : "+d"(sums[0]), "+d"(sums[1]), "+d"(sums[2]), "+d"(sums[3])
                 : "d"(a[0]), "d"(a[1]), "d"(a[2]), "d"(a[3]), "d"(b[0]), "d"(b[1]));
#else
    AMBI_UNROLL
    for (int i = 0; i < 4; i++)
        asm volatile("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};"
                     : "+d"(sums[i % 2 * 2]), "+d"(sums[i % 2 * 2 + 1])
                     : "d"(a[i]), "d"(b[i / 2]));
#endif
}

AMBI_DEVICE void mmaSyncInt8(int *sums, const unsigned *a, const unsigned *b) {
    asm volatile("mma.sync.aligned.m16n8k32.row.col.s32.s8.s8.s32 "
                 "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
                 : "+r"(sums[0]), "+r"(sums[1]), "+r"(sums[2]), "+r"(sums[3])
                 : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
}

#define AMBI_MMA_SYNC(shape, type, convert)                                                                            \
    asm volatile("mma.sync.aligned." shape ".row.col.f32." type "." type ".f32 "                                       \
                 "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"                                     \
                 : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])                                          \
                 : "r"(convert(a[0])), "r"(convert(a[1])), "r"(convert(a[2])), "r"(convert(a[3])), "r"(convert(b[0])), \
                   "r"(convert(b[1])))

template <MatrixInstruction, class T>
AMBI_DEVICE void matrixInstruction(SumOf<T> *sums, const unsigned *a, const unsigned *b) {
    if constexpr (isSame<T, __half>) AMBI_MMA_SYNC("m16n8k16", "f16", );
    else if constexpr (isSame<T, ambiBfloat16>) AMBI_MMA_SYNC("m16n8k16", "bf16", );
    else if constexpr (isSame<T, ambiTf32>) AMBI_MMA_SYNC("m16n8k8", "tf32", roundToTf32);
    else if constexpr (isSame<T, ambiFloat8E4M3>) AMBI_MMA_SYNC("m16n8k32", "e4m3", );
    else if constexpr (isSame<T, ambiFloat8E5M2>) AMBI_MMA_SYNC("m16n8k32", "e5m2", );
    else if constexpr (isSame<T, signed char>) mmaSyncInt8(sums, a, b);
    else mmaSyncDouble(sums, a, b);
}
#undef AMBI_MMA_SYNC

} // namespace ambi
