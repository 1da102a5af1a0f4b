/* The innermost loop of the CPU's matmul: one tile of sums, held in vector registers.
 *
 * An instruction set is a table of choices:
 *     vectorBytes          the width of a register
 *     tileRows             rows of the tile; each step of k broadcasts one value of A for each
 *     tileVectors          registers in a row of the tile
 *     depth                the most steps of k in one call; a panel of B should stay in L1
 *     precision            ambiPrecisionReproducible if multiplyAdd rounds once
 *     isUsable             tells if this processor has it; null if all do
 *     multiplyAdd(a, b, c) for vectors of floats and of doubles
 *
 * Each set's file is compiled for that set. Its table lies in an unnamed namespace, and all that it shares with other
 * files is inlined, so the linker cannot hand its instructions to a processor that lacks them. */
#pragma once

#include <ambi/ambi.h>

namespace ambi::gemm::cpu {

constexpr int cacheLineBytes = 64;

template <class Isa, class Sum> struct MicroKernel {
    /* A typedef, since gcc drops this attribute from an alias in a template. */
    typedef Sum Vector __attribute__((vector_size(Isa::vectorBytes), may_alias));
    static constexpr int lanes = Isa::vectorBytes / sizeof(Sum);
    static constexpr int rows = Isa::tileRows, vectors = Isa::tileVectors, columns = vectors * lanes;

    struct Tile {
        Sum sums[rows][columns];
    };

    /* Subtracting +0 changes no value, -0 included. */
    static AMBI_DEVICE Vector broadcast(Sum value) { return value - Vector{}; }

    /* At any alignment. */
    static AMBI_DEVICE Vector load(const Sum *from) {
        Vector values;
        __builtin_memcpy(&values, from, sizeof values);
        return values;
    }
    static AMBI_DEVICE void store(Sum *to, Vector values) { __builtin_memcpy(to, &values, sizeof values); }

    /* Adds `depth` products to each sum, in the order of k. The panels hold `rows` values of A and `columns` values
     * of B for each step. The sums start as `from`, or as zeros if that is null. B and the tiles are aligned. */
    __attribute__((noinline)) static void run(const Sum *a, const Sum *b, int depth, const Tile *from, Tile *to) {
        Vector sums[rows][vectors];
#pragma GCC unroll 16
        for (int row = 0; row < rows; row++)
#pragma GCC unroll 4
            for (int i = 0; i < vectors; i++) sums[row][i] = from ? ((const Vector *)from->sums[row])[i] : Vector{};

        /* The next call's sums follow these in memory, and have long left the cache. */
        for (size_t offset = 0; offset < sizeof(Tile); offset += cacheLineBytes)
            __builtin_prefetch((const char *)(to + 1) + offset);

#pragma GCC unroll 4
        for (int step = 0; step < depth; step++, a += rows, b += columns) {
#pragma GCC unroll 16
            for (int row = 0; row < rows; row++) {
#pragma GCC unroll 4
                for (int i = 0; i < vectors; i++)
                    sums[row][i] = Isa::multiplyAdd(broadcast(a[row]), ((const Vector *)b)[i], sums[row][i]);
            }
        }

#pragma GCC unroll 16
        for (int row = 0; row < rows; row++)
#pragma GCC unroll 4
            for (int i = 0; i < vectors; i++) ((Vector *)to->sums[row])[i] = sums[row][i];
    }
};

} // namespace ambi::gemm::cpu
