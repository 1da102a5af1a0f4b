/* The calls that -fgpu-default-stream=per-thread makes a program use. Each is the plain call, with the calling
 * thread's stream in place of the null stream. */
#include "calls.h"

#define LIST(...) __VA_ARGS__

static ambiStream_t threads(ambiStream_t stream) { return stream ? stream : ambiStreamPerThread; }

/* For a call that has a parameter `stream`. */
#define IN_STREAM(name, parameters, arguments)                                                                         \
    ambiError_t name parameters;                                                                                       \
    ambiError_t name##_spt parameters {                                                                                \
        stream = threads(stream);                                                                                      \
        return name arguments;                                                                                         \
    }

/* For a call whose form with "Async" takes a stream last. */
#define BOTH_FORMS(name, parameters, arguments)                                                                        \
    IN_STREAM(name##Async, (LIST parameters, ambiStream_t stream), (LIST arguments, stream))                           \
    ambiError_t name##_spt parameters {                                                                                \
        AMBI_TRY(name##Async_spt(LIST arguments, NULL));                                                               \
        return finishCall(ambiStreamSynchronize(ambiStreamPerThread));                                                 \
    }

/* clang-format off */
BOTH_FORMS(hipMemcpy, (void *to, const void *from, size_t bytes, ambiMemcpyKind kind), (to, from, bytes, kind))
BOTH_FORMS(hipMemcpy2D,
           (void *to, size_t toPitch, const void *from, size_t fromPitch, size_t width, size_t height, ambiMemcpyKind kind),
           (to, toPitch, from, fromPitch, width, height, kind))
BOTH_FORMS(hipMemcpy3D, (const ambiMemcpy3DParms *copy), (copy))
BOTH_FORMS(hipMemcpyToSymbol, (const void *symbol, const void *from, size_t bytes, size_t offset, ambiMemcpyKind kind),
           (symbol, from, bytes, offset, kind))
BOTH_FORMS(hipMemcpyFromSymbol, (void *to, const void *symbol, size_t bytes, size_t offset, ambiMemcpyKind kind),
           (to, symbol, bytes, offset, kind))
BOTH_FORMS(hipMemset, (void *to, int value, size_t bytes), (to, value, bytes))
BOTH_FORMS(hipMemset2D, (void *to, size_t pitch, int value, size_t width, size_t height), (to, pitch, value, width, height))
BOTH_FORMS(hipMemset3D, (ambiPitchedPtr to, int value, ambiExtent extent), (to, value, extent))

IN_STREAM(hipLaunchKernel,
          (const void *handle, dim3 grid, dim3 block, void **arguments, size_t sharedBytes, ambiStream_t stream),
          (handle, grid, block, arguments, sharedBytes, stream))
IN_STREAM(hipLaunchCooperativeKernel,
          (const void *handle, dim3 grid, dim3 block, void **arguments, unsigned sharedBytes, ambiStream_t stream),
          (handle, grid, block, arguments, sharedBytes, stream))
IN_STREAM(hipLaunchHostFunc, (ambiStream_t stream, ambiHostFn_t function, void *data), (stream, function, data))
IN_STREAM(hipStreamAddCallback, (ambiStream_t stream, ambiStreamCallback_t callback, void *data, unsigned flags),
          (stream, callback, data, flags))
IN_STREAM(hipStreamQuery, (ambiStream_t stream), (stream))
IN_STREAM(hipStreamSynchronize, (ambiStream_t stream), (stream))
IN_STREAM(hipStreamGetFlags, (ambiStream_t stream, unsigned *flags), (stream, flags))
IN_STREAM(hipStreamGetPriority, (ambiStream_t stream, int *priority), (stream, priority))
IN_STREAM(hipStreamWaitEvent, (ambiStream_t stream, ambiEvent_t event, unsigned flags), (stream, event, flags))
IN_STREAM(hipEventRecord, (ambiEvent_t event, ambiStream_t stream), (event, stream))
IN_STREAM(hipGraphLaunch, (ambiGraphExec_t executable, ambiStream_t stream), (executable, stream))
IN_STREAM(hipStreamBeginCapture, (ambiStream_t stream, ambiStreamCaptureMode mode), (stream, mode))
IN_STREAM(hipStreamEndCapture, (ambiStream_t stream, ambiGraph_t *graph), (stream, graph))
IN_STREAM(hipStreamIsCapturing, (ambiStream_t stream, ambiStreamCaptureStatus *status), (stream, status))
IN_STREAM(hipStreamGetCaptureInfo, (ambiStream_t stream, ambiStreamCaptureStatus *status, unsigned long long *id),
          (stream, status, id))
IN_STREAM(hipStreamGetCaptureInfo_v2,
          (ambiStream_t stream, ambiStreamCaptureStatus *status, unsigned long long *id, ambiGraph_t *graph,
           const ambiGraphNode_t **last, size_t *count),
          (stream, status, id, graph, last, count))
/* clang-format on */
