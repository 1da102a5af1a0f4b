/* Calls of NVIDIA's driver. The runtime finds its functions, so that no program needs libcuda to link. The two number
 * their errors alike. */
#pragma once

#include <cuda.h>

#include <ambi/runtime.h>

static inline void *findInDriver(const char *name) {
    void *function = NULL;
#if CUDART_VERSION >= 12050
    enum { FORM_OF_VERSION = 12000 };
    (void)cudaGetDriverEntryPointByVersion(name, &function, FORM_OF_VERSION, cudaEnableLegacyStream, NULL);
#else
    (void)cudaGetDriverEntryPoint(name, &function, cudaEnableLegacyStream, NULL);
#endif
    return function;
}

/* Returns from the caller, with the status of one of the driver's functions. */
#define RETURN_FROM_DRIVER(name, ...)                                                                                  \
    do {                                                                                                               \
        static void *_Atomic found;                                                                                    \
        if (!found) found = findInDriver(#name);                                                                       \
        __typeof__(name) *entry = NULL;                                                                                \
        *(void **)&entry = found;                                                                                      \
        if (!entry) return ambiFail(ambiErrorInsufficientDriver, "%s: no driver has " #name, __func__);                \
        return ambiRecord((ambiError_t)entry(__VA_ARGS__), __func__);                                                  \
    } while (0)
