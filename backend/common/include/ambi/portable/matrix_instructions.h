/* The matrix instructions, as each back end's matrix.h offers them:
 *
 *     hasMatrixInstruction<instruction, T>
 *     matrixInstruction<instruction, T>(sums, a, b)   sums += a b, on one lane's registers; a whole wave calls it
 *     loadMatrices(words, row)                        ldmatrix, where there is mma.sync: lane 8 i + r names the 16
 *                                                     shared bytes of matrix i's row r, and words[i] gets word
 *                                                     lane % 4 of its row lane / 4
 *     AsyncCopies<capacity>                           cp.async, likewise: one thread's small copies to shared memory
 *     inGlobalMemory(pointer)                         the pointer, with the promise that it is not to shared memory
 *     storeInOneAccess(to, first, second)             two doubles, to 16 aligned bytes of global memory
 *     prefetchToCache(address)                        a hint, which does nothing where there is no instruction for it
 *     nativeMatrixInstruction                         the family that this target has, if any
 *     flushesHalfSubnormals                           whether it takes subnormal FP16 inputs for zero
 *     sharedBytesOfTarget                             the most static shared memory that a block may have
 *     setWavePriority<level>()                        a hint: of a SIMD's waves, the highest level issues first
 *     scheduleNext<kind, count>()                     a hint: after the instructions that earlier calls placed, the
 *                                                     compiler puts this many of one kind
 *
 * T is __half, ambiBfloat16, ambiTf32, float, double, int8_t or a type of float8.h. Registers are in the order that
 * the ISA gives. */
#pragma once

#include <ambi/portable/float8.h>

/* A float that NVIDIA's matrix units round to 11 bits. Elsewhere it is multiplied in full. */
struct ambiTf32 {
    float value;
};

namespace ambi {

enum class MatrixInstruction {
    None,
    MmaSync,   /* NVIDIA, sm_80 and later: m16n8k16; m16n8k8 in TF32 and FP64; m16n8k32 in 8 bits */
    Mfma,      /* CDNA 2 and later: 16x16x16; 16x16x4 in FP32 and FP64; 16x16x32 in 8 bits */
    MfmaCdna4, /* CDNA 4, beside those: 16x16x32, in 16 bits and OCP's FP8. The CPU has no model of it */
    WmmaRdna3, /* 16x16x16 */
    WmmaRdna4, /* 16x16x16 */
};

enum class InstructionKind { Matrix, GlobalLoad, SharedStore };

template <class T> using SumOf = Choose<isSame<T, double>, double, Choose<isInteger<T>, int, float>>;

template <MatrixInstruction instruction, class T> AMBI_HOST_DEVICE constexpr bool findTakesType() {
    using I = MatrixInstruction;
    if (isSame<T, signed char>) return instruction != I::MfmaCdna4;
    if (isFloat8<T>) return instruction == I::MmaSync || instruction == I::MfmaCdna4 || instruction == I::WmmaRdna4;
    if (isOneOf<T, E4M3Fnuz, float>) return instruction == I::Mfma;
    return sizeof(T) == 2 || instruction == I::MmaSync || instruction == I::Mfma;
}

/* On some card that has the instruction. */
template <MatrixInstruction instruction, class T> constexpr bool takesType = findTakesType<instruction, T>();

} // namespace ambi
