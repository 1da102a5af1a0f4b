/* The CPU back end's types. Any C++ file may hold kernels. */
#pragma once

#include <ambi/backend/generated/names.h>
#include <ambi/portable/vector_types.h>

#define AMBI_BACKEND_CPU 1
#define AMBI_BACKEND_LEGACY_STREAM ((ambiStream_t)0)

#ifdef __cplusplus
#define AMBI_COMPILING_KERNELS 1
#else
#define AMBI_COMPILING_KERNELS 0
#endif

typedef struct dim3 {
    unsigned x, y, z;
#ifdef __cplusplus
    constexpr dim3(unsigned width = 1, unsigned height = 1, unsigned depth = 1) : x(width), y(height), z(depth) {}
    constexpr dim3(uint3 size) : x(size.x), y(size.y), z(size.z) {}
    constexpr operator uint3() const { return {x, y, z}; }
#endif
} dim3;

typedef struct ambiCpuStream *ambiStream_t;
typedef struct ambiCpuEvent *ambiEvent_t;
typedef struct ambiCpuMemPool *ambiMemPool_t;
typedef struct ambiCpuGraph *ambiGraph_t;
typedef struct ambiCpuGraphExec *ambiGraphExec_t;
typedef struct ambiCpuGraphNode *ambiGraphNode_t;
typedef void (*ambiStreamCallback_t)(ambiStream_t stream, ambiError_t status, void *data);
typedef void (*ambiHostFn_t)(void *data);

typedef struct ambiExtent {
    size_t width, height, depth;
} ambiExtent;

typedef struct ambiPos {
    size_t x, y, z;
} ambiPos;

typedef struct ambiPitchedPtr {
    void *ptr;
    size_t pitch, xsize, ysize;
} ambiPitchedPtr;

typedef struct ambiMemcpy3DParms {
    struct ambiCpuArray *srcArray; /* NULL: texture arrays are not supported */
    ambiPos srcPos;
    ambiPitchedPtr srcPtr;
    struct ambiCpuArray *dstArray;
    ambiPos dstPos;
    ambiPitchedPtr dstPtr;
    ambiExtent extent;
    ambiMemcpyKind kind;
} ambiMemcpy3DParms;

typedef struct ambiMemLocation {
    ambiMemLocationType type;
    int id;
} ambiMemLocation;

typedef struct ambiMemPoolProps {
    ambiMemAllocationType allocType;
    ambiMemAllocationHandleType handleTypes;
    ambiMemLocation location;
    void *win32SecurityAttributes;
    size_t maxSize; /* 0 for no limit */
} ambiMemPoolProps;

typedef struct ambiMemAccessDesc {
    ambiMemLocation location;
    ambiMemAccessFlags flags;
} ambiMemAccessDesc;

typedef struct ambiMemAllocNodeParams {
    ambiMemPoolProps poolProps;
    const ambiMemAccessDesc *accessDescs;
    size_t accessDescCount, bytesize;
    void *dptr; /* the result */
} ambiMemAllocNodeParams;

typedef struct ambiMemPoolPtrExportData {
    unsigned char reserved[64];
} ambiMemPoolPtrExportData;

typedef struct ambiIpcMemHandle_t {
    char reserved[64];
} ambiIpcMemHandle_t;

typedef struct ambiIpcEventHandle_t {
    char reserved[64];
} ambiIpcEventHandle_t;

typedef struct ambiKernelNodeParams {
    void *func;
    dim3 gridDim, blockDim;
    unsigned sharedMemBytes;
    void **kernelParams, **extra;
} ambiKernelNodeParams;

typedef struct ambiMemsetParams {
    void *dst;
    size_t pitch;
    unsigned value, elementSize;
    size_t width, height; /* in elements */
} ambiMemsetParams;

typedef struct ambiHostNodeParams {
    ambiHostFn_t fn;
    void *userData;
} ambiHostNodeParams;

typedef struct {
    /* Runs the current block's threads in order from threadIdx, until all have returned or one has a fiber. */
    void (*runThreads)(const void *arguments);
    size_t argumentBytes;
    int waveSize;
    int cooperative; /* all blocks run at once */
    int checked;     /* it was compiled for the checker */
    int rewritten;   /* by ambicc */
} ambiBackendKernel;

AMBI_BEGIN_C

ambiStream_t ambiCpuStreamOfThread(void);

/* Makes pages that the caller has mapped count as a device's memory, until they are removed. That waits for all work.
 */
ambiError_t ambiCpuAddMapping(void *start, size_t bytes, int device);
void ambiCpuRemoveMapping(void *start);

/* The wave size that the device reports, where a program has chosen one with ambicc --wave. */
extern const int ambiCpuProgramWaveSize __attribute__((weak));
#ifdef AMBI_CPU_PROGRAM_WAVE_SIZE
const int ambiCpuProgramWaveSize = AMBI_CPU_PROGRAM_WAVE_SIZE; /* NOLINT(misc-definitions-in-headers): it is weak */
#endif

AMBI_END_C
