/* NVIDIA's mma.sync. */
#pragma once

#include <ambi/portable/matrix_instructions.h>

namespace ambi {

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 800
constexpr MatrixInstruction nativeMatrixInstruction = MatrixInstruction::None;
#else
constexpr MatrixInstruction nativeMatrixInstruction = MatrixInstruction::MmaSync;
#endif

template <MatrixInstruction instruction, class T>
constexpr bool hasMatrixInstruction =
    instruction == MatrixInstruction::MmaSync && instruction == nativeMatrixInstruction && takesType<instruction, T>;

AMBI_DEVICE unsigned roundToTf32(unsigned bits) {
    unsigned rounded;
    asm("cvt.rna.tf32.f32 %0, %1;" : "=r"(rounded) : "f"(__uint_as_float(bits)));
    return rounded;
}

AMBI_DEVICE void mmaSyncDouble(double *sums, double upper, double lower, double b) {
#if __CUDA_ARCH__ >= 900
    asm volatile("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
                 : "+d"(sums[0]), "+d"(sums[1]), "+d"(sums[2]), "+d"(sums[3]) : "d"(upper), "d"(lower), "d"(b));
#else
    asm volatile("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%4}, {%6}, {%0, %1};"
                 "mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%2, %3}, {%5}, {%6}, {%2, %3};"
                 : "+d"(sums[0]), "+d"(sums[1]), "+d"(sums[2]), "+d"(sums[3]) : "d"(upper), "d"(lower), "d"(b));
#endif
}

#define AMBI_MMA_SYNC(shape, type, convert)                                                                            \
    asm volatile("mma.sync.aligned." shape ".row.col.f32." type "." type ".f32 "                                       \
                 "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"                                     \
                 : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])                                          \
                 : "r"(convert(a[0])), "r"(convert(a[1])), "r"(convert(a[2])), "r"(convert(a[3])), "r"(convert(b[0])), "r"(convert(b[1])))

template <MatrixInstruction, class T> AMBI_DEVICE void matrixInstruction(SumOf<T> *sums, const unsigned *a, const unsigned *b) {
    if constexpr (isSame<T, __half>) AMBI_MMA_SYNC("m16n8k16", "f16", );
    else if constexpr (isSame<T, ambiBfloat16>) AMBI_MMA_SYNC("m16n8k16", "bf16", );
    else if constexpr (isSame<T, ambiTf32>) AMBI_MMA_SYNC("m16n8k8", "tf32", roundToTf32);
    else mmaSyncDouble(sums, __hiloint2double(a[1], a[0]), __hiloint2double(a[3], a[2]), __hiloint2double(b[1], b[0]));
}
#undef AMBI_MMA_SYNC

} // namespace ambi
