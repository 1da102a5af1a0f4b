/* HIP's calls that are borrowed from CUDA's driver API. */
#pragma once

#include <ambi/dialect/driver.h>

#include <ambi/dialect/generated/driver_hip.h>

typedef void *hipDeviceptr_t;
typedef int hipDevice_t;

/* Neither CUDA's runtime nor ambi's has this attribute, so it is a number that no other has. */
enum { hipDeviceAttributeVirtualMemoryManagementSupported = -1 };

static inline ambiError_t ambiHipAttribute(int *value, int attribute, int device) {
    if (attribute == hipDeviceAttributeVirtualMemoryManagementSupported) return ambiHasVirtualMemory(value, device);
    return ambiDialectGetAttribute(value, (ambiDeviceAttr)attribute, device);
}
#undef hipDeviceGetAttribute
#define hipDeviceGetAttribute ambiHipAttribute

static inline ambiError_t hipMemcpyWithStream(void *to, const void *from, size_t bytes, ambiMemcpyKind kind,
                                              ambiStream_t stream) {
    AMBI_TRY(ambiMemcpyAsync(to, from, bytes, kind, stream));
    return ambiStreamSynchronize(stream);
}

#define AMBI_DIRECTED_COPY(direction, kind)                                                                            \
    static inline ambiError_t hipMemcpy##direction(void *to, const void *from, size_t bytes) {                         \
        return ambiMemcpy(to, from, bytes, kind);                                                                      \
    }                                                                                                                  \
    static inline ambiError_t hipMemcpy##direction##Async(void *to, const void *from, size_t bytes,                    \
                                                          ambiStream_t stream) {                                       \
        return ambiMemcpyAsync(to, from, bytes, kind, stream);                                                         \
    }

AMBI_DIRECTED_COPY(HtoD, ambiMemcpyHostToDevice)
AMBI_DIRECTED_COPY(DtoH, ambiMemcpyDeviceToHost)
AMBI_DIRECTED_COPY(DtoD, ambiMemcpyDeviceToDevice)
#undef AMBI_DIRECTED_COPY

#define AMBI_FILL(name, Element)                                                                                       \
    static inline ambiError_t name(void *to, Element value, size_t count) {                                            \
        return ambiFill(to, (unsigned)value, sizeof value, count);                                                     \
    }                                                                                                                  \
    static inline ambiError_t name##Async(void *to, Element value, size_t count,                                       \
                                          ambiStream_t stream AMBI_DEFAULT(0)) {                                       \
        return ambiFillAsync(to, (unsigned)value, sizeof value, count, stream);                                        \
    }

AMBI_FILL(hipMemsetD16, unsigned short)
AMBI_FILL(hipMemsetD32, int)
#undef AMBI_FILL
