/* A group's copy. Each thread does its share at once, so to wait is only to meet. */
#pragma once
#pragma GCC system_header

#include <cooperative_groups.h>

#ifdef AMBI_DIALECT_KERNELS
namespace cooperative_groups {

/* T's alignment is all that is known of the addresses. */
template <class Group, class T> AMBI_DEVICE void memcpy_async(const Group &group, T *to, const T *from, size_t bytes) {
    using Piece = typename ambi::Pieces<ambi::Choose<std::is_void_v<T>, char, T>, uint4>::Piece;
    const size_t pieces = bytes / sizeof(Piece), rank = group.thread_rank(), threads = group.size();
    for (size_t i = rank; i < pieces; i += threads)
        __builtin_memcpy((Piece *)to + i, (const Piece *)from + i, sizeof(Piece));
    for (size_t i = pieces * sizeof(Piece) + rank; i < bytes; i += threads) ((char *)to)[i] = ((const char *)from)[i];
}

/* As many elements as both arrays have. */
template <class Group, class T>
AMBI_DEVICE void memcpy_async(const Group &group, T *to, size_t toCount, const T *from, size_t fromCount) {
    memcpy_async(group, to, from, (toCount < fromCount ? toCount : fromCount) * sizeof(T));
}

template <class Group> AMBI_DEVICE void wait(const Group &group) { group.sync(); }
template <unsigned stage, class Group> AMBI_DEVICE void wait_prior(const Group &group) { group.sync(); }

} // namespace cooperative_groups
#endif
