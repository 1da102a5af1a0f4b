/* Launching kernels from C and from C++. Every launch is checked against the device's limits, asks for large
 * dynamic shared memory by itself, and copies its arguments before it returns. */
#pragma once

#include <ambi/runtime.h>

AMBI_BEGIN_C

enum { AMBI_MAX_BLOCK_THREADS = 1024, AMBI_MAX_ARGUMENT_BYTES = 4096 };

typedef struct {
    const char *name;
    const void *entry; /* what ambiFuncGetAttributes and the occupancy calls take */
    unsigned maxThreads;
    ambiBackendKernel backend;
} ambiKernel;

/* What the launchers below call. `arguments` holds a pointer to each of the kernel's parameters. */
ambiError_t ambiLaunchDescribed(const ambiKernel *kernel, dim3 grid, dim3 block, size_t sharedBytes,
                                ambiStream_t stream, void **arguments);

AMBI_END_C

/* In a header that C and the kernel file share. For a kernel `add` that takes one struct, it declares
 *     add_kernel                                                the descriptor
 *     add_launch(grid, block, sharedBytes, stream, arguments)   the typed launcher */
#define AMBI_DECLARE_KERNEL(name, Arguments)                                                                           \
    AMBI_BEGIN_C                                                                                                       \
    extern const ambiKernel name##_kernel;                                                                             \
    AMBI_END_C                                                                                                         \
    __attribute__((unused)) static inline ambiError_t name##_launch(dim3 grid, dim3 block, size_t sharedBytes,         \
                                                                    ambiStream_t stream, Arguments arguments) {        \
        void *pointer = &arguments;                                                                                    \
        return ambiLaunchDescribed(&name##_kernel, grid, block, sharedBytes, AMBI_CHOSEN_STREAM(stream), &pointer);    \
    }                                                                                                                  \
    typedef Arguments name##_arguments

#if AMBI_COMPILING_KERNELS
#include <ambi/kernel.h>

#include <ambi/backend/launch.h>

/* The initialiser of an ambiKernel for a kernel with one parameter. The last argument is the kernel. */
#define AMBI_DESCRIBE_KERNEL(label, maxThreads, Arguments, ...)                                                        \
    { label, (const void *)(void (*)(Arguments))__VA_ARGS__, maxThreads, AMBI_BACKEND_KERNEL(Arguments, __VA_ARGS__) }

/* Defines a kernel that AMBI_DECLARE_KERNEL declared: `AMBI_KERNEL(add, args) { ... }`. The argument's type
 * comes from the declaration, so the two cannot disagree. */
#define AMBI_KERNEL(name, parameter) AMBI_DEFINE_KERNEL(name, parameter, AMBI_MAX_BLOCK_THREADS, )

/* The same, for blocks of at most maxThreads, which lets the compiler use more registers. */
#define AMBI_BOUNDED_KERNEL(name, parameter, maxThreads)                                                               \
    AMBI_DEFINE_KERNEL(name, parameter, maxThreads, __launch_bounds__(maxThreads))

#define AMBI_DEFINE_KERNEL(name, parameter, maxThreads, bounds)                                                        \
    static_assert(sizeof(name##_arguments) <= AMBI_MAX_ARGUMENT_BYTES, "kernel arguments exceed 4 KiB");               \
    __global__ void bounds name(name##_arguments parameter);                                                           \
    const ambiKernel name##_kernel = AMBI_DESCRIBE_KERNEL(#name, maxThreads, name##_arguments, name);                  \
    __global__ void bounds name(name##_arguments parameter)

namespace ambi {

template <class... P> constexpr void checkArguments() {
    static_assert((sizeof(P) + ... + 0) <= AMBI_MAX_ARGUMENT_BYTES, "kernel arguments exceed 4 KiB");
}

template <class T> struct Bare { using Type = T; };
template <class T> struct Bare<const T> : Bare<T> {};
template <class T> struct Bare<volatile T> : Bare<T> {};
template <class T> struct Bare<const volatile T> : Bare<T> {};
template <class T> struct Bare<T &> : Bare<T> {};

/* Whether some argument is an object that converts to its parameter's type. A copy of it might convert otherwise. */
template <class... A, class... P> constexpr bool convertsAnObject(void (*)(P...)) {
    if constexpr (sizeof...(A) != sizeof...(P)) return false;
    else return (((__is_class(A) || __is_union(A)) && !isSame<A, P>) || ...);
}

template <bool condition> struct Enable {};
template <> struct Enable<true> { using Status = ambiError_t; };

template <auto kernel, class... P>
ambiError_t launchConverted(void (*)(P...), dim3 grid, dim3 block, size_t sharedBytes, ambiStream_t stream,
                            Same<P>... arguments) {
    checkArguments<P...>();
    return launchKnown<kernel, P...>(grid, block, sharedBytes, stream, arguments...);
}

} // namespace ambi

/* Launches any __global__ function. Arguments convert to its parameter types, as in a call. */
template <class... P>
ambiError_t ambiLaunch(void (*kernel)(P...), dim3 grid, dim3 block, size_t sharedBytes, ambiStream_t stream,
                       ambi::Same<P>... arguments) {
    ambi::checkArguments<P...>();
    return ambi::launchByAddress<P...>(kernel, grid, block, sharedBytes, AMBI_CHOSEN_STREAM(stream), arguments...);
}

/* ambiLaunch<kernel>(...) is the same on a GPU. On the CPU it inlines the kernel into the loop over threads.
 * It takes values where it can, since no reference binds to a bit-field or a packed member. */
template <auto kernel, class... A>
typename ambi::Enable<!ambi::convertsAnObject<A...>(kernel)>::Status
ambiLaunch(dim3 grid, dim3 block, size_t sharedBytes, ambiStream_t stream, A... arguments) {
    return ambi::launchConverted<kernel>(kernel, grid, block, sharedBytes, AMBI_CHOSEN_STREAM(stream), arguments...);
}

template <auto kernel, class... A>
typename ambi::Enable<ambi::convertsAnObject<typename ambi::Bare<A>::Type...>(kernel)>::Status
ambiLaunch(dim3 grid, dim3 block, size_t sharedBytes, ambiStream_t stream, A &&...arguments) {
    return ambi::launchConverted<kernel>(kernel, grid, block, sharedBytes, AMBI_CHOSEN_STREAM(stream),
                                         static_cast<A &&>(arguments)...);
}
#endif
