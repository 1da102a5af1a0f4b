/* With the functors that Thrust 3 has dropped. They come through a using-directive, so a program's own win. */
#pragma once
#pragma GCC system_header

#include_next <thrust/functional.h>

#if THRUST_MAJOR_VERSION >= 3
namespace ambi::removed_from_thrust {

template <class Argument, class Result> struct unary_function {
    using argument_type = Argument;
    using result_type = Result;
};

template <class First, class Second, class Result> struct binary_function {
    using first_argument_type = First;
    using second_argument_type = Second;
    using result_type = Result;
};

template <class T = void> struct identity : unary_function<T, T> {
    _CCCL_HOST_DEVICE constexpr const T &operator()(const T &value) const { return value; }
};
template <> struct identity<void> : ::cuda::std::identity {};

} // namespace ambi::removed_from_thrust

THRUST_NAMESPACE_BEGIN
using namespace ::ambi::removed_from_thrust;
THRUST_NAMESPACE_END
#endif
