/* CUDA's cache hints for a back end that has none, over its loadInScope and storeInScope. A hint that passes a cache
 * on NVIDIA lets a program see other blocks' or the host's stores, so it becomes a relaxed access in that scope. The
 * other hints are plain accesses. */
#pragma once

namespace ambi {

template <CacheHint hint>
inline constexpr bool reachesHost = hint == CacheHint::Volatile || hint == CacheHint::WriteThrough;
template <CacheHint hint> inline constexpr bool passesCaches = reachesHost<hint> || hint == CacheHint::Global;
template <CacheHint hint> inline constexpr Scope scopeOf = reachesHost<hint> ? Scope::System : Scope::Device;

template <CacheHint hint, class T> AMBI_DEVICE T load(const T *from) {
    if constexpr (passesCaches<hint>) {
        using Whole = Pieces<T, WidestPiece>;
        Whole value;
        for (int i = 0; i < Whole::count; i++)
            value.piece[i] = loadInScope<scopeOf<hint>>((const typename Whole::Piece *)from + i);
        return bitCast<T>(value);
    } else {
        return *from;
    }
}

template <CacheHint hint, class T> AMBI_DEVICE void store(T *to, const T &whole) {
    if constexpr (passesCaches<hint>) {
        using Whole = Pieces<T, WidestPiece>;
        const auto value = bitCast<Whole>(whole);
        for (int i = 0; i < Whole::count; i++)
            storeInScope<scopeOf<hint>>((typename Whole::Piece *)to + i, value.piece[i]);
    } else {
        *to = whole;
    }
}

} // namespace ambi
