/* Launching on a GPU: the vendor's runtime finds the kernel by its address. */
#pragma once

#define AMBI_BACKEND_KERNEL(Arguments, ...)                                                                            \
    { 0 }

namespace ambi {

template <class... P>
ambiError_t launchByAddress(void (*kernel)(P...), dim3 grid, dim3 block, size_t sharedBytes, ambiStream_t stream,
                            P &...arguments) {
    const ambiKernel described = {"kernel", (const void *)kernel, AMBI_MAX_BLOCK_THREADS, {0}};
    void *pointers[] = {(void *)&arguments..., nullptr};
    return ambiLaunchDescribed(&described, grid, block, sharedBytes, stream, pointers);
}

template <auto kernel, class... P>
ambiError_t launchKnown(dim3 grid, dim3 block, size_t sharedBytes, ambiStream_t stream, P &...arguments) {
    return launchByAddress<P...>(kernel, grid, block, sharedBytes, stream, arguments...);
}

} // namespace ambi
