#include "tiles.h"

#include <ambi/portable/matrix_models.h>
#include <ambi/tile.h>

namespace {

/* Small integers with no symmetry, exact in every type. */
AMBI_DEVICE float valueOf(int matrix, int line, int k) {
    return (float)((unsigned)((matrix * 97 + line) * 31 + k + 1) * 2654435761u >> 28) - 8;
}

constexpr int depth = 32;

/* All types share it, since each one's own would pass the limit on shared memory. */
struct Room {
    double operands[2][16][depth];
    float stored[16][16];
};

__device__ Room &sharedRoom() {
    __shared__ Room room;
    return room;
}

template <class T, class Layout> __device__ int countWrongSums() {
    using Tile = ambiTile<T, Layout>;
    using Value = typename Tile::Value;
    auto &stored = sharedRoom().stored;
    auto *values = reinterpret_cast<Value(*)[16][depth]>(sharedRoom().operands);
    for (int i = (int)threadIdx.x; i < 2 * 16 * depth; i += ambiWaveSize())
        values[i / depth / 16][i / depth % 16][i % depth] = (Value)valueOf(i / depth / 16, i / depth % 16, i % depth);
    __syncthreads();
    Tile tile;
    for (int k = 0; k < depth; k += Tile::k)
        tile.multiplyAdd(Tile::load(&values[0][0][k], depth, 1), Tile::load(&values[1][0][k], depth, 1));
    tile.store(&stored[0][0], 16, 1);
    __syncthreads();
    int wrong = 0;
    for (int i = (int)threadIdx.x; i < 256; i += ambiWaveSize()) {
        float wanted = 0;
        for (int k = 0; k < depth; k++) wanted += valueOf(0, i / 16, k) * valueOf(1, i % 16, k);
        wrong += stored[i / 16][i % 16] != wanted;
    }
    return ambiBlockReduce(wrong);
}

template <template <class> class LayoutOf, class T> AMBI_DEVICE void expectRight(Checks checks) {
    if constexpr (LayoutOf<T>::available) EXPECT_EQ((countWrongSums<T, LayoutOf<T>>()), 0);
    else (void)checks;
}

template <template <class> class LayoutOf> AMBI_DEVICE void expectRightInEachType(Checks checks) {
    expectRight<LayoutOf, __half>(checks);
    expectRight<LayoutOf, ambiBfloat16>(checks);
    expectRight<LayoutOf, ambiTf32>(checks);
    expectRight<LayoutOf, float>(checks);
    expectRight<LayoutOf, double>(checks);
    expectRight<LayoutOf, ambiFloat8E4M3>(checks);
    expectRight<LayoutOf, ambiFloat8E5M2>(checks);
    expectRight<LayoutOf, int8_t>(checks);
}

template <class Layout> struct TransposedSums : Layout {
    static AMBI_DEVICE int row(int lane, int e) { return Layout::column(lane, e); }
    static AMBI_DEVICE int column(int lane, int e) { return Layout::row(lane, e); }
};

template <class Layout> struct SwappedLines : Layout {
    static AMBI_DEVICE int line(int lane, int i) { return Layout::line(lane, i) ^ 1; }
};

template <class Layout> AMBI_DEVICE void expectWrongMapsToFail(Checks checks) {
    if constexpr (Layout::available) {
        EXPECT_EQ((countWrongSums<__half, TransposedSums<Layout>>() > 200), true);
        EXPECT_EQ((countWrongSums<__half, SwappedLines<Layout>>() > 200), true);
    } else {
        (void)checks;
    }
}

/* Raw registers go to both, so no lane map of ambi's takes part. TF32's inputs also have bits to round away. */
template <class T> AMBI_DEVICE void expectModelToMatch(Checks checks, ambi::ModelScratch &scratch) {
    constexpr auto instruction = ambi::nativeMatrixInstruction;
    if constexpr (ambi::hasMatrixInstruction<instruction, T>) {
        using Table = ambi::RegisterTable<instruction, T>;
        using Value = typename ambiTile<T>::Value;
        struct Words {
            unsigned words[16 * sizeof(T) / 4];
        };
        const int lane = ambiLaneId(), source = lane % (Table::lanes / Table::copies);
        Value a[16], b[16];
        ambi::SumOf<T> real[8], modelled[8];
        for (int e = 0; e < 16; e++) {
            a[e] = (Value)(valueOf(0, source, e) * (ambi::isSame<T, ambiTf32> ? 1 + 0x3p-12f : 1));
            b[e] = (Value)valueOf(1, source, e);
            real[e / 2] = modelled[e / 2] = valueOf(2, lane, e);
        }
        const auto left = ambi::bitCast<Words>(a), right = ambi::bitCast<Words>(b);
        ambi::matrixInstruction<instruction, T>(real, left.words, right.words);
        ambi::modelInstruction<instruction, T>(scratch, lane, modelled, left.words, right.words);
        for (int e = 0; e < Table::countSums; e++) EXPECT_EQ(real[e] == modelled[e], true);
    } else {
        (void)checks, (void)scratch;
    }
}

template <class T> AMBI_DEVICE void expectLoadsToMatch(Checks checks, ambi::ModelScratch &scratch) {
    if constexpr (ambiMmaLayout<T>::available) {
        __shared__ ambi::Choose<sizeof(T) == 2, uint4, void> rows[32];
        const unsigned lane = threadIdx.x;
        rows[lane] = make_uint4(lane, lane + 100, lane + 200, lane + 300);
        __syncthreads();
        unsigned real[4], modelled[4];
        using namespace ambi;
        loadMatrices(real, &rows[lane * 7 % 32]);
        modelLoadMatrices(scratch, (int)lane, modelled, &rows[lane * 7 % 32]);
        for (int i = 0; i < 4; i++) EXPECT_EQ(real[i], modelled[i]);
    } else {
        (void)checks, (void)scratch;
    }
}

/* Each value keeps its code, a tie goes to the even one, and a hair either side of it to the nearer. */
template <class T> AMBI_DEVICE void expectRoundedToNearest(Checks checks, float largest) {
    constexpr int sign = 0x80;
    const auto valueOfCode = [](int code) { return (float)ambi::bitCast<T>((unsigned char)code); };
    int wrong = 0;
    AMBI_NO_UNROLL
    for (int code = 0; valueOfCode(code) < largest; code++) {
        const float tie = (valueOfCode(code) + valueOfCode(code + 1)) / 2, hair = tie * 0x1p-22f;
        wrong += T(-valueOfCode(code)).bits != (code | sign) || T(tie).bits != code + code % 2;
        wrong += T(tie - hair).bits != code || T(tie + hair).bits != code + 1;
    }
    EXPECT_EQ(wrong, 0);
    EXPECT_EQ((float)T(INFINITY) == largest && (float)T(-1.2f * largest) == -largest && isnan((float)T(NAN)), true);
}

} // namespace

