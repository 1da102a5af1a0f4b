/* One core's work on one block of C, as blocks.h lays it out, and the table of variants for an instruction set. */
#pragma once

#include "blocks.h"
#include "device/epilogue.h"
#include "micro_kernel.h"
#include "panels.h"

namespace ambi::gemm::cpu {

template <class Isa, class T> class Block {
    using Sum = SumOf<T>;
    using Kernel = MicroKernel<Isa, Sum>;
    using Tile = typename Kernel::Tile;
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
    template <int width> struct OwnOutputs : Outputs<Sum, width, 1> {};

    /* The tile's corner is at this row and column of the block. */
    __attribute__((noinline)) void store(const Epilogue<T> &epilogue, const Tile &tile, int row, int column) const {
        constexpr int packWidth = 4;
        const bool isPlain = !isFused(product) && epilogue.takesPacksOf(packWidth);
        /* A whole row is one pack, which the compiler vectorises. 16-bit rows may lack a long pack's alignment. */
        if (isPlain && isSame<T, Sum> && column + Kernel::columns <= columns) {
            const Epilogue<T> unaliased = epilogue;
            for (int i = 0; i < Kernel::rows; i++) {
                OwnOutputs<Kernel::columns> pack = {{{row + i}, {column}, {}}};
                __builtin_memcpy(pack.sums, tile.sums[i], sizeof pack.sums);
                unaliased.storePlain(pack);
            }
            return;
        }
        for (int i = 0; i < least(Kernel::rows, rows - row); i++) {
            for (int j = 0; j < least(Kernel::columns, columns - column); j += packWidth) {
                OwnOutputs<packWidth> pack = {{{row + i}, {column + j}, {}}};
                __builtin_memcpy(pack.sums, &tile.sums[i][j], sizeof pack.sums);
                if (isPlain) epilogue.storePlain(pack);
                else epilogue.storeFused(pack, Assignment(product.guard));
            }
        }
    }

    void multiply(char *scratch) const {
        Sum *const panelsOfB = reinterpret_cast<Sum *>(scratch);
        Sum *const panelsOfA = reinterpret_cast<Sum *>(scratch + blocks.startOfA);
        const T *const a = valuesOf<T>(product.a, batch), *const b = valuesOf<T>(product.b, batch);
        const Epilogue<T> epilogue(product, batch, slice, firstRow, firstColumn, rows, columns);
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
                        Kernel::run(panelsOfA + row * depth, panelsOfB + column * depth, depth,
                                    isFirst ? nullptr : tile, tile);
                        if (isLast) store(epilogue, *tile, band + row, column);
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
        variant.about.tileK = Isa::depth;
        variant.about.threads = 1;
        variant.about.input = dataTypeOf<T>;
        variant.about.precision = isSame<T, Sum> ? Isa::precision : ambiPrecisionDefault;
        variant.can = ambiCanSplitK;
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
    };                                                                                                                 \
    AMBI_VARIANT_TABLE(name, variants)
