/* Small types that the parts of a GEMM kernel share. */
#pragma once

#include <ambi/ambi.h>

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
};
struct Schedule {
    Sweep sweep;
    int landEarly; /* the next tile lands in shared memory this many steps of k before it is needed */
    Fetch fetch = AfterLanding;
};

/* Floats that move in one access. */
template <int width> struct alignas(4 * width) Pack { float values[width]; };

template <class T> AMBI_HOST_DEVICE constexpr T least(T a, T b) { return a < b ? a : b; }

/* A tile in shared memory is `depth` rows of k. The padding puts a wave's transposed stores in 32 banks. */
template <int lines, int depth> struct alignas(16) SharedTile {
    float values[depth][lines + 4];

    template <int width> AMBI_DEVICE Pack<width> &pack(int k, int line) {
        return *reinterpret_cast<Pack<width> *>(&values[k][line]);
    }
};

} // namespace ambi::gemm
