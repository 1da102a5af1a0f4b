/* AMD's MFMA and WMMA. Each builtin exists only where its architecture is the target. */
#pragma once

#include <ambi/portable/matrix_instructions.h>

namespace ambi {

template <class T, int count> using Registers = T __attribute__((ext_vector_type(count)));

template <class T, int count> AMBI_DEVICE Registers<T, count> asRegisters(const void *from) {
    Registers<T, count> registers;
    __builtin_memcpy(&registers, from, sizeof(T) * count);
    return registers;
}

/* A lane's eight bytes, as MFMA takes them. */
AMBI_DEVICE long asLong(const unsigned *words) { return asRegisters<long, 1>(words).x; }

#if defined(__GFX9__) && __has_builtin(__builtin_amdgcn_mfma_f32_16x16x16bf16_1k)
constexpr MatrixInstruction nativeMatrixInstruction = MatrixInstruction::Mfma;

template <class T> AMBI_DEVICE auto byteProduct(Registers<SumOf<T>, 4> c, const unsigned *a, const unsigned *b) {
#ifdef __gfx90a__ /* whose only 8-bit instruction is half as deep */
    c = __builtin_amdgcn_mfma_i32_16x16x16i8((int)a[0], (int)b[0], c, 0, 0, 0);
    return __builtin_amdgcn_mfma_i32_16x16x16i8((int)a[1], (int)b[1], c, 0, 0, 0);
#else
    if constexpr (isInteger<T>) return __builtin_amdgcn_mfma_i32_16x16x32_i8(asLong(a), asLong(b), c, 0, 0, 0);
    else if constexpr (isSame<T, ambiFloat8E5M2>)
        return __builtin_amdgcn_mfma_f32_16x16x32_bf8_bf8(asLong(a), asLong(b), c, 0, 0, 0);
    else return __builtin_amdgcn_mfma_f32_16x16x32_fp8_fp8(asLong(a), asLong(b), c, 0, 0, 0);
#endif
}

template <class T> AMBI_DEVICE auto nativeProduct(const SumOf<T> *sums, const unsigned *a, const unsigned *b) {
    const auto c = asRegisters<SumOf<T>, 4>(sums);
    if constexpr (sizeof(T) == 1) return byteProduct<T>(c, a, b);
    else if constexpr (isSame<T, __half>)
        return __builtin_amdgcn_mfma_f32_16x16x16f16(asRegisters<_Float16, 4>(a), asRegisters<_Float16, 4>(b), c, 0, 0,
                                                     0);
    else if constexpr (isSame<T, ambiBfloat16>)
        return __builtin_amdgcn_mfma_f32_16x16x16bf16_1k(asRegisters<short, 4>(a), asRegisters<short, 4>(b), c, 0, 0,
                                                         0);
    else if constexpr (isSame<T, double>)
        return __builtin_amdgcn_mfma_f64_16x16x4f64(asRegisters<double, 1>(a).x, asRegisters<double, 1>(b).x, c, 0, 0,
                                                    0);
    else return __builtin_amdgcn_mfma_f32_16x16x4f32(bitCast<float>(*a), bitCast<float>(*b), c, 0, 0, 0);
}
#elif defined(__GFX11__)
constexpr MatrixInstruction nativeMatrixInstruction = MatrixInstruction::WmmaRdna3;

template <class T> AMBI_DEVICE auto nativeProduct(const SumOf<T> *sums, const unsigned *a, const unsigned *b) {
    const auto c = asRegisters<SumOf<T>, 8>(sums);
    if constexpr (isInteger<T>) /* signed, and with no clamp */
        return __builtin_amdgcn_wmma_i32_16x16x16_iu8_w32(true, asRegisters<int, 4>(a), true, asRegisters<int, 4>(b), c,
                                                          false);
    else if constexpr (isSame<T, __half>)
        return __builtin_amdgcn_wmma_f32_16x16x16_f16_w32(asRegisters<_Float16, 16>(a), asRegisters<_Float16, 16>(b),
                                                          c);
    else return __builtin_amdgcn_wmma_f32_16x16x16_bf16_w32(asRegisters<short, 16>(a), asRegisters<short, 16>(b), c);
}
#elif defined(__GFX12__) && __has_builtin(__builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12)
constexpr MatrixInstruction nativeMatrixInstruction = MatrixInstruction::WmmaRdna4;

template <class T> AMBI_DEVICE auto nativeProduct(const SumOf<T> *sums, const unsigned *a, const unsigned *b) {
    const auto c = asRegisters<SumOf<T>, 8>(sums);
    if constexpr (isInteger<T>) /* signed, and with no clamp */
        return __builtin_amdgcn_wmma_i32_16x16x16_iu8_w32_gfx12(true, asRegisters<int, 2>(a), true,
                                                                asRegisters<int, 2>(b), c, false);
    else if constexpr (isSame<T, ambiFloat8E4M3>)
        return __builtin_amdgcn_wmma_f32_16x16x16_fp8_fp8_w32_gfx12(asRegisters<int, 2>(a), asRegisters<int, 2>(b), c);
    else if constexpr (isSame<T, ambiFloat8E5M2>)
        return __builtin_amdgcn_wmma_f32_16x16x16_bf8_bf8_w32_gfx12(asRegisters<int, 2>(a), asRegisters<int, 2>(b), c);
    else if constexpr (isSame<T, __half>)
        return __builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12(asRegisters<_Float16, 8>(a),
                                                                asRegisters<_Float16, 8>(b), c);
    else
        return __builtin_amdgcn_wmma_f32_16x16x16_bf16_w32_gfx12(asRegisters<short, 8>(a), asRegisters<short, 8>(b), c);
}
#else
constexpr MatrixInstruction nativeMatrixInstruction = MatrixInstruction::None;

template <class T>
__device__ Registers<SumOf<T>, 4> nativeProduct(const SumOf<T> *sums, const unsigned *a, const unsigned *b);
#endif

#if defined(__gfx950__) && __has_builtin(__builtin_amdgcn_mfma_f32_16x16x32_bf16)
constexpr bool isCdna4 = true;

template <class T> AMBI_DEVICE auto deepProduct(const float *sums, const unsigned *a, const unsigned *b) {
    const auto c = asRegisters<float, 4>(sums);
    if constexpr (isSame<T, __half>)
        return __builtin_amdgcn_mfma_f32_16x16x32_f16(asRegisters<_Float16, 8>(a), asRegisters<_Float16, 8>(b), c, 0, 0,
                                                      0);
    else
        return __builtin_amdgcn_mfma_f32_16x16x32_bf16(asRegisters<__bf16, 8>(a), asRegisters<__bf16, 8>(b), c, 0, 0,
                                                       0);
}
#else
constexpr bool isCdna4 = false;

template <class T> __device__ Registers<float, 4> deepProduct(const float *sums, const unsigned *a, const unsigned *b);
#endif

#if defined(__gfx940__) || defined(__gfx941__) || defined(__gfx942__)
constexpr bool isCdna3 = true;
#else
constexpr bool isCdna3 = false;
#endif

#ifdef __gfx90a__
constexpr bool flushesHalfSubnormals = true;
#else
constexpr bool flushesHalfSubnormals = false;
#endif

constexpr size_t sharedBytesOfTarget = (isCdna4 ? 160 : 64) << 10;

template <int level> AMBI_DEVICE void setWavePriority() { __builtin_amdgcn_s_setprio(level); }

template <InstructionKind kind, int count> AMBI_DEVICE void scheduleNext() {
#if __has_builtin(__builtin_amdgcn_sched_group_barrier)
    constexpr int mfma = 0x8, vectorMemoryRead = 0x20, ldsWrite = 0x200; /* LLVM's masks */
    constexpr int mask = kind == InstructionKind::Matrix       ? mfma
                         : kind == InstructionKind::GlobalLoad ? vectorMemoryRead
                                                               : ldsWrite;
    __builtin_amdgcn_sched_group_barrier(mask, count, 0);
#endif
}

/* Without it a pointer that was read from memory gets flat instructions, and each wait for the LDS waits for them too.
 */
template <class T> AMBI_DEVICE T *inGlobalMemory(T *pointer) {
    using Global = __attribute__((address_space(1))) T;
    return (T *)(Global *)(uintptr_t)pointer;
}

AMBI_DEVICE void storeInOneAccess(double *to, double first, double second) {
    *reinterpret_cast<Registers<double, 2> *>(to) = Registers<double, 2>{first, second};
}

AMBI_DEVICE void prefetchToCache(const void *) {}

template <MatrixInstruction instruction, class T>
constexpr bool hasMatrixInstruction = takesType<instruction, T> &&
                                      (isCdna3 ||
                                       !isSame<T, E4M3Fnuz>)&&(instruction == MatrixInstruction::MfmaCdna4
                                                                   ? isCdna4
                                                                   : instruction != MatrixInstruction::None &&
                                                                         instruction == nativeMatrixInstruction);

template <MatrixInstruction instruction, class T>
AMBI_DEVICE void matrixInstruction(SumOf<T> *sums, const unsigned *a, const unsigned *b) {
    decltype(nativeProduct<T>(sums, a, b)) product;
    if constexpr (instruction == MatrixInstruction::MfmaCdna4 && sizeof(T) == 2) product = deepProduct<T>(sums, a, b);
    else product = nativeProduct<T>(sums, a, b);
    AMBI_UNROLL
    for (unsigned i = 0; i < sizeof product / sizeof *sums; i++) sums[i] = product[i];
}

} // namespace ambi
