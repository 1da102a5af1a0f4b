/* Opt-in element-wise operators for the vector types (float4, int2, ...), on the host and the device. Without
 * this header they are plain structs on every back end, so a program may define its own operators.
 * A scalar operand is converted to the element type and applies to every element. */
#pragma once

#include <ambi/kernel.h>

#if AMBI_COMPILING_KERNELS

namespace ambi {

template <class V> using Element = decltype(V::x);

template <class V> constexpr int elementCount = sizeof(V) / sizeof(Element<V>);

template <class V, class F> AMBI_HOST_DEVICE V mapElements(V a, V b, F f) {
    a.x = (Element<V>)f(a.x, b.x);
    if constexpr (elementCount < V >> 1) a.y = (Element<V>)f(a.y, b.y);
    if constexpr (elementCount < V >> 2) a.z = (Element<V>)f(a.z, b.z);
    if constexpr (elementCount < V >> 3) a.w = (Element<V>)f(a.w, b.w);
    return a;
}

template <class V> AMBI_HOST_DEVICE bool equalElements(V a, V b) {
    bool equal = a.x == b.x;
    if constexpr (elementCount < V >> 1) equal = equal && a.y == b.y;
    if constexpr (elementCount < V >> 2) equal = equal && a.z == b.z;
    if constexpr (elementCount < V >> 3) equal = equal && a.w == b.w;
    return equal;
}

} // namespace ambi

/* A vector with `scalar` in every element. Braces fill the rest with zeros instead, as in CUDA. */
template <class V> AMBI_HOST_DEVICE V ambiSplat(ambi::Element<V> scalar) {
    return ambi::mapElements(V{}, V{}, [scalar](ambi::Element<V>, ambi::Element<V>) { return scalar; });
}

#define AMBI_VECTOR_BINARY(V, op)                                                                                      \
    AMBI_HOST_DEVICE V operator op(V a, V b) {                                                                         \
        return ambi::mapElements(a, b, [](ambi::Element<V> x, ambi::Element<V> y) { return x op y; });                 \
    }                                                                                                                  \
    AMBI_HOST_DEVICE V operator op(V a, ambi::Element<V> b) { return a op ambiSplat<V>(b); }                           \
    AMBI_HOST_DEVICE V operator op(ambi::Element<V> a, V b) { return ambiSplat<V>(a) op b; }                           \
    AMBI_HOST_DEVICE V &operator op##=(V &a, V b) { return a = a op b; }                                               \
    AMBI_HOST_DEVICE V &operator op##=(V &a, ambi::Element<V> b) { return a = a op b; }

#define AMBI_VECTOR_UNARY(V, op)                                                                                       \
    AMBI_HOST_DEVICE V operator op(V a) {                                                                              \
        return ambi::mapElements(a, a, [](ambi::Element<V> x, ambi::Element<V>) { return op x; });                     \
    }

#define AMBI_VECTOR_ARITHMETIC(V)                                                                                      \
    AMBI_VECTOR_BINARY(V, +)                                                                                           \
    AMBI_VECTOR_BINARY(V, -)                                                                                           \
    AMBI_VECTOR_BINARY(V, *)                                                                                           \
    AMBI_VECTOR_BINARY(V, /)                                                                                           \
    AMBI_VECTOR_UNARY(V, -)                                                                                            \
    AMBI_HOST_DEVICE bool operator==(V a, V b) { return ambi::equalElements(a, b); }                                   \
    AMBI_HOST_DEVICE bool operator!=(V a, V b) { return !ambi::equalElements(a, b); }

#define AMBI_VECTOR_INTEGER(V)                                                                                         \
    AMBI_VECTOR_ARITHMETIC(V)                                                                                          \
    AMBI_VECTOR_BINARY(V, %)                                                                                           \
    AMBI_VECTOR_BINARY(V, &)                                                                                           \
    AMBI_VECTOR_BINARY(V, |)                                                                                           \
    AMBI_VECTOR_BINARY(V, ^)                                                                                           \
    AMBI_VECTOR_BINARY(V, <<)                                                                                          \
    AMBI_VECTOR_BINARY(V, >>)                                                                                          \
    AMBI_VECTOR_UNARY(V, ~)

#define AMBI_VECTOR_WIDTHS(define, stem) define(stem##1) define(stem##2) define(stem##3) define(stem##4)

AMBI_VECTOR_WIDTHS(AMBI_VECTOR_INTEGER, char)
AMBI_VECTOR_WIDTHS(AMBI_VECTOR_INTEGER, uchar)
AMBI_VECTOR_WIDTHS(AMBI_VECTOR_INTEGER, short)
AMBI_VECTOR_WIDTHS(AMBI_VECTOR_INTEGER, ushort)
AMBI_VECTOR_WIDTHS(AMBI_VECTOR_INTEGER, int)
AMBI_VECTOR_WIDTHS(AMBI_VECTOR_INTEGER, uint)
AMBI_VECTOR_WIDTHS(AMBI_VECTOR_INTEGER, long)
AMBI_VECTOR_WIDTHS(AMBI_VECTOR_INTEGER, ulong)
AMBI_VECTOR_WIDTHS(AMBI_VECTOR_INTEGER, longlong)
AMBI_VECTOR_WIDTHS(AMBI_VECTOR_INTEGER, ulonglong)
AMBI_VECTOR_WIDTHS(AMBI_VECTOR_ARITHMETIC, float)
AMBI_VECTOR_WIDTHS(AMBI_VECTOR_ARITHMETIC, double)

#undef AMBI_VECTOR_WIDTHS
#undef AMBI_VECTOR_INTEGER
#undef AMBI_VECTOR_ARITHMETIC
#undef AMBI_VECTOR_UNARY
#undef AMBI_VECTOR_BINARY
#endif