AMBI_BOUNDED_KERNEL(checkNativeTiles, checks, 64) {
    expectRightInEachType<ambiNativeLayout>(checks);
    expectRoundedToNearest<ambiFloat8E4M3>(checks, 448);
    expectRoundedToNearest<ambiFloat8E5M2>(checks, 57344);
}
AMBI_BOUNDED_KERNEL(checkShuffleTiles, checks, 64) { expectRightInEachType<ambiShuffleLayout>(checks); }

AMBI_BOUNDED_KERNEL(checkEveryLayoutPresent, checks, 64) {
    expectRightInEachType<ambiMmaLayout>(checks);
    expectRightInEachType<ambiMfmaLayout>(checks);
    expectRightInEachType<ambiRdna3Layout>(checks);
    expectRightInEachType<ambiRdna4Layout>(checks);
}

AMBI_BOUNDED_KERNEL(checkWrongLaneMapsFail, checks, 64) {
    expectWrongMapsToFail<ambiMmaLayout<__half>>(checks);
    expectWrongMapsToFail<ambiMfmaLayout<__half>>(checks);
    expectWrongMapsToFail<ambiRdna3Layout<__half>>(checks);
    expectWrongMapsToFail<ambiRdna4Layout<__half>>(checks);
}

AMBI_BOUNDED_KERNEL(checkModelsAgainstInstructions, checks, 64) {
    __shared__ ambi::ModelScratch scratch;
    expectModelToMatch<__half>(checks, scratch);
    expectModelToMatch<ambiBfloat16>(checks, scratch);
    expectModelToMatch<ambiTf32>(checks, scratch);
    expectModelToMatch<double>(checks, scratch);
    expectModelToMatch<ambiFloat8E4M3>(checks, scratch);
    expectModelToMatch<int8_t>(checks, scratch);
    expectLoadsToMatch<__half>(checks, scratch);
}
