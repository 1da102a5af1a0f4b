/* Copies and fills. */
#include <string.h>

#include <ambi/cores.h>

#include "calls.h"
#include "machine/allocations.h"
#include "modules.h"

static ambiError_t copyAndWait(void *to, const void *from, size_t bytes, ambiMemcpyKind kind, ambiStream_t stream) {
    AMBI_TRY(ambiMemcpyAsync(to, from, bytes, kind, stream));
    return ambiStreamSynchronize(stream);
}

static ambiError_t placeInSymbol(char **place, const void *symbol, size_t bytes, size_t offset) {
    size_t size = 0;
    AMBI_TRY(findVariable(symbol, place, &size));
    if (offset > size || bytes > size - offset) return ambiErrorInvalidValue;
    *place += offset;
    return ambiSuccess;
}

/* With `waits`, the call is the synchronous one. */
static ambiError_t copyToSymbol(const void *symbol, const void *from, size_t bytes, size_t offset, ambiMemcpyKind kind,
                                ambiStream_t stream, bool waits) {
    char *to = NULL;
    AMBI_TRY(placeInSymbol(&to, symbol, bytes, offset));
    if (kind == ambiMemcpyHostToHost || kind == ambiMemcpyDeviceToHost) return ambiErrorInvalidMemcpyDirection;
    return waits ? ambiMemcpy(to, from, bytes, kind) : ambiMemcpyAsync(to, from, bytes, kind, stream);
}

static ambiError_t copyFromSymbol(void *to, const void *symbol, size_t bytes, size_t offset, ambiMemcpyKind kind,
                                  ambiStream_t stream, bool waits) {
    char *from = NULL;
    AMBI_TRY(placeInSymbol(&from, symbol, bytes, offset));
    if (kind == ambiMemcpyHostToHost || kind == ambiMemcpyHostToDevice) return ambiErrorInvalidMemcpyDirection;
    return waits ? ambiMemcpy(to, from, bytes, kind) : ambiMemcpyAsync(to, from, bytes, kind, stream);
}

typedef struct {
    char *start;
    size_t count, elementBytes;
    uint32_t value;
} Fill;

static void runFill(const void *arguments, size_t item, void *scratch) {
    (void)item, (void)scratch;
    const Fill *fill = arguments;
    for (size_t i = 0; i < fill->count; i++)
        memcpy(fill->start + i * fill->elementBytes, &fill->value, fill->elementBytes);
}

static ambiError_t fillElements(Fill fill, ambiStream_t stream) {
    const Extent extent = findAllocation((uintptr_t)fill.start);
    if (fill.count == 0) return ambiSuccess;
    if (extent.bytes == 0 || fill.count > (extent.start + extent.bytes - (uintptr_t)fill.start) / fill.elementBytes)
        return ambiErrorInvalidValue;
    const ambiCoreWork work = {
        .name = "hipMemset", .run = runFill, .arguments = &fill, .argumentBytes = sizeof fill, .items = 1};
    return ambiRunOnCores(&work, stream);
}

/* AMD's runtime tells a copy's direction from its pointers, whatever the program says. */
static ambiMemcpyKind inferred(ambiMemcpyKind kind) {
    enum { DEVICE_TO_DEVICE_BY_ENGINE = 1024 };
    return kind <= ambiMemcpyDefault || (int)kind == DEVICE_TO_DEVICE_BY_ENGINE ? ambiMemcpyDefault : kind;
}

HIP_CALL(hipMemcpy, (void *to, const void *from, size_t bytes, ambiMemcpyKind kind),
         ambiMemcpy(to, from, bytes, inferred(kind)))
HIP_CALL(hipMemcpyAsync, (void *to, const void *from, size_t bytes, ambiMemcpyKind kind, ambiStream_t stream),
         ambiMemcpyAsync(to, from, bytes, inferred(kind), ownStream(stream)))
HIP_CALL(hipMemcpyWithStream, (void *to, const void *from, size_t bytes, ambiMemcpyKind kind, ambiStream_t stream),
         copyAndWait(to, from, bytes, inferred(kind), ownStream(stream)))
HIP_CALL(hipMemcpy2D,
         (void *to, size_t toPitch, const void *from, size_t fromPitch, size_t width, size_t height,
          ambiMemcpyKind kind),
         ambiMemcpy2D(to, toPitch, from, fromPitch, width, height, inferred(kind)))
