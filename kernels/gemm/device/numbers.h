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
    AfterStoring, /* a k-tile ahead, so that nvcc cannot sink the loads towards their use */
    AtLoopTop,    /* leaves the rest free of branches, past which clang sinks FMAs until registers spill */
    AfterBarrier, /* for copies straight into the stage that the barrier frees */
};
struct LoopOrder {
    Sweep sweep;
    int storeEarly; /* the next k-tile is stored to shared memory this many steps before it is needed */
    Fetch fetch = AfterStoring;
};

/* Values that move in one access. */
template <class T, int width>
struct alignas(sizeof(T) * width < AMBI_WIDE_ACCESS ? sizeof(T) * width : (size_t)AMBI_WIDE_ACCESS) Pack {
    T values[width];
};

/* Left to itself, nvcc stores a pair of doubles one at a time, and so writes each sector twice. */
template <class T, int width> AMBI_DEVICE void storePack(T *to, const Pack<T, width> &pack) {
    if constexpr (isSame<T, double> && width == 2) storeInOneAccess(to, pack.values[0], pack.values[1]);
    else *reinterpret_cast<Pack<T, width> *>(to) = pack;
}

template <class T> AMBI_HOST_DEVICE constexpr T least(T a, T b) { return a < b ? a : b; }

AMBI_DEVICE float multiplyRounded(float a, float b) { return __fmul_rn(a, b); }
AMBI_DEVICE double multiplyRounded(double a, double b) { return __dmul_rn(a, b); }
AMBI_DEVICE float fmaRounded(float a, float b, float c) { return __fmaf_rn(a, b, c); }
AMBI_DEVICE double fmaRounded(double a, double b, double c) { return __fma_rn(a, b, c); }

/* Integer sums wrap round. */
AMBI_DEVICE int multiplyRounded(int a, int b) { return (int)((unsigned)a * (unsigned)b); }
AMBI_DEVICE int fmaRounded(int a, int b, int c) { return (int)((unsigned)a * (unsigned)b + (unsigned)c); }
template <class Sum> AMBI_DEVICE void addTo(Sum &sum, Sum term) { sum += term; }
AMBI_DEVICE void addTo(int &sum, int term) { sum = (int)((unsigned)sum + (unsigned)term); }

constexpr int floatBias = 127, floatFractionBits = 23;

/* The exponent is that of a normal float. */
AMBI_DEVICE float powerOfTwo(int exponent) { return __int_as_float((exponent + floatBias) << floatFractionBits); }

/* A type's row in types.def. One that has none does not compile. */
template <class T> struct TypeRow;
#define AMBI_TYPE(name, Element, ...)                                                                                  \
    template <> struct TypeRow<Element> { static constexpr ambiDataType type = name; };
#include "types.def"
#undef AMBI_TYPE

template <class T> constexpr ambiDataType dataTypeOf = TypeRow<T>::type;

/* Returns f(Identity<T>()), where T is the kernels' type for `type`. */
template <class F> ambiError_t withType(ambiDataType type, F f) {
    switch (type) {
#define AMBI_TYPE(name, Element, ...)                                                                                  \
    case name:                                                                                                         \
        return f(Identity<Element>());
#include "types.def"
#undef AMBI_TYPE
    }
    return ambiFail(ambiErrorInvalidValue, "ambiGemm: %d is not a type", (int)type);
}

/* The same for the types that an Epilogue writes. */
template <class F> ambiError_t withOutputType(ambiDataType type, F f) {
    return withType(type, [&](auto element) {
        if constexpr (sizeof(typename decltype(element)::Type) > 1) return f(element);
        else return ambiFail(ambiErrorInvalidValue, "ambiGemm: %s is not an output", ambiTypes[type].name);
    });
}

/* Elements whose type is known only at run time, so that one kernel serves several: FP16 or BF16, and any 8-bit type.
 */
enum class AnyHalf : unsigned short {};
enum class AnyByte : unsigned char {};

/* An element as a sum, and back. `type` is its own. */
template <class T> AMBI_DEVICE SumOf<T> widen(T element, ambiDataType) { return (SumOf<T>)element; }
AMBI_DEVICE float widen(AnyHalf element, ambiDataType type) {
    return type == ambiF16 ? (float)bitCast<__half>(element) : (float)bitCast<ambiBfloat16>(element);
}
AMBI_DEVICE float widen(AnyByte element, ambiDataType type) {
    if (type == ambiI8) return (float)bitCast<int8_t>(element);
    return type == ambiF8E4M3 ? (float)bitCast<ambiFloat8E4M3>(element) : (float)bitCast<ambiFloat8E5M2>(element);
}

template <class T> AMBI_DEVICE T narrow(SumOf<T> sum, ambiDataType type) {
    if constexpr (!isSame<T, AnyHalf>) return (void)type, (T)sum;
    else return type == ambiF16 ? bitCast<AnyHalf>((__half)sum) : bitCast<AnyHalf>((ambiBfloat16)sum);
}

/* The first element of one product's operand. */
template <class T> AMBI_DEVICE const T *valuesOf(const ambiOperand &operand, int64_t batch) {
    if (operand.indirect) return inGlobalMemory(static_cast<const T *const *>(operand.values)[batch]);
    return static_cast<const T *>(operand.values) + batch * operand.batchStride;
}

} // namespace ambi::gemm
