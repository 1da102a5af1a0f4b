/* Small types that the parts of a GEMM kernel share. */
#pragma once

#include <ambi/ambi.h>
#include <ambi/tile_layouts.h>

#include "product.h"

namespace ambi::gemm {

struct Shape {
    int m, n, k;
};

/* The order of a K step's instructions. It changes no result, only the compiler's registers and stalls. */
enum Sweep {
    ByRows,    /* winds back and forth, so that each FMA shares an operand with the one before it */
    ByColumns, /* the same, transposed */
    Straight,  /* every row from the left, which compilers can pack into vector instructions */
};
enum Fetch {
    AfterLanding, /* a turn of the loop ahead, so that nvcc cannot sink the loads towards their use */
    AtLoopTop,    /* leaves the rest free of branches, past which clang sinks FMAs until registers spill */
    AfterBarrier, /* for copies straight into the stage that the barrier frees */
};
struct Schedule {
    Sweep sweep;
    int landEarly; /* the next tile lands in shared memory this many steps before it is needed */
    Fetch fetch = AfterLanding;
};

/* Values that move in one access. */
template <class T, int width> struct alignas(sizeof(T) * width < 16 ? sizeof(T) * width : 16) Pack { T values[width]; };

template <class T> AMBI_HOST_DEVICE constexpr T least(T a, T b) { return a < b ? a : b; }

template <class T>
constexpr ambiDataType dataTypeOf = isSame<T, __half>         ? ambiF16
                                    : isSame<T, ambiBfloat16> ? ambiBF16
                                    : isSame<T, double>       ? ambiF64
                                                              : ambiF32;

/* A tile's first row and column. */
struct Corner {
    int64_t row, column;
};

/* Tiles are numbered down bands of a few rows, so that those running together share operands in the L2 cache. */
AMBI_DEVICE uint2 placeOfTile(unsigned number, unsigned tilesM, unsigned tilesN, unsigned bandRows) {
    const unsigned firstRow = number / tilesN / bandRows * bandRows;
    const unsigned rows = least(bandRows, tilesM - firstRow), inBand = number - firstRow * tilesN;
    return make_uint2(inBand / rows, firstRow + inBand % rows);
}

} // namespace ambi::gemm
