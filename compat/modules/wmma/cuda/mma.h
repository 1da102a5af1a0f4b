/* nvcuda::wmma over ambi's tiles. A fragment is padded to whole 16 by 16 tiles, so its x[] may hold more elements
 * than CUDA's, in another order; CUDA leaves both unspecified. */
#pragma once
#pragma GCC system_header

#include <cuda_bf16.h>

#include <ambi/tile.h>

namespace nvcuda::wmma {

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
enum layout_t { mem_row_major, mem_col_major };

namespace precision {
using tf32 = ambiTf32;
} // namespace precision

/* To nearest, ties away from zero. */
AMBI_DEVICE float __float_to_tf32(float x) {
    return x != x ? x : __uint_as_float((__float_as_uint(x) + 0x1000) & ~0x1fffu);
}

AMBI_BEGIN_WARP_SIZED

/* A matrix unit needs the whole wave, so a warp that is half of one multiplies by shuffles. */
template <class T>
using Layout =
    ambi::Choose<ambi::warpLanes == ambi::waveSize, ambiNativeLayout<T>, ambiSegmentLayout<T, ambi::warpLanes>>;

/* Sums are laid out by the operands' type, which k implies. Bytes are multiplied as halves, which is exact. */
template <int k> using SumsLayout = Layout<ambi::Choose<k == 16, __half, ambi::Choose<k == 8, ambiTf32, double>>>;
template <class T> using Multiplied = ambi::Choose<sizeof(T) == 1, __half, T>;

template <class Use, int m, int n, int k, class T, class Order = void> struct fragment {
    using Tile = ambiTile<Multiplied<T>, Layout<Multiplied<T>>>;
    using element_type = T;
    using storage_element_type = typename Tile::Value;
    static constexpr int lines = ambi::isSame<Use, matrix_a> ? m : n, tiles = (lines + 15) / 16,
                         steps = (k + Tile::k - 1) / Tile::k;
    static constexpr int run = sizeof(typename Tile::Operand) / sizeof(storage_element_type);
    static constexpr int num_elements = tiles * steps * run, num_storage_elements = num_elements;
    storage_element_type x[num_elements];

    AMBI_DEVICE typename Tile::Operand operand(int tile, int step) const {
        typename Tile::Operand words;
        __builtin_memcpy(&words, (const void *)(x + (tile * steps + step) * run), sizeof words);
        return words;
    }
};

template <int m, int n, int k, class T> struct fragment<accumulator, m, n, k, T, void> {
    using element_type = T;
    using storage_element_type = T;
    static constexpr int across = (n + 15) / 16, run = SumsLayout<k>::sums;
    static constexpr int num_elements = (m + 15) / 16 * across * run, num_storage_elements = num_elements;
    T x[num_elements];

    /* Where x[i] lies in memory, or -1 if it is padding. */
    static AMBI_DEVICE long long offsetOf(int i, unsigned pitch, layout_t order) {
        const int row = i / run / across * 16 + SumsLayout<k>::row(ambiLaneId(), i % run);
        const int column = i / run % across * 16 + SumsLayout<k>::column(ambiLaneId(), i % run);
        if (row >= m || column >= n) return -1;
        return order == mem_row_major ? 1LL * row * pitch + column : 1LL * column * pitch + row;
    }
};

template <class Fragment, class T> AMBI_DEVICE void fill_fragment(Fragment &filled, T value) {
    AMBI_UNROLL
    for (auto &element : filled.x) element = (typename Fragment::storage_element_type)value;
}

/* NVIDIA's loads and stores need this, and ambi's do not. Its guide asks for 32 bytes, which tiles of 8-bit integers
 * cannot keep. */
template <class T> AMBI_DEVICE void requireAligned(const T *matrix, unsigned pitch) {
    ambi::require((uintptr_t)matrix % 16 == 0, "a WMMA matrix must start at a multiple of 16 bytes");
    ambi::require(pitch * sizeof(T) % 16 == 0, "a WMMA matrix's leading dimension must be a multiple of 16 bytes");
}

template <class Use, int m, int n, int k, class T, class Order>
AMBI_DEVICE void load_matrix_sync(fragment<Use, m, n, k, T, Order> &to,
                                  const ambi::Choose<ambi::isSame<T, ambiTf32>, float, T> *from, unsigned pitch) {
    using Fragment = fragment<Use, m, n, k, T, Order>;
    using Value = typename Fragment::storage_element_type;
    constexpr bool alongK = ambi::isSame<Use, matrix_a> == ambi::isSame<Order, row_major>;
    requireAligned(from, pitch);
    __syncwarp();
    AMBI_UNROLL
    for (int part = 0; part < Fragment::tiles * Fragment::steps; part++) {
        const auto words = Fragment::Tile::gather([=](int line, int step) {
            line += part / Fragment::steps * 16;
            step += part % Fragment::steps * Fragment::Tile::k;
            if (line >= Fragment::lines || step >= k) return Value(0);
            return Value(from[alongK ? 1LL * line * pitch + step : 1LL * step * pitch + line]);
        });
        __builtin_memcpy((void *)(to.x + part * Fragment::run), &words, sizeof words);
    }
    __syncwarp();
}

template <int m, int n, int k, class T>
AMBI_DEVICE void load_matrix_sync(fragment<accumulator, m, n, k, T> &to, const T *from, unsigned pitch,
                                  layout_t order) {
    requireAligned(from, pitch);
    __syncwarp();
    AMBI_UNROLL
    for (int i = 0; i < to.num_elements; i++) {
        const long long offset = to.offsetOf(i, pitch, order);
        to.x[i] = offset < 0 ? T(0) : from[offset];
    }
    __syncwarp();
}

template <int m, int n, int k, class T>
AMBI_DEVICE void store_matrix_sync(T *to, const fragment<accumulator, m, n, k, T> &from, unsigned pitch,
                                   layout_t order) {
    requireAligned(to, pitch);
    __syncwarp();
    AMBI_UNROLL
    for (int i = 0; i < from.num_elements; i++) {
        const long long offset = from.offsetOf(i, pitch, order);
        if (offset >= 0) to[offset] = from.x[i];
    }
    __syncwarp();
}

template <int m, int n, int k, class D, class T, class OrderA, class OrderB, class C>
AMBI_DEVICE void mma_sync(fragment<accumulator, m, n, k, D> &d, const fragment<matrix_a, m, n, k, T, OrderA> &a,
                          const fragment<matrix_b, m, n, k, T, OrderB> &b, const fragment<accumulator, m, n, k, C> &c,
                          bool saturate = false) {
    using A = fragment<matrix_a, m, n, k, T, OrderA>;
    using Sums = fragment<accumulator, m, n, k, D>;
    AMBI_UNROLL
    for (int part = 0; part < Sums::num_elements / Sums::run; part++) {
        typename A::Tile tile;
        const C *before = c.x + part * Sums::run;
        AMBI_UNROLL
        for (int i = 0; i < Sums::run && !ambi::isInteger<D>; i++) tile.sums[i] = (typename A::Tile::Sum)before[i];
        AMBI_UNROLL
        for (int step = 0; step < A::steps; step++)
            tile.multiplyAdd(a.operand(part / Sums::across, step), b.operand(part % Sums::across, step));
        AMBI_UNROLL
        for (int i = 0; i < Sums::run; i++) {
            if constexpr (ambi::isInteger<D>) {
                const long long sum = before[i] + (long long)tile.sums[i];
                d.x[part * Sums::run + i] = (D)(saturate ? llmax(llmin(sum, INT_MAX), INT_MIN) : sum);
            } else {
                d.x[part * Sums::run + i] = (D)tile.sums[i];
            }
        }
    }
}

AMBI_END_WARP_SIZED
} // namespace nvcuda::wmma
