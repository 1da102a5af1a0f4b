/* Turns sums into elements of C. Its arithmetic is spelled out, so that every back end rounds alike. */
#pragma once

#include "ranges.h"

namespace ambi::gemm {

AMBI_DEVICE float multiplyRounded(float a, float b) { return __fmul_rn(a, b); }
AMBI_DEVICE double multiplyRounded(double a, double b) { return __dmul_rn(a, b); }
AMBI_DEVICE float fmaRounded(float a, float b, float c) { return __fmaf_rn(a, b, c); }
AMBI_DEVICE double fmaRounded(double a, double b, double c) { return __fma_rn(a, b, c); }

/* What a kernel does where the product has ranges. */
enum class Role {
    Plain,
    Unscales, /* its sums are of split operands, and it leaves the wild lines alone */
    Mends,    /* it writes only the wild lines */
};

/* C has the type Narrow, or is of sums. */
template <class Narrow, Role role = Role::Plain> struct Writer {
    using Sum = SumOf<Narrow>;
    const ambiProduct &product;
    int batch;
    int64_t origin;
    Sum alpha, beta;

    AMBI_DEVICE Writer(const ambiProduct &whole, int batchNumber, int part)
        : product(whole), batch(batchNumber), origin(batch * whole.c.batchStride + part * whole.c.partStride),
          alpha((Sum)whole.c.alpha), beta((Sum)whole.c.beta) {}

    AMBI_DEVICE bool isNarrow() const { return sizeof(Narrow) == 2 && product.c.type != ambiF32; }

    /* For a caller that fetches many old values before it writes any. */
    AMBI_DEVICE Sum read(int64_t row, int64_t column) const {
        const int64_t offset = origin + row * product.c.rowStride + column * product.c.columnStride;
        return isNarrow() ? (Sum) static_cast<const Narrow *>(product.c.values)[offset]
                          : static_cast<const Sum *>(product.c.values)[offset];
    }

    template <class T, int width> AMBI_DEVICE void update(int64_t offset, const Sum *sums, const Sum *old) const {
        auto *target = reinterpret_cast<Pack<T, width> *>(static_cast<T *>(product.c.values) + offset);
        Pack<T, width> result = {};
        if (!old && beta != 0) result = *target;
        AMBI_UNROLL
        for (int i = 0; i < width; i++) {
            /* Adding -0 changes nothing. Each card makes a NaN of its own, so one replaces them all. */
            const Sum value = fmaRounded(
                alpha, sums[i], beta != 0 ? multiplyRounded(beta, old ? old[i] : (Sum)result.values[i]) : -(Sum)0);
            result.values[i] = (T)(value != value ? (Sum)NAN : value);
        }
        *target = result;
    }

    /* Adjacent elements of one row, all inside C. */
    template <int width>
    AMBI_DEVICE void write(int64_t row, int64_t column, const Sum *sums, const Sum *old = nullptr) const {
        const int64_t offset = origin + row * product.c.rowStride + column * (width > 1 ? 1 : product.c.columnStride);
        if constexpr (role != Role::Plain) {
            static_assert(width == 1, "each element has ranges of its own");
            if (product.a.ranges) {
                const ambiLineRange left = rangeOf(product.a, batch, row), right = rangeOf(product.b, batch, column);
                if ((isWild(left, product.strayLimit) || isWild(right, product.strayLimit)) != (role == Role::Mends))
                    return;
                const Sum sum = role == Role::Mends ? *sums : unscale(*sums, exponentOf(left) + exponentOf(right));
                return update<Sum, 1>(offset, &sum, old);
            }
        }
        if (isNarrow()) update<Narrow, width>(offset, sums, old);
        else update<Sum, width>(offset, sums, old);
    }
};

} // namespace ambi::gemm
