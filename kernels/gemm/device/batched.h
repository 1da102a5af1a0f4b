/* A long batch of tiny products, where memory is the limit. A block takes several square tiles at once, each
 * as a rule a whole product, and a thread 4 by 4 elements of one of them. Each element is one chain of FMAs in the
 * order of k. */
#pragma once

#include "epilogue.h"
#include "variant.h"

namespace ambi::gemm {

constexpr int batchedThreads = 128;

/* A tile of `side` by `side`, with k-tiles of that depth. */
template <class Input, int side> struct TinyProduct {
    using Sum = SumOf<Input>;
    using Quad = Pack<Sum, 4>;
    static constexpr int quads = side / 4, threads = quads * quads, tilesOfBlock = batchedThreads / threads;

    /* A square as it lies in memory: `side` runs of quads. They are shuffled by the run's number, so that the threads
     * that read one place of runs 4 apart fall in different banks; the spare ones do that for neighbouring products. */
    struct Square {
        Quad values[side * quads + (threads < 32 ? quads / 2 : 0)];
        AMBI_DEVICE Quad &at(int run, int quad) { return values[run * quads + (quad ^ run / 4)]; }
    };
    struct Stage {
        Square a, b;
    };

    int thread = (int)threadIdx.x % threads;
    int rowQuad = thread / quads, columnQuad = thread % quads;
    Outputs<Sum, 4, 4> outputs = {};

    /* As whole words, so that nothing waits for a load before the last one has been issued. */
    using Words = Pack<unsigned, sizeof(Input)>;

    /* A thread's 4 quads of an operand's k-tile. `filler` stands for what lies past its edges. */
    AMBI_DEVICE void fetch(Words (&fetched)[4], const ambiProduct &product, const ambiOperand &operand, int batch,
                           int64_t firstRow, int64_t firstK, Input filler) const {
        const int rows = (int)least<int64_t>(operand.rows - firstRow, side);
        const int depth = (int)least<int64_t>(product.k - firstK, side);
        const int runs = operand.contiguousK ? rows : depth, length = operand.contiguousK ? depth : rows;
        const int64_t corner =
            operand.contiguousK ? firstRow * operand.pitch + firstK : firstK * operand.pitch + firstRow;
        const Input *from = valuesOf<Input>(operand, batch) + corner + rowQuad * operand.pitch + 4 * columnQuad;
        const int left = length - 4 * columnQuad;
        const Pack<Input, 4> blank = {{filler, filler, filler, filler}};
        if ((uintptr_t)from % sizeof(Words) == 0 && (operand.pitch | length) % 4 == 0) {
            AMBI_UNROLL
            for (int i = 0; i < 4; i++, from += quads * operand.pitch) {
                fetched[i] = bitCast<Words>(blank);
                if (i * quads + rowQuad < runs && left > 0) fetched[i] = *reinterpret_cast<const Words *>(from);
            }
            return;
        }
        AMBI_UNROLL
        for (int i = 0; i < 4; i++, from += quads * operand.pitch) {
            Pack<Input, 4> values = blank;
            AMBI_UNROLL
            for (int j = 0; j < 4; j++)
                if (i * quads + rowQuad < runs && j < left) values.values[j] = from[j];
            fetched[i] = bitCast<Words>(values);
        }
    }

    AMBI_DEVICE void store(Square &square, const Words (&fetched)[4]) const {
        AMBI_UNROLL
        for (int i = 0; i < 4; i++) {
            const auto inputs = bitCast<Pack<Input, 4>>(fetched[i]);
            Quad quad;
            AMBI_UNROLL
            for (int j = 0; j < 4; j++) quad.values[j] = (Sum)inputs.values[j];
            square.at(i * quads + rowQuad, columnQuad) = quad;
        }
    }

    /* 4 rows by 4 values of k, as values[row][k]. */
    template <bool contiguousK> static AMBI_DEVICE void read(Sum (&values)[4][4], Square &square, int rows, int ks) {
        AMBI_UNROLL
        for (int i = 0; i < 4; i++) {
            const Quad quad = contiguousK ? square.at(4 * rows + i, ks) : square.at(4 * ks + i, rows);
            AMBI_UNROLL
            for (int j = 0; j < 4; j++) (contiguousK ? values[i][j] : values[j][i]) = quad.values[j];
        }
    }

    template <bool contiguousKA, bool contiguousKB> AMBI_DEVICE void multiply(Stage &stage, int depth) {
        for (int ks = 0; 4 * ks < depth; ks++) {
            Sum a[4][4], b[4][4];
            read<contiguousKA>(a, stage.a, rowQuad, ks);
            read<contiguousKB>(b, stage.b, columnQuad, ks);
            AMBI_UNROLL
            for (int n = 0; n < 4 * 16; n++) {
                const int k = n / 16, i = n / 4 % 4, j = n % 4;
                outputs.sums[i][j] = fmaRounded(a[i][k], b[j][k], outputs.sums[i][j]);
            }
        }
    }
};

template <class Input, int side>
__global__ void __launch_bounds__(batchedThreads) multiplyBatched(ambiProduct product) {
    using Tiny = TinyProduct<Input, side>;
    using Sum = SumOf<Input>;
    const ambiSchedule &schedule = product.schedule;
    const unsigned inBlock = threadIdx.x / Tiny::threads, wanted = blockIdx.x * Tiny::tilesOfBlock + inBlock;
    const unsigned tile = least(wanted, schedule.tasks - 1); /* spare threads repeat the last, and store nothing */
    int batch = (int)tile;
    int64_t firstRow = 0, firstColumn = 0;
    if (schedule.tilesM * schedule.tilesN > 1) {
        batch = (int)(tile / schedule.tilesN / schedule.tilesM);
        firstRow = (int64_t)(tile / schedule.tilesN % schedule.tilesM) * side;
        firstColumn = (int64_t)(tile % schedule.tilesN) * side;
    }
    typename Tiny::Stage &stage = ambiDynamicShared<typename Tiny::Stage>()[inBlock];
    Tiny tiny;
    for (int64_t firstK = 0; firstK < product.k; firstK += side) {
        /* -0 in A times +0 in B adds -0, which leaves every sum's bits as they are. */
        typename Tiny::Words a[4], b[4];
        tiny.fetch(a, product, product.a, batch, firstRow, firstK, (Input)-0.0f);
        tiny.fetch(b, product, product.b, batch, firstColumn, firstK, (Input)0.0f);
        if (firstK > 0) __syncthreads();
        tiny.store(stage.a, a);
        tiny.store(stage.b, b);
        __syncthreads();
        const int depth = (int)least<int64_t>(product.k - firstK, side);
        if (product.a.contiguousK && product.b.contiguousK) tiny.template multiply<true, true>(stage, depth);
        else if (product.a.contiguousK) tiny.template multiply<true, false>(stage, depth);
        else if (product.b.contiguousK) tiny.template multiply<false, true>(stage, depth);
        else tiny.template multiply<false, false>(stage, depth);
    }
    if (wanted != tile) return;

    AMBI_UNROLL
    for (int i = 0; i < 4; i++) {
        tiny.outputs.rows[i] = 4 * tiny.rowQuad + i;
        tiny.outputs.columns[i] = 4 * tiny.columnQuad;
    }
    const Epilogue<Input> epilogue(product, batch, 0, firstRow, firstColumn, side, side);
    if (epilogue.takesPacksOf(4) && !isFused(product)) return epilogue.storePlain(tiny.outputs);
    AMBI_NO_UNROLL
    for (int i = 0; i < 4; i++) {
        Outputs<Sum, 4, 1> row = {{4 * tiny.rowQuad + i}, {4 * tiny.columnQuad}, {}};
        AMBI_UNROLL
        for (int n = 0; n < 16; n++) /* registers take only constant indices */
            if (n / 4 == i) row.sums[0][n % 4] = tiny.outputs.sums[n / 4][n % 4];
        epilogue.storeFused(row, Assignment(product.guard));
    }
}

/* Fetching a k-tile takes about as long as 12 of its steps. */
template <class Input, int side>
constexpr ambiVariantSpeed batchedSpeed = {/* blocksPerUnit */ 6,
                                           /* fmasPerCycle */ (sizeof(Input) == 8 ? 30.0f : 74.0f) * side / (side + 12),
                                           /* kTileCycles */ 1200, /* rampDepth */ 0};

} // namespace ambi::gemm

/* A row of a table of variants. */
// clang-format off
#define AMBI_GEMM_BATCHED_VARIANT(name, Input, side)                                                                   \
    {{#name, "generic", "several tiny products in each block, on the FMA units", /* waveSize */ 0,                     \
      side, side, side, batchedThreads, dataTypeOf<Input>,                                                             \
      sizeof(Input) > 2 ? ambiPrecisionReproducible : ambiPrecisionDefault},                                           \
     /* archs */ nullptr, /* needs */ 0, /* can */ 0, /* widthStep */ 0, batchedSpeed<Input, side>, &ambiBatchedKind,  \
     /* widePieces */ nullptr,                                                                                         \
     TinyProduct<Input, side>::tilesOfBlock * sizeof(TinyProduct<Input, side>::Stage),                              \
     {AMBI_DESCRIBE_KERNEL("ambiGemm " #name, batchedThreads, ambiProduct, multiplyBatched<Input, side>)}}
// clang-format on
