/* One core's work on one block of C, as blocks.h lays it out, and the table of variants for an instruction set. */
#pragma once

#include "blocks.h"
#include "byte_sums.h"
#include "device/epilogue.h"
#include "micro_kernel.h"
#include "panels.h"

namespace ambi::gemm::cpu {

template <class Isa, class T> class Block {
    static constexpr bool isOfBytes = sizeof(T) == 1;
    using Sum = Choose<isOfBytes, float, SumOf<T>>;
    using Kernel = MicroKernel<Isa, Sum>;
    using Tile = typename Kernel::Tile;
    static constexpr int packWidth = 4;
    static_assert(AMBI_CPU_BAND_ROWS % Kernel::rows == 0);

    const ambiCpuBlocks &blocks;
    const ambiProduct &product;
    int batch, slice;
    int64_t firstRow, firstColumn;
    int rows, columns;

    Block(const ambiCpuBlocks &all, int64_t number) : blocks(all), product(all.product) {
        const ambiCpuCut &cut = blocks.cut;
        const int64_t layer = number / cut.blocksN / cut.blocksM;
        slice = (int)(layer % product.schedule.tiling.slices);
        batch = (int)(layer / product.schedule.tiling.slices);
        firstRow = number / cut.blocksN % cut.blocksM * cut.blockRows;
        firstColumn = number % cut.blocksN * cut.blockColumns;
        rows = (int)least<int64_t>(cut.blockRows, product.a.rows - firstRow);
        columns = (int)least<int64_t>(cut.blockColumns, product.b.rows - firstColumn);
    }

    /* Through this type, the epilogue's lambdas belong to this file, and the linker merges none with another's. */
    struct OwnOutputs : Outputs<Sum, packWidth, 1> {};

    /* The tile's corner is at this row and column of the block. */
    __attribute__((noinline)) void store(const Tile &tile, int row, int column) const {
        const Epilogue<T> epilogue(product, batch, slice, firstRow, firstColumn, rows, columns);
        const bool isPlain = !isFused(product) && epilogue.takesPacksOf(packWidth);
        for (int i = 0; i < least(Kernel::rows, rows - row); i++) {
            for (int j = 0; j < least(Kernel::columns, columns - column); j += packWidth) {
                OwnOutputs pack = {{{row + i}, {column + j}, {}}};
                __builtin_memcpy(pack.sums, &tile.sums[i][j], sizeof pack.sums);
                if (isPlain) epilogue.storePlain(pack);
                else epilogue.storeFused(pack, Assignment(product.guard));
            }
        }
    }

    AMBI_DEVICE Sum *cornerOf(const ambiMatrix &matrix, int row, int column) const {
        Sum *start = matrix.indirect ? static_cast<Sum **>(matrix.values)[batch]
                                     : static_cast<Sum *>(matrix.values) + batch * matrix.batchStride;
        return start + slice * product.result.sliceStride + (firstRow + row) * matrix.pitch + firstColumn + column;
    }

    /* Epilogue::storePlain's arithmetic, for a whole tile whose result has the type of its sums. Compilers do not
     * vectorise that function, and where k is short it would take as long as the multiplying. */
    __attribute__((noinline)) void storeVectors(const Tile &tile, int row, int column) const {
        using Vector = typename Kernel::Vector;
        const ambiResult &result = product.result;
        const Vector alpha = Kernel::broadcast((Sum)result.alpha), nan = Kernel::broadcast(NAN);
        const Sum beta = (Sum)result.beta;
        const int64_t pitchOfC = result.c.pitch, pitchOfD = result.d.pitch;
        const Sum *c = beta == 0 ? nullptr : cornerOf(result.c, row, column);
        Sum *d = cornerOf(result.d, row, column);
        for (int i = 0; i < Kernel::rows; i++) {
            for (int j = 0; j < Kernel::columns; j += Kernel::lanes) {
                const Vector rest = c ? beta * Kernel::load(c + i * pitchOfC + j) : Kernel::broadcast(-(Sum)0);
                const Vector value = Isa::multiplyAdd(alpha, Kernel::load(&tile.sums[i][j]), rest);
                Kernel::store(d + i * pitchOfD + j, value != value ? nan : value);
            }
        }
    }

    /* The last k-tile of one tile. Its rows lie far apart in the result, so they are fetched while the kernel runs. */
    AMBI_DEVICE void finish(const Sum *a, const Sum *b, int depth, const Tile *from, Tile *tile, int row,
                            int column) const {
        const bool takesVectors = row + Kernel::rows <= rows && column + Kernel::columns <= columns &&
                                  product.result.type == dataTypeOf<Sum> && !isFused(product);
        for (int i = 0; takesVectors && i < Kernel::rows; i++) {
            const Sum *d = cornerOf(product.result.d, row + i, column);
            __builtin_prefetch(d, 1);
            __builtin_prefetch(d + Kernel::columns - 1, 1);
        }
        Kernel::run(a, b, depth, from, tile);
        if (takesVectors) storeVectors(*tile, row, column);
        else store(*tile, row, column);
    }

    /* One k-tile of one tile of an 8-bit product. */
    AMBI_DEVICE void addBytes(const Sum *a, const Sum *b, int64_t step, int depth, bool isFirst, bool isLast,
                              Tile *totals, int row, int column) const {
        static_assert(Kernel::columns <= mostTileColumns);
        const TilePlace place = {batch,
                                 slice,
                                 firstRow + row,
                                 firstColumn + column,
                                 least(Kernel::rows, rows - row),
                                 least(Kernel::columns, columns - column),
                                 Kernel::columns};
        alignas(Isa::vectorBytes) Tile sums;
        Kernel::run(a, b, depth, nullptr, &sums);
        addByteSums(product, place, step / AMBI_SCALE_BLOCK, isFirst, sums.sums[0], totals);
        if (isLast) storeByteSums(product, place, totals);
    }

    void multiply(char *scratch) const {
        Sum *const panelsOfB = reinterpret_cast<Sum *>(scratch);
        Sum *const panelsOfA = reinterpret_cast<Sum *>(scratch + blocks.startOfA);
        const T *const a = valuesOf<T>(product.a, batch), *const b = valuesOf<T>(product.b, batch);
        const int64_t begin = slice * blocks.sliceLength, end = least(begin + blocks.sliceLength, product.k);

        for (int64_t step = begin; step < end; step += blocks.depth) {
            const int depth = (int)least<int64_t>(blocks.depth, end - step);
            const bool isFirst = step == begin, isLast = step + depth == end;
            Tile *tile = reinterpret_cast<Tile *>(scratch + blocks.startOfTiles);
            packPanels<Kernel::columns>(panelsOfB, b, product.b, firstColumn, columns, step, depth);
            for (int band = 0; band < rows; band += AMBI_CPU_BAND_ROWS) {
                const int bandRows = least<int>(AMBI_CPU_BAND_ROWS, rows - band);
                packPanels<Kernel::rows>(panelsOfA, a, product.a, firstRow + band, bandRows, step, depth);
                for (int column = 0; column < columns; column += Kernel::columns) {
                    for (int row = 0; row < bandRows; row += Kernel::rows) {
                        const Sum *panelOfA = panelsOfA + row * depth, *panelOfB = panelsOfB + column * depth;
                        const Tile *from = isFirst ? nullptr : tile;
                        if constexpr (isOfBytes)
                            addBytes(panelOfA, panelOfB, step, depth, !from, isLast, tile, band + row, column);
                        else if (isLast) finish(panelOfA, panelOfB, depth, from, tile, band + row, column);
                        else Kernel::run(panelOfA, panelOfB, depth, from, tile);
                        if (!isFirst || !isLast) tile++; /* with one k-tile, no sums wait */
                    }
                }
            }
        }
    }

    static void run(const void *blocks, size_t number, void *scratch) {
        Block(*static_cast<const ambiCpuBlocks *>(blocks), (int64_t)number).multiply(static_cast<char *>(scratch));
    }

    static constexpr ambiCpuKind describeKind() {
        ambiCpuKind described = {};
        described.kind.launch = ambiLaunchCpuBlocks;
        described.kind.accepts = ambiAcceptsCpuBlocks;
        described.kind.estimate = ambiEstimateCpuBlocks;
        described.kind.isUsable = Isa::isUsable;
        described.kind.isHostCode = true;
        described.tileRows = Kernel::rows;
        described.tileColumns = Kernel::columns;
        described.multiplyBlock = run;
        return described;
    }

    static const ambiCpuKind kind;

  public:
    static constexpr ambiVariant describe(const char *name) {
        constexpr int fmaUnits = 2;
        ambiVariant variant = {};
        variant.about.name = name;
        variant.about.family = "cpu";
        variant.about.summary = Isa::summary;
        variant.about.tileM = AMBI_CPU_BAND_ROWS; /* by which the planner tells if C alone can busy the cores */
        variant.about.tileN = AMBI_CPU_BAND_ROWS;
        variant.about.tileK = isOfBytes ? (int)AMBI_SCALE_BLOCK : Isa::depth;
        variant.about.threads = 1;
        variant.about.input = dataTypeOf<T>;
        variant.about.precision = isSame<T, Sum> ? Isa::precision : ambiPrecisionDefault;
        variant.can = ambiCanSplitK | (isOfBytes ? ambiCanScaleBlocks : 0);
        variant.speed.blocksPerUnit = 1;
        variant.speed.fmasPerCycle = fmaUnits * Kernel::lanes;
        variant.kind = &kind.kind;
        return variant;
    }
};

template <class Isa, class T> const ambiCpuKind Block<Isa, T>::kind = describeKind();

} // namespace ambi::gemm::cpu

#define AMBI_CPU_VARIANTS(name, Isa)                                                                                   \
    static constexpr ambiVariant variants[] = {                                                                        \
        ambi::gemm::cpu::Block<Isa, float>::describe(#name "_f32"),                                                    \
        ambi::gemm::cpu::Block<Isa, double>::describe(#name "_f64"),                                                   \
        ambi::gemm::cpu::Block<Isa, __half>::describe(#name "_f16"),                                                   \
        ambi::gemm::cpu::Block<Isa, ambiBfloat16>::describe(#name "_bf16"),                                            \
        ambi::gemm::cpu::Block<Isa, ambiFloat8E4M3>::describe(#name "_e4m3"),                                          \
        ambi::gemm::cpu::Block<Isa, ambiFloat8E5M2>::describe(#name "_e5m2"),                                          \
        ambi::gemm::cpu::Block<Isa, int8_t>::describe(#name "_i8"),                                                    \
    };                                                                                                                 \
    AMBI_VARIANT_TABLE(name, variants)
