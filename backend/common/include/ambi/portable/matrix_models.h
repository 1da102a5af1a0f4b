/* Models of the matrix instructions, written from the vendors' register tables and not from <ambi/tile.h>, so that
 * a wrong lane map there gives a wrong product here. A model adds in FP64 and rounds once; hardware may truncate. */
#pragma once

#include <ambi/half.h>
#include <ambi/portable/matrix_instructions.h>
#include <ambi/wave.h>

namespace ambi {

struct Cell {
    int row, column;
};

/* Where element `e` of a lane's registers lies in A (m by k), B (k by n) and the sums (m by n). */
template <MatrixInstruction instruction, class T> struct RegisterTable;

template <class T> struct RegisterTable<MatrixInstruction::MmaSync, T> {
    static constexpr int packed = sizeof(T) < 4 ? 4 / sizeof(T) : 1; /* elements in a register */
    static constexpr int lanes = 32, k = 8 * packed, countA = k / 2, countB = k / 4, countSums = 4, copies = 1;
    static AMBI_DEVICE Cell a(int lane, int e) {
        return {lane / 4 + e / packed % 2 * 8, lane % 4 * packed + e % packed + e / (2 * packed) * (k / 2)};
    }
    static AMBI_DEVICE Cell b(int lane, int e) {
        return {lane % 4 * packed + e % packed + e / packed * (k / 2), lane / 4};
    }
    static AMBI_DEVICE Cell sum(int lane, int e) { return {lane / 4 + e / 2 * 8, lane % 4 * 2 + e % 2}; }
};

template <class T> struct RegisterTable<MatrixInstruction::Mfma, T> {
    static constexpr int lanes = 64, k = sizeof(T) <= 2 ? 32 / sizeof(T) : 4, countA = k / 4, countB = countA,
                         countSums = 4, copies = 1;
    static AMBI_DEVICE Cell a(int lane, int e) { return {lane % 16, lane / 16 * countA + e}; }
    static AMBI_DEVICE Cell b(int lane, int e) { return {lane / 16 * countB + e, lane % 16}; }
    static AMBI_DEVICE Cell sum(int lane, int e) {
        return {sizeof(T) == 8 ? 4 * e + lane / 16 : lane / 16 * 4 + e, lane % 16};
    }
};

/* Each half of the wave holds all of A and B, and computes from its own copy. */
template <class T> struct RegisterTable<MatrixInstruction::WmmaRdna3, T> {
    static constexpr int lanes = 32, k = 16, countA = 16, countB = 16, countSums = 8, copies = 2;
    static AMBI_DEVICE Cell a(int lane, int e) { return {lane % 16, e}; }
    static AMBI_DEVICE Cell b(int lane, int e) { return {e, lane % 16}; }
    static AMBI_DEVICE Cell sum(int lane, int e) { return {2 * e + lane / 16, lane % 16}; }
};

template <class T> struct RegisterTable<MatrixInstruction::WmmaRdna4, T> {
    static constexpr int lanes = 32, k = 16, countA = 8, countB = 8, countSums = 8, copies = 1;
    static AMBI_DEVICE int step(int lane, int e) {
        return sizeof(T) == 1 ? lane / 16 * 8 + e : e / 4 * 8 + lane / 16 * 4 + e % 4;
    }
    static AMBI_DEVICE Cell a(int lane, int e) { return {lane % 16, step(lane, e)}; }
    static AMBI_DEVICE Cell b(int lane, int e) { return {step(lane, e), lane % 16}; }
    static AMBI_DEVICE Cell sum(int lane, int e) { return {lane / 16 * 8 + e, lane % 16}; }
};

/* One wave's operands, by line and k. A second copy follows the first along k. */
struct ModelScratch {
    double a[16][32], b[16][32];
    const void *rows[32];
};

template <MatrixInstruction instruction, class T> AMBI_DEVICE double registerElement(const unsigned *registers, int e) {
    T value;
    __builtin_memcpy((void *)&value, (const char *)registers + e * sizeof(T), sizeof(T));
    if constexpr (isSame<T, ambiTf32>) {
        if (instruction != MatrixInstruction::MmaSync || value.value != value.value) return value.value;
        return bitCast<float>((bitCast<unsigned>(value) + 0x1000) & ~0x1FFFu); /* to nearest, ties away */
    } else if constexpr (isSame<T, E4M3Fnuz>) {
        constexpr int sign = 0x80, leadingOne = 8, biasAndFractionBits = 8 + 3;
        const int code = (int)value, field = (code & ~sign) / leadingOne, fraction = code % leadingOne;
        const double size =
            (field ? (leadingOne + fraction) << field : 2 * fraction) / (double)(1 << biasAndFractionBits);
        return code == sign ? (double)NAN : code & sign ? -size : size;
    } else {
        return (SumOf<T>)value;
    }
}

template <MatrixInstruction instruction, class T>
__device__ void modelInstruction(ModelScratch &scratch, int lane, SumOf<T> *sums, const unsigned *a,
                                 const unsigned *b) {
    using Table = RegisterTable<instruction, T>;
    const int copy = lane * Table::copies / Table::lanes * Table::k;
    for (int e = 0; e < Table::countA; e++) {
        const Cell cell = Table::a(lane, e);
        scratch.a[cell.row][copy + cell.column] = registerElement<instruction, T>(a, e);
    }
    for (int e = 0; e < Table::countB; e++) {
        const Cell cell = Table::b(lane, e);
        scratch.b[cell.column][copy + cell.row] = registerElement<instruction, T>(b, e);
    }
    ambiSyncWave();
    for (int e = 0; e < Table::countSums; e++) {
        const Cell cell = Table::sum(lane, e);
        double sum = sums[e];
        for (int k = 0; k < Table::k; k++) sum += scratch.a[cell.row][copy + k] * scratch.b[cell.column][copy + k];
        if constexpr (isInteger<T>) sums[e] = (int)(unsigned)(long long)sum; /* it wraps round */
        else sums[e] = (SumOf<T>)sum;
    }
    ambiSyncWave();
}

static AMBI_DEVICE void modelLoadMatrices(ModelScratch &scratch, int lane, unsigned *words, const void *row) {
    scratch.rows[lane] = row;
    ambiSyncWave();
    for (int i = 0; i < 4; i++) words[i] = static_cast<const unsigned *>(scratch.rows[8 * i + lane / 4])[lane % 4];
    ambiSyncWave();
}

} // namespace ambi
