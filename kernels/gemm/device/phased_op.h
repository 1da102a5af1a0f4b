/* The tile operation of CDNA's large tiles. A wave's sums take half of its registers, so a k-tile's fragments do not
 * all fit beside them. The k-tile is cut into phases, each of which multiplies a few of the wave's 16 by 16 tiles, and
 * a fragment is read only shortly before the first phase that uses it.
 *
 *     plain, 128 by 64    the first half of k      the second half        split, 64 by 64    all of k
 *                         0 0 0 0                  4 4 4 4                                   0 0 1 1
 *                         0 0 0 0                  4 4 4 4                                   0 0 1 1
 *                         1 1 1 1                  5 5 5 5                                   2 2 3 3
 *                           ...                      ...                                     2 2 3 3
 *
 * In both, what phase 0 uses is dead before the last phase, so the next k-tile's can be read into the same registers.
 */
#pragma once

#include "matrix_op.h"

namespace ambi::gemm {

/* MFMA with A and B in each other's places, so that a lane's four sums are adjacent in a row and go out in one store.
 * gfx950's instruction is twice as deep. */
template <class T, bool isDeep = hasMatrixInstruction<MatrixInstruction::MfmaCdna4, T>>
struct TransposedMfmaLayout : ambiMfmaLayout<T> {
    using Mfma = ambiMfmaLayout<T>;
    static constexpr int k = isDeep ? 2 * Mfma::k : Mfma::k, run = isDeep ? 2 * Mfma::run : Mfma::run;
    static AMBI_DEVICE int row(int lane, int e) { return Mfma::column(lane, e); }
    static AMBI_DEVICE int column(int lane, int e) { return Mfma::row(lane, e); }

    static AMBI_DEVICE void multiply(float *c, const unsigned *a, const unsigned *b) {
        matrixInstruction<isDeep ? MatrixInstruction::MfmaCdna4 : MatrixInstruction::Mfma, T>(c, b, a);
    }
};

/* Left to itself, clang pairs the additions across register pairs, and spends as many moves on that. */
AMBI_DEVICE void addAsVector(float (&sums)[4], const float (&terms)[4]) {
    using Vector = float __attribute__((vector_size(sizeof sums)));
    Vector left, right;
    __builtin_memcpy(&left, sums, sizeof left);
    __builtin_memcpy(&right, terms, sizeof right);
    left += right;
    __builtin_memcpy(sums, &left, sizeof left);
}

template <class Config> struct PhasedMatrixOp : MatrixOp<Config> {
    using Base = MatrixOp<Config>;
    using Base::planes, Base::planeUnits, Base::repeats, Base::splits, Base::steps, Base::stepUnits, Base::tilesM,
        Base::tilesN;

    static constexpr bool isPhased = true;
    template <bool> static constexpr int outputWidth = Config::Layout::sums;

    static constexpr int phaseTilesM = 2, phaseTilesN = splits ? 2 : tilesN;
    static constexpr int phasesM = tilesM / phaseTilesM, phasesN = tilesN / phaseTilesN;
    static constexpr int phases = steps * phasesM * phasesN;
    /* Pieces of planes i and j are multiplied where i + j is less than the number of planes. */
    static constexpr int instructionsInPhase = phaseTilesM * phaseTilesN * repeats * planes * (planes + 1) / 2;

    struct KTile {
        typename Base::Fragments ofStep[steps];
    };

    static AMBI_DEVICE constexpr int phaseOf(int step, int i, int j) {
        return (step * phasesM + i / phaseTilesM) * phasesN + j / phaseTilesN;
    }

    /* Reads the fragments that one of the phases from `first` to `last` is the first to use. */
    template <class Stage> AMBI_DEVICE void readFor(KTile &kTile, Stage &stage, int first, int last) const {
        const auto isWanted = [&](int phase) { return first <= phase && phase <= last; };
        AMBI_UNROLL
        for (int n = 0; n < steps * planes; n++) {
            const int step = n / planes, plane = n % planes, unit = planeUnits * plane + step * stepUnits;
            auto &fragments = kTile.ofStep[step];
            AMBI_UNROLL
            for (int i = 0; i < tilesM; i++)
                if (isWanted(phaseOf(step, i, 0)))
                    this->template readRows<true>(fragments.a[plane][i], stage.a, this->firstRow, 16 * i, unit);
            AMBI_UNROLL
            for (int j = 0; j < tilesN; j++)
                if (isWanted(phaseOf(step, 0, j)))
                    this->template readRows<false>(fragments.b[plane][j], stage.b, this->firstColumn, 16 * j, unit);
        }
    }

    AMBI_DEVICE void multiplyPhase(const KTile &kTile, int phase) {
        const auto &fragments = kTile.ofStep[phase / (phasesM * phasesN)];
        const int firstI = phase / phasesN % phasesM * phaseTilesM, firstJ = phase % phasesN * phaseTilesN;
        if constexpr (splits) {
            AMBI_UNROLL
            for (int i = firstI; i < firstI + phaseTilesM; i++) {
                float fresh[phaseTilesN][Config::Layout::sums] = {};
                Base::multiplyPieces(fresh, fragments, i, firstJ);
                AMBI_UNROLL
                for (int j = 0; j < phaseTilesN; j++) addAsVector(this->sums[i][firstJ + j], fresh[j]);
            }
        } else {
            AMBI_UNROLL
            for (int n = 0; n < repeats * phaseTilesM * phaseTilesN; n++) {
                const int i = firstI + n / phaseTilesN % phaseTilesM, j = firstJ + n % phaseTilesN;
                Base::multiplyRows(this->sums[i][j], fragments.a[0][i], fragments.b[0][j],
                                   n / (phaseTilesM * phaseTilesN));
            }
        }
    }
};

} // namespace ambi::gemm
