/* Loads and stores for back ends that take no cache hints. */
#pragma once

namespace ambi {

template <CacheHint, class T> AMBI_DEVICE T load(const T *from) { return *from; }
template <CacheHint, class T> AMBI_DEVICE void store(T *to, const T &value) { *to = value; }

} // namespace ambi
