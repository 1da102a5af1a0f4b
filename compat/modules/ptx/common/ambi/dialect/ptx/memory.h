/* PTX's loads, stores and atomics, as ordinary accesses that the checker sees. An order is a relaxed access between
 * fences. */
#pragma once

#include <ambi/dialect/ptx/floats.h>

namespace ambi::ptx {

using ambi::AtomicOp;
using ambi::Scope;

enum class Space { Generic, Global, Shared };

template <Space space> AMBI_DEVICE void *pointerTo(Register address) {
    if constexpr (space == Space::Shared) return sharedPointerTo((u32)address);
    else if constexpr (space == Space::Global) return globalPointerTo(address);
    else return (void *)address; /* NOLINT(performance-no-int-to-ptr) */
}

template <Space space> AMBI_DEVICE Register addressIn(Register generic) {
    return space == Space::Shared ? sharedAddressOf(generic) : generic;
}

AMBI_DEVICE bool isSharedAddress(Register generic) { return __isShared(pointerTo<Space::Generic>(generic)); }
AMBI_DEVICE bool isGlobalAddress(Register generic) { return __isGlobal(pointerTo<Space::Generic>(generic)); }
AMBI_DEVICE bool isLocalAddress(Register generic) { return __isLocal(pointerTo<Space::Generic>(generic)); }

enum class Order { Relaxed, Acquire, Release, AcquireRelease };

template <Scope scope> AMBI_DEVICE void fence() {
    if constexpr (scope == Scope::Block) __threadfence_block();
    else if constexpr (scope == Scope::Device) __threadfence();
    else __threadfence_system();
}
template <Order order, Scope scope> AMBI_DEVICE void fenceBefore() {
    if constexpr (order == Order::Release || order == Order::AcquireRelease) fence<scope>();
}
template <Order order, Scope scope> AMBI_DEVICE void fenceAfter() {
    if constexpr (order == Order::Acquire || order == Order::AcquireRelease) fence<scope>();
}

/* What one instruction moves. PTX wants it aligned to its size. */
template <class T, int count> struct __attribute__((aligned(count * sizeof(T)), may_alias)) Vector { T at[count]; };

template <class T, int count> AMBI_DEVICE Registers<count> toRegisters(Vector<T, count> vector) {
    Registers<count> registers;
    for (int i = 0; i < count; i++) registers.at[i] = bitsOf(vector.at[i]);
    return registers;
}

template <class T, int count> AMBI_DEVICE Vector<T, count> toVector(Registers<count> registers) {
    Vector<T, count> vector;
    for (int i = 0; i < count; i++) vector.at[i] = as<T>(registers.at[i]);
    return vector;
}

/* With clang, the checker sees a misaligned vector only where a reference is bound to it. */
template <class T, int count> AMBI_DEVICE Registers<count> loadWeak(const void *from) {
    const auto &vector = *static_cast<const Vector<T, count> *>(from);
    return toRegisters(vector);
}
template <class T, int count> AMBI_DEVICE void storeWeak(void *to, Registers<count> registers) {
    auto &vector = *static_cast<Vector<T, count> *>(to);
    vector = toVector<T>(registers);
}

/* Programs put a flag and its data in one access of up to 16 bytes, and count on seeing both or neither. No atomic is
 * that wide, but a volatile access stays whole. */
using Widest = unsigned __attribute__((vector_size(16)));
template <class T, int count> using PiecesOf = Pieces<Vector<T, count>, Widest>;

template <Order order, Scope scope, class T, int count> AMBI_DEVICE Registers<count> loadStrong(const void *from) {
    using Piece = typename PiecesOf<T, count>::Piece;
    constexpr CacheHint hint = scope == Scope::System ? CacheHint::Volatile : CacheHint::Global;
    PiecesOf<T, count> whole;
    for (int i = 0; i < whole.count; i++) {
        if constexpr (sizeof(Piece) == sizeof(Widest)) {
            letOthersRun();
            whole.piece[i] = static_cast<const volatile Piece *>(from)[i];
        } else {
            whole.piece[i] = load<hint>(static_cast<const Piece *>(from) + i);
        }
    }
    fenceAfter<order, scope>();
    return toRegisters(bitCast<Vector<T, count>>(whole));
}

template <Order order, Scope scope, class T, int count>
AMBI_DEVICE void storeStrong(void *to, Registers<count> registers) {
    using Piece = typename PiecesOf<T, count>::Piece;
    constexpr CacheHint hint = scope == Scope::System ? CacheHint::WriteThrough : CacheHint::Global;
    const auto whole = bitCast<PiecesOf<T, count>>(toVector<T>(registers));
    fenceBefore<order, scope>();
    for (int i = 0; i < whole.count; i++) {
        if constexpr (sizeof(Piece) == sizeof(Widest)) static_cast<volatile Piece *>(to)[i] = whole.piece[i];
        else store<hint>(static_cast<Piece *>(to) + i, whole.piece[i]);
    }
}

template <class T, int count> AMBI_DEVICE Registers<count> loadVolatileRegisters(const volatile void *from) {
    using Piece = typename PiecesOf<T, count>::Piece;
    const volatile Piece *pieces = static_cast<const volatile Piece *>(from);
    PiecesOf<T, count> whole;
    for (int i = 0; i < whole.count; i++) whole.piece[i] = pieces[i];
    return toRegisters(bitCast<Vector<T, count>>(whole));
}

template <class T, int count> AMBI_DEVICE void storeVolatileRegisters(volatile void *to, Registers<count> registers) {
    using Piece = typename PiecesOf<T, count>::Piece;
    volatile Piece *pieces = static_cast<volatile Piece *>(to);
    const auto whole = bitCast<PiecesOf<T, count>>(toVector<T>(registers));
    for (int i = 0; i < whole.count; i++) pieces[i] = whole.piece[i];
}

template <Order order, Scope scope, AtomicOp op, class T> AMBI_DEVICE T fetchAndApply(void *address, T value) {
    fenceBefore<order, scope>();
    T old;
    if constexpr (isInteger<T> || isFloating<T>) {
        old = atomic<scope, op>(static_cast<T *>(address), value);
    } else {
        const auto add = [value](T seen) { return compute<Add<Rounding::Nearest>, false>(seen, value); };
        old = atomicUpdate<scope>(static_cast<T *>(address), add);
    }
    fenceAfter<order, scope>();
    return old;
}

/* atom.inc and atom.dec count round from 0 to `last`. */
template <Order order, Scope scope, bool goesUp> AMBI_DEVICE u32 fetchAndStep(void *address, u32 last) {
    fenceBefore<order, scope>();
    const u32 old = atomicUpdate<scope>(static_cast<u32 *>(address), [last](u32 seen) {
        if (goesUp) return seen >= last ? 0 : seen + 1;
        return seen == 0 || seen > last ? last : seen - 1;
    });
    fenceAfter<order, scope>();
    return old;
}

template <Order order, Scope scope, class T> AMBI_DEVICE T compareAndSwap(void *address, T expected, T desired) {
    fenceBefore<order, scope>();
    const T old = compareSwapBits<scope>(static_cast<T *>(address), expected, desired);
    fenceAfter<order, scope>();
    return old;
}

/* cp.async is done at once, which leaves nothing to wait for. Bytes past `bytesRead` are cleared, and not read. */
AMBI_DEVICE void copyToShared(void *to, const void *from, u32 bytes, u32 bytesRead) {
    if (bytesRead < bytes)
        for (u32 i = 0; i < bytes; i++) ((char *)to)[i] = i < bytesRead ? ((const char *)from)[i] : 0;
    else if (bytes == 4) storeWeak<u32>(to, loadWeak<u32, 1>(from));
    else if (bytes == 8) storeWeak<u32>(to, loadWeak<u32, 2>(from));
    else if (bytes == 16) storeWeak<u32>(to, loadWeak<u32, 4>(from));
    else __trap();
}

} // namespace ambi::ptx
