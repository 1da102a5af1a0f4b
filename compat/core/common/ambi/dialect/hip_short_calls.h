/* HIP's calls that are short forms of others, most of them borrowed from CUDA's driver API. */
#pragma once

typedef void *hipDeviceptr_t;
typedef int hipDevice_t;

static inline ambiError_t hipInit(unsigned flags) {
    int count = 0;
    return flags ? ambiRecordFailure(ambiErrorInvalidValue, __func__) : ambiGetDeviceCount(&count);
}

static inline ambiError_t hipDeviceGet(hipDevice_t *device, int number) {
    int lanes = 0;
    AMBI_TRY(ambiDeviceGetAttribute(device ? &lanes : NULL, ambiDevAttrWarpSize, number));
    *device = number;
    return ambiSuccess;
}

static inline ambiError_t hipDeviceGetName(char *name, int length, hipDevice_t device) {
    ambiDeviceProp properties;
    AMBI_TRY(ambiGetDeviceProperties(name && length > 0 ? &properties : NULL, device));
    snprintf(name, (size_t)length, "%s", properties.name);
    return ambiSuccess;
}

static inline ambiError_t hipDeviceTotalMem(size_t *bytes, hipDevice_t device) {
    ambiDeviceProp properties;
    AMBI_TRY(ambiGetDeviceProperties(bytes ? &properties : NULL, device));
    *bytes = properties.totalGlobalMem;
    return ambiSuccess;
}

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

#define hipMemsetD8 ambiMemset
#define hipMemsetD8Async ambiMemsetAsync

/* Each of the value's bytes fills one column. */
static inline ambiError_t hipMemsetD32Async(void *to, int value, size_t count, ambiStream_t stream AMBI_DEFAULT(0)) {
    for (size_t i = 0; i < sizeof value; i++)
        AMBI_TRY(ambiMemset2DAsync((char *)to + i, sizeof value, ((const unsigned char *)&value)[i], 1, count, stream));
    return ambiSuccess;
}

static inline ambiError_t hipMemsetD32(void *to, int value, size_t count) {
    AMBI_TRY(hipMemsetD32Async(to, value, count, NULL));
    return ambiStreamSynchronize(NULL);
}
