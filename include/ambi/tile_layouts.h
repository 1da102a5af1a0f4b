/* How each kind of matrix unit spreads a 16 by 16 by k product over a wave's lanes. <ambi/tile.h> builds on these.
 *
 * A's rows and B's columns are both "lines". A lane holds `run` adjacent values of k, starting at group * run, for
 * each of `linesPerLane` lines. That is not always the hardware's own order of k, but A and B share it, so the sum
 * is the same. */
#pragma once

#include <ambi/half.h>
#include <ambi/wave.h>

#if AMBI_COMPILING_KERNELS
#include <ambi/portable/byte_products.h>

AMBI_BEGIN_WAVE_SIZED

/* NVIDIA's mma.sync, twice: for the left and the right 8 columns. */
template <class T> struct ambiMmaLayout {
    static constexpr bool available = ambi::multipliesType<ambi::MatrixInstruction::MmaSync, T>;
    static constexpr int lanes = 32, k = sizeof(T) <= 2 ? 32 / sizeof(T) : 8, run = k / 4, linesPerLane = 2, sums = 8;
    static AMBI_DEVICE int line(int lane, int i) { return lane / 4 + 8 * i; }
    static AMBI_DEVICE int group(int lane) { return lane % 4; }
    static AMBI_DEVICE int row(int lane, int e) { return lane / 4 + 8 * (e / 2 % 2); }
    static AMBI_DEVICE int column(int lane, int e) { return 8 * (e / 4) + 2 * (lane % 4) + e % 2; }

    static AMBI_DEVICE void multiply(ambi::SumOf<T> *c, const unsigned *a, const unsigned *b) {
        constexpr int words = sizeof(T) == 8 ? 2 : 1; /* in a register; A's alternate between its two lines */
        unsigned ordered[4 * words];
        AMBI_UNROLL
        for (int i = 0; i < 4 * words; i++) ordered[i] = a[(i / words % 2 * 2 + i / words / 2) * words + i % words];
        ambi::multiplyRegisters<ambi::MatrixInstruction::MmaSync, T, 4 * words, 2 * words>(c, ordered, b);
        ambi::multiplyRegisters<ambi::MatrixInstruction::MmaSync, T, 4 * words, 2 * words>(c + 4, ordered,
                                                                                           b + 2 * words);
    }
};

namespace ambi_detail {

/* On AMD a lane has one line, and one column of the sums. */
template <ambi::MatrixInstruction instruction, class T, int waveLanes, int depth, int groups> struct AmdLayout {
    static constexpr bool available = ambi::multipliesType<instruction, T>;
    static constexpr int lanes = waveLanes, k = depth, run = k / groups, linesPerLane = 1, sums = 256 / lanes;
    static AMBI_DEVICE int line(int lane, int) { return lane % 16; }
    static AMBI_DEVICE int group(int lane) { return lane / 16 % groups; }
    static AMBI_DEVICE int column(int lane, int) { return lane % 16; }

    static AMBI_DEVICE void multiply(ambi::SumOf<T> *c, const unsigned *a, const unsigned *b) {
        constexpr int words = run * sizeof(T) / 4;
        ambi::multiplyRegisters<instruction, T, words, words>(c, a, b);
    }
};

} // namespace ambi_detail

template <class T>
struct ambiMfmaLayout
    : ambi_detail::AmdLayout<ambi::MatrixInstruction::Mfma, T, 64, sizeof(T) <= 2 ? 32 / sizeof(T) : 4, 4> {
    static AMBI_DEVICE int row(int lane, int e) { return sizeof(T) == 8 ? lane / 16 + 4 * e : 4 * (lane / 16) + e; }
};

template <class T>
struct ambiRdna3Layout : ambi_detail::AmdLayout<ambi::MatrixInstruction::WmmaRdna3, T, 32, 32 / sizeof(T), 1> {
    static AMBI_DEVICE int row(int lane, int e) { return lane / 16 + 2 * e; }
};

template <class T>
struct ambiRdna4Layout : ambi_detail::AmdLayout<ambi::MatrixInstruction::WmmaRdna4, T, 32, 32 / sizeof(T), 2> {
    static AMBI_DEVICE int row(int lane, int e) { return 8 * (lane / 16) + e; }
};

/* For a card or a type with no matrix unit: each lane fetches the rows that it needs by shuffle. With `width` 32,
 * each half of a 64-lane wave has a tile of its own. */
template <class T, int width>
struct ambiSegmentLayout : ambi_detail::AmdLayout<ambi::MatrixInstruction::None, T, width, 16 / sizeof(T), 1> {
    static constexpr bool available = true;
    static AMBI_DEVICE int row(int lane, int e) { return lane % width / 16 + width / 16 * e; }

    static AMBI_DEVICE void multiply(ambi::SumOf<T> *c, const unsigned *a, const unsigned *b) {
        struct Line {
            ambi::Choose<ambi::isSame<T, ambiTf32>, float, T> values[16 / sizeof(T)];
        };
        const ambiLaneMask members = AMBI_ALL_LANES >> (64 - width) << (ambiLaneId() & -width);
        const auto own = make_uint4(a[0], a[1], a[2], a[3]);
        const auto right = ambi::bitCast<Line>(make_uint4(b[0], b[1], b[2], b[3]));
        for (int e = 0; e < 256 / width; e++) {
            const auto left = ambi::bitCast<Line>(ambiShflSync(members, own, row(ambiLaneId(), e), width));
            using Wrapping = ambi::Choose<ambi::isInteger<T>, unsigned, ambi::SumOf<T>>;
            for (unsigned i = 0; i < 16 / sizeof(T); i++)
                c[e] += (Wrapping)((ambi::SumOf<T>)left.values[i] * (ambi::SumOf<T>)right.values[i]);
        }
    }
};

template <class T> struct ambiShuffleLayout : ambiSegmentLayout<T, ambi::waveSize> {};

/* The layout of the target's own matrix unit, or shuffles if it has none for T. */
template <class T>
using ambiNativeLayout = ambi::Choose<
    !ambi::multipliesType<ambi::nativeMatrixInstruction, T>, ambiShuffleLayout<T>,
    ambi::Choose<ambi::nativeMatrixInstruction == ambi::MatrixInstruction::MmaSync, ambiMmaLayout<T>,
                 ambi::Choose<ambi::nativeMatrixInstruction == ambi::MatrixInstruction::Mfma, ambiMfmaLayout<T>,
                              ambi::Choose<ambi::nativeMatrixInstruction == ambi::MatrixInstruction::WmmaRdna3,
                                           ambiRdna3Layout<T>, ambiRdna4Layout<T>>>>>;

AMBI_END_WAVE_SIZED
#endif
