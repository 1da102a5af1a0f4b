/* Copies to and from arrays, as plain copies. They are inline so that stream 0 means what it does in the caller's file.
 */
#pragma once

#define AMBI_ARRAY_COPIES(suffix, ...)                                                                                 \
    static inline ambiError_t ambiMemcpyToArray##suffix(ambiArray_t to, size_t x, size_t y, const void *from,          \
                                                        size_t bytes, ambiMemcpyKind kind AMBI_STREAM_PARAMETER) {     \
        void *run = NULL;                                                                                              \
        AMBI_TRY(ambiFindRun(&run, to, x, y, bytes));                                                                  \
        return ambiMemcpy##suffix(run, from, bytes, __VA_ARGS__);                                                      \
    }                                                                                                                  \
    static inline ambiError_t ambiMemcpyFromArray##suffix(void *to, ambiArray_const_t from, size_t x, size_t y,        \
                                                          size_t bytes, ambiMemcpyKind kind AMBI_STREAM_PARAMETER) {   \
        void *run = NULL;                                                                                              \
        AMBI_TRY(ambiFindRun(&run, from, x, y, bytes));                                                                \
        return ambiMemcpy##suffix(to, run, bytes, __VA_ARGS__);                                                        \
    }                                                                                                                  \
    static inline ambiError_t ambiMemcpy2DToArray##suffix(ambiArray_t to, size_t x, size_t y, const void *from,        \
                                                          size_t pitch, size_t width, size_t height,                   \
                                                          ambiMemcpyKind kind AMBI_STREAM_PARAMETER) {                 \
        ambiPitchedPtr found;                                                                                          \
        AMBI_TRY(ambiFindRectangle(&found, to, x, y, width, height));                                                  \
        return ambiMemcpy2D##suffix(found.ptr, found.pitch, from, pitch, width, height, __VA_ARGS__);                  \
    }                                                                                                                  \
    static inline ambiError_t ambiMemcpy2DFromArray##suffix(void *to, size_t pitch, ambiArray_const_t from, size_t x,  \
                                                            size_t y, size_t width, size_t height,                     \
                                                            ambiMemcpyKind kind AMBI_STREAM_PARAMETER) {               \
        ambiPitchedPtr found;                                                                                          \
        AMBI_TRY(ambiFindRectangle(&found, from, x, y, width, height));                                                \
        return ambiMemcpy2D##suffix(to, pitch, found.ptr, found.pitch, width, height, __VA_ARGS__);                    \
    }

#define AMBI_STREAM_PARAMETER
AMBI_ARRAY_COPIES(, kind)
#undef AMBI_STREAM_PARAMETER
#define AMBI_STREAM_PARAMETER , ambiStream_t stream AMBI_DEFAULT(0)
AMBI_ARRAY_COPIES(Async, kind, stream)
#undef AMBI_STREAM_PARAMETER
#undef AMBI_ARRAY_COPIES

static inline ambiError_t ambiMemcpy2DArrayToArray(ambiArray_t to, size_t toX, size_t toY, ambiArray_const_t from,
                                                   size_t fromX, size_t fromY, size_t width, size_t height,
                                                   ambiMemcpyKind kind AMBI_DEFAULT(ambiMemcpyDeviceToDevice)) {
    ambiPitchedPtr found;
    AMBI_TRY(ambiFindRectangle(&found, from, fromX, fromY, width, height));
    return ambiMemcpy2DToArray(to, toX, toY, found.ptr, found.pitch, width, height, kind);
}

/* These take the place of the calls of their names in either dialect. */
static inline ambiError_t ambiMemcpy3DWithArrays(const ambiMemcpy3DParms *copy) {
    ambiMemcpy3DParms resolved;
    AMBI_TRY(ambiResolveArrays(&resolved, copy));
    return ambiMemcpy3D(&resolved);
}

static inline ambiError_t ambiMemcpy3DAsyncWithArrays(const ambiMemcpy3DParms *copy,
                                                      ambiStream_t stream AMBI_DEFAULT(0)) {
    ambiMemcpy3DParms resolved;
    AMBI_TRY(ambiResolveArrays(&resolved, copy));
    return ambiMemcpy3DAsync(&resolved, stream);
}

static inline ambiError_t ambiGraphAddMemcpyNodeWithArrays(ambiGraphNode_t *node, ambiGraph_t graph,
                                                           const ambiGraphNode_t *dependencies, size_t count,
                                                           const ambiMemcpy3DParms *copy) {
    ambiMemcpy3DParms resolved;
    AMBI_TRY(ambiResolveArrays(&resolved, copy));
    return ambiGraphAddMemcpyNode(node, graph, dependencies, count, &resolved);
}

static inline ambiError_t ambiGraphMemcpyNodeSetParamsWithArrays(ambiGraphNode_t node, const ambiMemcpy3DParms *copy) {
    ambiMemcpy3DParms resolved;
    AMBI_TRY(ambiResolveArrays(&resolved, copy));
    return ambiGraphMemcpyNodeSetParams(node, &resolved);
}

static inline ambiError_t ambiGraphExecMemcpyNodeSetParamsWithArrays(ambiGraphExec_t executable, ambiGraphNode_t node,
                                                                     const ambiMemcpy3DParms *copy) {
    ambiMemcpy3DParms resolved;
    AMBI_TRY(ambiResolveArrays(&resolved, copy));
    return ambiGraphExecMemcpyNodeSetParams(executable, node, &resolved);
}
