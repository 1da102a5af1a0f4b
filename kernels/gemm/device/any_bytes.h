/* One kernel on the FMA units for every 8-bit type, layout and alignment. Bytes become floats through a table. That
 * serves INT8 too, since a k-tile's sum is at most 2^21, and so is exact in FP32. */
#pragma once

#include "byte_epilogue.h"
#include "variant.h"

namespace ambi::gemm {

/* A thread has 4 by 4 sums of the block's tile, and a k-tile passes through shared memory in parts of `depth`. */
struct AnyBytes {
    static constexpr int side = 64, depth = 32, quads = side / 4, threads = quads * quads, codes = 256;
    static_assert(threads == codes, "each thread fills one entry of the table");
    using Quad = Pack<float, 4>;

    struct Shared {
        Quad parts[2][depth][quads + 1]; /* of A and B; the padding spreads transposed stores over the banks */
        float valueOfCode[codes];
    };

    const ambiProduct &product;
    const Task &task;
    Shared &shared;
    int rowQuad = (int)threadIdx.x / quads, columnQuad = (int)threadIdx.x % quads;
    int64_t firstRow = (int64_t)task.tileRow * side, firstColumn = (int64_t)task.tileColumn * side;
    int totals[4][4] = {}; /* as ByteEpilogue::storeWords takes them */

    /* Zeros stand for what lies past the operand's edges. */
    AMBI_DEVICE void fetch(int which, int64_t firstK) const {
        constexpr int loads = side * depth / threads;
        const ambiOperand &operand = which == 0 ? product.a : product.b;
        const bool alongK = operand.contiguousK;
        const int thread = (int)threadIdx.x, runLength = alongK ? depth : side;
        const int along = thread & (runLength - 1), across = (alongK ? thread / depth : thread / side) * loads;
        const int64_t first = which == 0 ? firstRow : firstColumn;
        const int64_t start = (alongK ? firstK : first) + along, firstRun = (alongK ? first : firstK) + across;
        const int64_t runsLeft = (alongK ? operand.rows : product.k) - firstRun;
        const int runs = start < (alongK ? product.k : operand.rows) ? (int)least<int64_t>(runsLeft, loads) : 0;
        const unsigned char *values = valuesOf<unsigned char>(operand, task.batch);
        unsigned char fetched[loads];
        AMBI_UNROLL
        for (int i = 0; i < loads; i++) fetched[i] = i < runs ? values[(firstRun + i) * operand.pitch + start] : 0;
        AMBI_UNROLL
        for (int i = 0; i < loads; i++) {
            const int k = alongK ? along : across + i, row = alongK ? across + i : along;
            shared.parts[which][k][row / 4].values[row % 4] = shared.valueOfCode[fetched[i]];
        }
    }

    AMBI_DEVICE void multiplyPart(float (&sums)[4][4]) const {
        constexpr int together = 4;
        AMBI_NO_UNROLL
        for (int first = 0; first < depth; first += together) {
            AMBI_UNROLL
            for (int k = 0; k < together; k++) {
                const Quad a = shared.parts[0][first + k][rowQuad], b = shared.parts[1][first + k][columnQuad];
                AMBI_UNROLL
                for (int n = 0; n < 16; n++) sums[n / 4][n % 4] += a.values[n / 4] * b.values[n % 4];
            }
        }
    }

    AMBI_DEVICE void addKTile(int64_t kTile) {
        float sums[4][4] = {};
        const int64_t end = least((kTile + 1) * AMBI_SCALE_BLOCK, product.k);
        AMBI_NO_UNROLL
        for (int64_t firstK = kTile * AMBI_SCALE_BLOCK; firstK < end; firstK += depth) {
            __syncthreads();
            AMBI_NO_UNROLL
            for (int which = 0; which < 2; which++) fetch(which, firstK);
            __syncthreads();
            multiplyPart(sums);
        }
        float rowScales[4] = {1, 1, 1, 1}, columnScales[4] = {1, 1, 1, 1};
        if (scalesBlocks(product)) {
            AMBI_UNROLL
            for (int i = 0; i < 4; i++) {
                rowScales[i] = scaleOf(product.a, task.batch, firstRow + 4 * rowQuad + i, kTile);
                columnScales[i] = scaleOf(product.b, task.batch, firstColumn + 4 * columnQuad + i, kTile);
            }
        }
        AMBI_UNROLL
        for (int n = 0; n < 16; n++) {
            const int i = n / 4, j = n % 4;
            int &total = totals[i][j];
            if (sumsIntegers(product)) addTo(total, (int)sums[i][j]);
            else total = bitCast<int>(addScaled(bitCast<float>(total), sums[i][j], rowScales[i], columnScales[j]));
        }
    }

    /* Registers take only constant indices, so each row in turn moves up to be the first. */
    AMBI_DEVICE void store() {
        const ByteEpilogue epilogue(product, task, side, side);
        AMBI_NO_UNROLL
        for (int row = 4 * rowQuad; row < 4 * rowQuad + 4; row++) {
            Outputs<int, 4, 1> words = {{row}, {4 * columnQuad}, {}};
            AMBI_UNROLL
            for (int j = 0; j < 4; j++) {
                words.sums[0][j] = totals[0][j];
                AMBI_UNROLL
                for (int i = 1; i < 4; i++) totals[i - 1][j] = totals[i][j];
            }
            epilogue.storeWords(words);
        }
    }
};

template <class Block> __global__ void __launch_bounds__(Block::threads) multiplyAnyBytes(ambiProduct product) {
    __shared__ typename Block::Shared shared;
    const Task task = taskOfBlock(product.schedule);
    if (isSkipped(product, task.batch)) return;
    shared.valueOfCode[threadIdx.x] = widen(AnyByte{(unsigned char)threadIdx.x}, product.input);
    Block block = {product, task, shared};
    AMBI_NO_UNROLL
    for (int i = 0; i < task.kTiles; i++) block.addKTile((int64_t)task.firstKTile + i);
    block.store();
}

constexpr ambiVariantSpeed anyBytesSpeed = {/* blocksPerUnit */ 3, /* fmasPerCycle */ 45, /* kTileCycles */ 3000,
                                            /* rampDepth */ 48};

} // namespace ambi::gemm

#define AMBI_GEMM_ANY_BYTES_KERNEL                                                                                     \
    AMBI_DESCRIBE_KERNEL("ambiGemm generic 8-bit", AnyBytes::threads, ambiProduct, multiplyAnyBytes<AnyBytes>)

/* A row of a table of variants. */
// clang-format off
#define AMBI_GEMM_ANY_BYTES_VARIANT(name, type)                                                                        \
    {{#name, "generic", "8-bit values of any layout, widened through a table for the FMA units", /* waveSize */ 0,     \
      AnyBytes::side, AnyBytes::side, AMBI_SCALE_BLOCK, AnyBytes::threads, type, ambiPrecisionDefault},                \
     /* archs */ nullptr, /* needs */ 0, ambiCanSplitK | ambiCanScaleBlocks, /* widthStep */ 0, anyBytesSpeed,         \
     &ambiSkeletonKind, /* widePieces */ nullptr, /* sharedBytes */ 0,                                                 \
     {AMBI_GEMM_ANY_BYTES_KERNEL, AMBI_GEMM_ANY_BYTES_KERNEL, AMBI_GEMM_ANY_BYTES_KERNEL, AMBI_GEMM_ANY_BYTES_KERNEL}}
// clang-format on
