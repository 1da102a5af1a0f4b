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
 *     sharedBytesOfTarget                             the most static shared memory that a block may have
 *     setWavePriority<level>()                        a hint: of a SIMD's waves, the highest level issues first
 *     scheduleNext<kind, count>()                     a hint: after the instructions that earlier calls placed, the
 *                                                     compiler puts this many of one kind
 *
 * T is __half, ambiBfloat16, ambiTf32, float or double. Registers are in the order that the ISA gives. */
#pragma once

#include <ambi/portable/float8.h>

/* A float that NVIDIA's matrix units round to 11 bits. Elsewhere it is multiplied in full. */
struct ambiTf32 {
    float value;
};

namespace ambi {

enum class MatrixInstruction {
    None,
    MmaSync,   /* NVIDIA, sm_80 and later: m16n8k16, or m16n8k8 in TF32 and FP64 */
    Mfma,      /* CDNA 2 and later: 16x16x16, or 16x16x4 in FP32 and FP64 */
    MfmaCdna4, /* CDNA 4, beside those: 16x16x32. The CPU has no model of it */
    WmmaRdna3, /* 16x16x16 */
    WmmaRdna4, /* 16x16x16 */
};

enum class InstructionKind { Matrix, GlobalLoad, SharedStore };

template <class T> using SumOf = Choose<isSame<T, double>, double, Choose<isInteger<T>, int, float>>;

template <MatrixInstruction instruction, class T>
constexpr bool takesType = sizeof(T) == 2 || (instruction == MatrixInstruction::MmaSync && !isSame<T, float>) ||
                           instruction == MatrixInstruction::Mfma;

} // namespace ambi
