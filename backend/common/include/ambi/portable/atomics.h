/* The union of CUDA's and HIP's atomics, in three scopes, over a back end's atomicFetch and atomicCompareSwap.
 * They are templates, so a vendor's own overload wins, and so does one that a program defines for itself. */
#pragma once

namespace ambi {

template <Scope scope, class T> AMBI_DEVICE T compareSwapBits(T *address, T expected, T desired) {
    static_assert(sizeof(T) == 2 || sizeof(T) == 4 || sizeof(T) == 8, "an atomic takes 2, 4 or 8 bytes");
    using Bits = Unsigned<sizeof(T)>;
    return bitCast<T>(atomicCompareSwap<scope>((Bits *)address, bitCast<Bits>(expected), bitCast<Bits>(desired)));
}

/* Compares bits, not values, so that a NaN cannot make it spin for ever. */
template <Scope scope, class T, class F> AMBI_DEVICE T atomicUpdate(T *address, F update) {
    using Bits = Unsigned<sizeof(T)>;
    for (T guess = bitCast<T>(atomicPeek((const Bits *)address));;) {
        const T seen = compareSwapBits<scope, T>(address, guess, update(guess));
        if (bitCast<Bits>(seen) == bitCast<Bits>(guess)) return seen;
        guess = seen;
    }
}

template <AtomicOp op, class T> AMBI_DEVICE T applyAtomicOp(T old, T value) {
    if constexpr (op == AtomicOp::Add) return (T)(old + value);
    else if constexpr (op == AtomicOp::Exch) return value;
    else if constexpr (op == AtomicOp::Min) return value < old || old != old ? value : old;
    else if constexpr (op == AtomicOp::Max) return old < value || old != old ? value : old;
    else if constexpr (op == AtomicOp::And) return old & value;
    else if constexpr (op == AtomicOp::Or) return old | value;
    else return old ^ value;
}

template <Scope scope, AtomicOp op, class T> AMBI_DEVICE T atomic(T *address, T value) {
    if constexpr (op == AtomicOp::Add && isFloating<T>) {
        return atomicFetch<scope, op>(address, value);
    } else if constexpr (sizeof(T) >= 4 && (isInteger<T> || (op == AtomicOp::Exch && isFloating<T>))) {
        using Word = Choose<(op == AtomicOp::Min || op == AtomicOp::Max) && isSigned<T>,
                            Choose<sizeof(T) == 4, int, long long>, Unsigned<sizeof(T)>>;
        return bitCast<T>(atomicFetch<scope, op>((Word *)address, bitCast<Word>(value)));
    } else {
        return atomicUpdate<scope>(address, [value](T old) { return applyAtomicOp<op>(old, value); });
    }
}

template <class T> AMBI_DEVICE T negated(T value) {
    if constexpr (isInteger<T>) return (T)(0 - (Unsigned<sizeof(T)>)value);
    else return -value;
}

} // namespace ambi

#define AMBI_ATOMIC(op, suffix, scope)                                                                                 \
    template <class T> AMBI_DEVICE T atomic##op##suffix(T *address, ambi::Same<T> value) {                             \
        return ambi::atomic<scope, ambi::AtomicOp::op>(address, value);                                                \
    }

#define AMBI_ATOMICS(suffix, scope)                                                                                    \
    AMBI_ATOMIC(Add, suffix, scope)                                                                                    \
    AMBI_ATOMIC(Exch, suffix, scope)                                                                                   \
    AMBI_ATOMIC(Min, suffix, scope)                                                                                    \
    AMBI_ATOMIC(Max, suffix, scope)                                                                                    \
    AMBI_ATOMIC(And, suffix, scope)                                                                                    \
    AMBI_ATOMIC(Or, suffix, scope)                                                                                     \
    AMBI_ATOMIC(Xor, suffix, scope)                                                                                    \
    template <class T> AMBI_DEVICE T atomicSub##suffix(T *address, ambi::Same<T> value) {                              \
        return ambi::atomic<scope, ambi::AtomicOp::Add>(address, ambi::negated(value));                                \
    }                                                                                                                  \
    template <class T> AMBI_DEVICE T atomicCAS##suffix(T *address, ambi::Same<T> expected, ambi::Same<T> desired) {    \
        return ambi::compareSwapBits<scope>(address, expected, desired);                                               \
    }                                                                                                                  \
    template <class T> AMBI_DEVICE T atomicInc##suffix(T *address, ambi::Same<T> last) {                               \
        return ambi::atomicUpdate<scope>(address, [last](T old) { return (T)(old >= last ? 0 : old + 1); });           \
    }                                                                                                                  \
    template <class T> AMBI_DEVICE T atomicDec##suffix(T *address, ambi::Same<T> last) {                               \
        return ambi::atomicUpdate<scope>(address,                                                                      \
                                         [last](T old) { return (T)(old == 0 || old > last ? last : old - 1); });      \
    }

AMBI_ATOMICS(, ambi::Scope::Device)
AMBI_ATOMICS(_block, ambi::Scope::Block)
AMBI_ATOMICS(_system, ambi::Scope::System)
#undef AMBI_ATOMICS
#undef AMBI_ATOMIC

/* HIP's own overloads use the hardware's add, which is right only on memory from ambiMalloc. */
template <class T> AMBI_DEVICE T unsafeAtomicAdd(T *address, ambi::Same<T> value) { return atomicAdd(address, value); }
