/* HIP's launch as it was in 2016, beside today's function of the same name:
 *
 *     hipLaunchKernel(kernel, grid, block, shared, stream, arguments...)   the kernel starts with a hipLaunchParm
 *     hipLaunchKernel(address, grid, block, pointers, shared, stream)
 *
 * Only a call with six arguments can be either, and overloads tell those apart. Any other becomes <<<>>>. */
#pragma once

#define hipLaunchKernel(kernel, ...)                                                                                   \
    AMBI_SECOND_OF(AMBI_SIXTH(__VA_ARGS__, AMBI_FIVE_FOLLOW, ~, ~)(), AMBI_EARLY_LAUNCH, ~)((kernel), __VA_ARGS__)

#define AMBI_SIXTH(a, b, c, d, e, sixth, ...) sixth
#define AMBI_FIVE_FOLLOW() ~, ambi::launchEitherWay
#define AMBI_SECOND_OF(...) AMBI_SECOND(__VA_ARGS__)
#define AMBI_SECOND(first, second, ...) second
// clang-format off
#define AMBI_EARLY_LAUNCH(kernel, grid, block, shared, stream, ...) \
    kernel<<<grid, block, shared, stream>>>(hipLaunchParm(), ##__VA_ARGS__)
// clang-format on

namespace ambi {

inline ambiError_t launchEitherWay(const void *kernel, dim3 grid, dim3 block, void **arguments, size_t sharedBytes,
                                   ambiStream_t stream) {
    return ambiLaunchKernel(kernel, grid, block, arguments, sharedBytes, stream);
}

template <class... P, class Pointer>
ambiError_t launchEitherWay(void (*kernel)(P...), dim3 grid, dim3 block, Pointer *const *arguments, size_t sharedBytes,
                            ambiStream_t stream) {
    return ambiLaunchKernel(kernel, grid, block, (void **)arguments, sharedBytes, stream);
}

template <class P>
void launchEitherWay(void (*kernel)(hipLaunchParm, P), dim3 grid, dim3 block, size_t sharedBytes, ambiStream_t stream,
                     Same<P> argument) {
    AMBI_EARLY_LAUNCH(kernel, grid, block, sharedBytes, stream, argument);
}

/* A conversion that ranks an overload below those without one. */
template <class T> struct Later {
    T value;
    Later(T given) : value(given) {}
};

/* A template's instance is found from its one argument, as it stands or as a pointer to const. */
template <class A>
void launchEitherWay(Same<void (*)(hipLaunchParm, A)> kernel, dim3 grid, dim3 block, Later<size_t> sharedBytes,
                     ambiStream_t stream, A argument) {
    AMBI_EARLY_LAUNCH(kernel, grid, block, sharedBytes.value, stream, argument);
}

template <class A>
void launchEitherWay(Same<void (*)(hipLaunchParm, const A *)> kernel, dim3 grid, dim3 block, Later<size_t> sharedBytes,
                     Later<ambiStream_t> stream, A *argument) {
    AMBI_EARLY_LAUNCH(kernel, grid, block, sharedBytes.value, stream.value, argument);
}

} // namespace ambi