HIP_CALL(hipMemcpy2DAsync,
         (void *to, size_t toPitch, const void *from, size_t fromPitch, size_t width, size_t height,
          ambiMemcpyKind kind, ambiStream_t stream),
         ambiMemcpy2DAsync(to, toPitch, from, fromPitch, width, height, inferred(kind), ownStream(stream)))
HIP_CALL(hipMemcpy3D, (const ambiMemcpy3DParms *copy), ambiMemcpy3D(copy))
HIP_CALL(hipMemcpy3DAsync, (const ambiMemcpy3DParms *copy, ambiStream_t stream),
         ambiMemcpy3DAsync(copy, ownStream(stream)))
HIP_CALL(hipMemcpyPeer, (void *to, int toDevice, const void *from, int fromDevice, size_t bytes),
         ambiMemcpyPeer(to, toDevice, from, fromDevice, bytes))
HIP_CALL(hipMemcpyPeerAsync,
         (void *to, int toDevice, const void *from, int fromDevice, size_t bytes, ambiStream_t stream),
         ambiMemcpyPeerAsync(to, toDevice, from, fromDevice, bytes, ownStream(stream)))

#define DIRECTED_COPY(name, kind)                                                                                      \
    HIP_CALL(name, (void *to, const void *from, size_t bytes), ambiMemcpy(to, from, bytes, kind))                      \
    HIP_CALL(name##Async, (void *to, const void *from, size_t bytes, ambiStream_t stream),                             \
             ambiMemcpyAsync(to, from, bytes, kind, ownStream(stream)))
DIRECTED_COPY(hipMemcpyHtoD, ambiMemcpyHostToDevice)
DIRECTED_COPY(hipMemcpyDtoH, ambiMemcpyDeviceToHost)
DIRECTED_COPY(hipMemcpyDtoD, ambiMemcpyDeviceToDevice)

HIP_CALL(hipMemcpyToSymbol, (const void *symbol, const void *from, size_t bytes, size_t offset, ambiMemcpyKind kind),
         copyToSymbol(symbol, from, bytes, offset, kind, NULL, true))
HIP_CALL(hipMemcpyToSymbolAsync,
         (const void *symbol, const void *from, size_t bytes, size_t offset, ambiMemcpyKind kind, ambiStream_t stream),
         copyToSymbol(symbol, from, bytes, offset, kind, ownStream(stream), false))
HIP_CALL(hipMemcpyFromSymbol, (void *to, const void *symbol, size_t bytes, size_t offset, ambiMemcpyKind kind),
         copyFromSymbol(to, symbol, bytes, offset, kind, NULL, true))
HIP_CALL(hipMemcpyFromSymbolAsync,
         (void *to, const void *symbol, size_t bytes, size_t offset, ambiMemcpyKind kind, ambiStream_t stream),
         copyFromSymbol(to, symbol, bytes, offset, kind, ownStream(stream), false))

HIP_CALL(hipMemset, (void *to, int value, size_t bytes), ambiMemset(to, value, bytes))
HIP_CALL(hipMemsetAsync, (void *to, int value, size_t bytes, ambiStream_t stream),
         ambiMemsetAsync(to, value, bytes, ownStream(stream)))
HIP_CALL(hipMemset2D, (void *to, size_t pitch, int value, size_t width, size_t height),
         ambiMemset2D(to, pitch, value, width, height))
HIP_CALL(hipMemset2DAsync, (void *to, size_t pitch, int value, size_t width, size_t height, ambiStream_t stream),
         ambiMemset2DAsync(to, pitch, value, width, height, ownStream(stream)))
HIP_CALL(hipMemset3D, (ambiPitchedPtr to, int value, ambiExtent extent), ambiMemset3D(to, value, extent))
HIP_CALL(hipMemset3DAsync, (ambiPitchedPtr to, int value, ambiExtent extent, ambiStream_t stream),
         ambiMemset3DAsync(to, value, extent, ownStream(stream)))

#define ELEMENT_FILL(name, Element)                                                                                    \
    HIP_CALL(name, (void *to, Element value, size_t count),                                                            \
             fillElements((Fill){to, count, sizeof value, value}, NULL))                                               \
    HIP_CALL(name##Async, (void *to, Element value, size_t count, ambiStream_t stream),                                \
             fillElements((Fill){to, count, sizeof value, value}, ownStream(stream)))
ELEMENT_FILL(hipMemsetD8, uint8_t)
ELEMENT_FILL(hipMemsetD16, uint16_t)
ELEMENT_FILL(hipMemsetD32, uint32_t)
