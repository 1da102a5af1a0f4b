/* As removed.h, for the iterators that CUB 3 leaves to Thrust. */
#pragma once
#pragma GCC system_header

#include <ambi/dialect/cccl/removed.h>

#if CUB_MAJOR_VERSION >= 3
#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/iterator/transform_iterator.h>

/* Thrust's offsets are wide enough for any that a program names. */
namespace ambi::removed_from_cub {
template <class T, class Offset = void> using ConstantInputIterator = THRUST_NS_QUALIFIER::constant_iterator<T>;
template <class T, class Offset = void> using CountingInputIterator = THRUST_NS_QUALIFIER::counting_iterator<T>;
template <class Offset = void> using DiscardOutputIterator = THRUST_NS_QUALIFIER::discard_iterator<>;
template <class T, class Conversion, class Iterator, class Offset = void>
using TransformInputIterator = THRUST_NS_QUALIFIER::transform_iterator<Conversion, Iterator, T, T>;
} // namespace ambi::removed_from_cub
#endif
