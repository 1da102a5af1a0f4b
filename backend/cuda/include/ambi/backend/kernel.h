/* The device side on CUDA, which defines the portable results: only the primitives behind ambi's additions. */
#pragma once

#include <cuda_runtime.h>

#include <ambi/portable/basics.h>

#define AMBI_ON_GFX9(...)
#define AMBI_ON_GFX10_PLUS(...)
#ifdef __CUDA_ARCH__
#define AMBI_ON_PTX(...) __VA_ARGS__
#define AMBI_BACKEND_UNROLL _Pragma("unroll")
#define AMBI_BACKEND_NO_UNROLL _Pragma("unroll 1")
#else
#define AMBI_ON_PTX(...)
#define AMBI_BACKEND_UNROLL
#define AMBI_BACKEND_NO_UNROLL
#endif

#define AMBI_LAUNCH_BOUNDS(maxThreads, blocksPerUnit) __launch_bounds__(maxThreads, blocksPerUnit)

namespace ambi {

AMBI_DEVICE void *dynamicShared() {
    extern __shared__ __align__(16) unsigned char ambiDynamicSharedBytes[];
    return ambiDynamicSharedBytes;
}

AMBI_DEVICE void scheduleFence() {}

#define AMBI_IN_SCOPE(name, ...)                                                                                       \
    (scope == Scope::Block    ? name##_block(__VA_ARGS__)                                                              \
     : scope == Scope::System ? name##_system(__VA_ARGS__)                                                             \
                              : name(__VA_ARGS__))

template <Scope scope, AtomicOp op, class T> AMBI_DEVICE T atomicFetch(T *address, T value) {
    if constexpr (op == AtomicOp::Add) return AMBI_IN_SCOPE(atomicAdd, address, value);
    else if constexpr (op == AtomicOp::Exch) return AMBI_IN_SCOPE(atomicExch, address, value);
    else if constexpr (op == AtomicOp::Min) return AMBI_IN_SCOPE(atomicMin, address, value);
    else if constexpr (op == AtomicOp::Max) return AMBI_IN_SCOPE(atomicMax, address, value);
    else if constexpr (op == AtomicOp::And) return AMBI_IN_SCOPE(atomicAnd, address, value);
    else if constexpr (op == AtomicOp::Or) return AMBI_IN_SCOPE(atomicOr, address, value);
    else return AMBI_IN_SCOPE(atomicXor, address, value);
}

template <Scope scope, class Bits> AMBI_DEVICE Bits atomicCompareSwap(Bits *address, Bits expected, Bits desired) {
    if constexpr (sizeof(Bits) == 2) { /* CUDA has no scoped form, and the widest scope serves for all */
        Bits seen;
        asm volatile("atom.sys.cas.b16 %0, [%1], %2, %3;"
                     : "=h"(seen)
                     : "l"(address), "h"(expected), "h"(desired)
                     : "memory");
        return seen;
    } else {
        return AMBI_IN_SCOPE(atomicCAS, address, expected, desired);
    }
}
#undef AMBI_IN_SCOPE

template <class Bits> AMBI_DEVICE Bits atomicPeek(const Bits *address) { return *(const volatile Bits *)address; }

/* A type that CUDA has no overload for moves in pieces. */
template <CacheHint hint, class T> AMBI_DEVICE T load(const T *from) {
    const auto *source = (const typename Pieces<T, uint4>::Piece *)from;
    Pieces<T, uint4> value;
    AMBI_BACKEND_UNROLL
    for (int i = 0; i < Pieces<T, uint4>::count; i++) {
        if constexpr (hint == CacheHint::ReadOnly) value.piece[i] = __ldg(source + i);
        else if constexpr (hint == CacheHint::AllLevels) value.piece[i] = __ldca(source + i);
        else if constexpr (hint == CacheHint::Global) value.piece[i] = __ldcg(source + i);
        else if constexpr (hint == CacheHint::LastUse) value.piece[i] = __ldlu(source + i);
        else if constexpr (hint == CacheHint::Volatile) value.piece[i] = __ldcv(source + i);
        else value.piece[i] = __ldcs(source + i);
    }
    return bitCast<T>(value);
}

template <CacheHint hint, class T> AMBI_DEVICE void store(T *to, const T &whole) {
    auto *target = (typename Pieces<T, uint4>::Piece *)to;
    const auto value = bitCast<Pieces<T, uint4>>(whole);
    AMBI_BACKEND_UNROLL
    for (int i = 0; i < Pieces<T, uint4>::count; i++) {
        if constexpr (hint == CacheHint::Global) __stcg(target + i, value.piece[i]);
        else if constexpr (hint == CacheHint::Streaming) __stcs(target + i, value.piece[i]);
        else if constexpr (hint == CacheHint::WriteBack) __stwb(target + i, value.piece[i]);
        else __stwt(target + i, value.piece[i]);
    }
}

} // namespace ambi
