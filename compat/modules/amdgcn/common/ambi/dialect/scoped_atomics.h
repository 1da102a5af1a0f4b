/* The atomic builtins of AMD's compiler, as relaxed atomics between fences. A scope within the device is the device. */
#pragma once

#define __HIP_MEMORY_SCOPE_SINGLETHREAD 1
#define __HIP_MEMORY_SCOPE_WAVEFRONT 2
#define __HIP_MEMORY_SCOPE_WORKGROUP 3
#define __HIP_MEMORY_SCOPE_AGENT 4
#define __HIP_MEMORY_SCOPE_SYSTEM 5

namespace ambi {

AMBI_DEVICE void fenceIn(int scope) {
    if (scope == __HIP_MEMORY_SCOPE_SYSTEM) __threadfence_system();
    else __threadfence();
}

template <class Access> AMBI_DEVICE auto inOrder(int order, int scope, Access access) {
    const bool isRelaxed = order == __ATOMIC_RELAXED;
    if (!isRelaxed && order != __ATOMIC_ACQUIRE && order != __ATOMIC_CONSUME) fenceIn(scope);
    const auto result = access();
    if (!isRelaxed && order != __ATOMIC_RELEASE) fenceIn(scope);
    return result;
}

template <class T> AMBI_DEVICE T scopedLoad(const volatile T *address, int order, int scope) {
    return bitCast<T>(inOrder(order, scope, [=] { return __ldcv((const Unsigned<sizeof(T)> *)address); }));
}

#define AMBI_SCOPED(op)                                                                                                \
    template <class T> AMBI_DEVICE T scoped##op(volatile T *address, Same<T> value, int order, int scope) {            \
        T *const plain = const_cast<T *>(address);                                                                     \
        return inOrder(order, scope, [=] {                                                                             \
            return scope == __HIP_MEMORY_SCOPE_SYSTEM ? atomic##op##_system(plain, value) : atomic##op(plain, value);  \
        });                                                                                                            \
    }
AMBI_SCOPED(Exch)
AMBI_SCOPED(Add)
AMBI_SCOPED(Sub)
AMBI_SCOPED(And)
AMBI_SCOPED(Or)
AMBI_SCOPED(Xor)
AMBI_SCOPED(Min)
AMBI_SCOPED(Max)
#undef AMBI_SCOPED

/* It compares bits, and obeys both orders whether or not it succeeds. */
template <class T>
AMBI_DEVICE bool scopedCompareExchange(volatile T *address, T *expected, Same<T> desired, int onSuccess, int onFailure,
                                       int scope) {
    using Bits = Unsigned<sizeof(T)>;
    Bits *const plain = (Bits *)address, from = bitCast<Bits>(*expected), to = bitCast<Bits>(desired);
    const int order = onFailure == __ATOMIC_RELAXED || onFailure == onSuccess ? onSuccess : __ATOMIC_SEQ_CST;
    const Bits seen = inOrder(order, scope, [=] {
        return scope == __HIP_MEMORY_SCOPE_SYSTEM ? atomicCAS_system(plain, from, to) : atomicCAS(plain, from, to);
    });
    *expected = bitCast<T>(seen);
    return seen == from;
}

} // namespace ambi

#define __hip_atomic_load ambi::scopedLoad
#define __hip_atomic_store(...) ((void)ambi::scopedExch(__VA_ARGS__))
#define __hip_atomic_exchange ambi::scopedExch
#define __hip_atomic_compare_exchange_strong ambi::scopedCompareExchange
#define __hip_atomic_compare_exchange_weak ambi::scopedCompareExchange
#define __hip_atomic_fetch_add ambi::scopedAdd
#define __hip_atomic_fetch_sub ambi::scopedSub
#define __hip_atomic_fetch_and ambi::scopedAnd
#define __hip_atomic_fetch_or ambi::scopedOr
#define __hip_atomic_fetch_xor ambi::scopedXor
#define __hip_atomic_fetch_min ambi::scopedMin
#define __hip_atomic_fetch_max ambi::scopedMax
