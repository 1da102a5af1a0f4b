/* Products of 8-bit values on every matrix unit, 32 values of k deep. FP8 means OCP's formats, so where the unit has
 * another format or none, the values are converted, exactly. A and B go through the same steps, so any order of k gives
 * the same sum. */
#pragma once

#include <ambi/backend/matrix.h>

namespace ambi {

/* Four codes. Read as FNUZ each is half as large, so their products must be multiplied by fnuzGain. */
AMBI_DEVICE unsigned recodeAsFnuz(unsigned codes) {
    constexpr unsigned ones = 0x01010101, magnitudeBits = 0x7F * ones, signBits = 0x80 * ones;
    const unsigned magnitudes = codes & magnitudeBits;
    const unsigned nonZero = magnitudes + magnitudeBits,
                   nan = (magnitudes + ones) & signBits; /* in the signs' places */
    const unsigned withoutMinusZero = codes & (nonZero | magnitudeBits);
    return (withoutMinusZero & ~(nan - (nan >> 7))) | nan;
}
constexpr float fnuzGain = 4;

/* E5M2's subnormals are FP16's too, but are normal in BF16. */
template <class T>
using WidenedFloat8 = Choose<isSame<T, ambiFloat8E5M2> && flushesHalfSubnormals, ambiBfloat16, __half>;

/* The two codes in the high bytes of a word's halves. */
template <class T> AMBI_DEVICE unsigned widenOddCodes(unsigned codes) {
    constexpr unsigned ones = 0x01000100, magnitudeBits = 0x7F * ones, signBits = 0x80 * ones;
    if constexpr (isSame<T, ambiFloat8E4M3>) {
        /* With a 0 before its exponent, a code is an FP16 value 256 times too small. A NaN gets a 1 there. */
        constexpr unsigned twice256 = 0x5C005C00;
        const unsigned magnitudes = codes & magnitudeBits, nan = (magnitudes + ones) & signBits;
        const unsigned small = (codes & signBits) | (magnitudes | nan) >> 1;
        return bitCast<unsigned>(__hmul2(bitCast<__half2>(small), bitCast<__half2>(twice256)));
    } else if constexpr (isSame<WidenedFloat8<T>, __half>) {
        return codes & (signBits | magnitudeBits);
    } else {
        const float2 values = __half22float2(bitCast<__half2>(codes & (signBits | magnitudeBits)));
        return bitCast<unsigned>(values.x) >> 16 | bitCast<unsigned>(values.y);
    }
}

AMBI_BEGIN_WAVE_SIZED

template <MatrixInstruction instruction, class T>
constexpr bool multipliesType = hasMatrixInstruction<instruction, Choose<isFloat8<T>, __half, T>>;

/* FNUZ has no infinity, so E5M2 is widened there. */
template <MatrixInstruction instruction, class T>
constexpr bool takesAsFnuz = isSame<T, ambiFloat8E4M3> &&hasMatrixInstruction<instruction, E4M3Fnuz>;

template <MatrixInstruction instruction, int wordsA, int wordsB>
AMBI_DEVICE void multiplyAsFnuz(float *sums, const unsigned *a, const unsigned *b) {
    constexpr int mfmaSums = 4;
    unsigned left[wordsA], right[wordsB];
    float quarters[mfmaSums] = {};
    AMBI_UNROLL
    for (int i = 0; i < wordsA; i++) left[i] = recodeAsFnuz(a[i]);
    AMBI_UNROLL
    for (int i = 0; i < wordsB; i++) right[i] = recodeAsFnuz(b[i]);
    matrixInstruction<instruction, E4M3Fnuz>(quarters, left, right);
    AMBI_UNROLL
    for (int i = 0; i < mfmaSums; i++) sums[i] += fnuzGain * quarters[i];
}

/* The odd codes, and then the even ones. */
template <MatrixInstruction instruction, class T, int wordsA, int wordsB>
AMBI_DEVICE void multiplyWidened(float *sums, const unsigned *a, const unsigned *b) {
    AMBI_UNROLL
    for (int shift = 0; shift <= 8; shift += 8) {
        unsigned left[wordsA], right[wordsB];
        AMBI_UNROLL
        for (int i = 0; i < wordsA; i++) left[i] = widenOddCodes<T>(a[i] << shift);
        AMBI_UNROLL
        for (int i = 0; i < wordsB; i++) right[i] = widenOddCodes<T>(b[i] << shift);
        matrixInstruction<instruction, WidenedFloat8<T>>(sums, left, right);
    }
}

/* matrixInstruction, for each type that it multipliesType. Bytes fill as many words as FP16 values do. */
template <MatrixInstruction instruction, class T, int wordsA, int wordsB>
AMBI_DEVICE void multiplyRegisters(SumOf<T> *sums, const unsigned *a, const unsigned *b) {
    constexpr bool isWmma = instruction == MatrixInstruction::WmmaRdna3 || instruction == MatrixInstruction::WmmaRdna4;
    if constexpr (!isFloat8<T> || hasMatrixInstruction<instruction, T>) {
        matrixInstruction<instruction, T>(sums, a, b);
        if constexpr (sizeof(T) == 1 && isWmma) matrixInstruction<instruction, T>(sums, a + wordsA / 2, b + wordsB / 2);
    } else if constexpr (instruction == MatrixInstruction::Mfma &&
                         hasMatrixInstruction<MatrixInstruction::MfmaCdna4, T>) {
        matrixInstruction<MatrixInstruction::MfmaCdna4, T>(sums, a, b);
    } else if constexpr (takesAsFnuz<instruction, T>) {
        multiplyAsFnuz<instruction, wordsA, wordsB>(sums, a, b);
    } else {
        multiplyWidened<instruction, T, wordsA, wordsB>(sums, a, b);
    }
}

AMBI_END_WAVE_SIZED
} // namespace ambi
