/* The host API, for C11 and C++. Names are CUDA's with the prefix ambi, and api.def lists them. On a GPU,
 * handles and error codes are the vendor's, and a plain call is the vendor's call, inlined. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define AMBI_VERSION_MAJOR 0
#define AMBI_VERSION_MINOR 2
#define AMBI_VERSION_PATCH 0

#ifdef __cplusplus
#define AMBI_BEGIN_C extern "C" {
#define AMBI_END_C }
#define AMBI_DEFAULT(value) = value
#else
#define AMBI_BEGIN_C
#define AMBI_END_C
#define AMBI_DEFAULT(value)
#endif

#include <ambi/backend/runtime.h>

AMBI_BEGIN_C

/* These structs are ambi's own, because the vendors' differ from each other and between versions. */
typedef struct ambiDeviceProp {
    char name[256];
    char arch[32]; /* "sm_90", "gfx942" or "cpu" */
    /* What ambiTile uses on it: "mma", "mfma", "wmma_rdna3", "wmma_rdna4" or "none". The CPU models them "all". */
    char matrixInstruction[16];
    size_t totalGlobalMem, totalConstMem;
    size_t sharedMemPerBlock;      /* the most that static arrays may take */
    size_t sharedMemPerBlockOptin; /* the most that static and dynamic shared memory may take together */
    size_t sharedMemPerMultiprocessor;
    int warpSize, regsPerBlock, maxThreadsPerBlock, maxThreadsDim[3], maxGridSize[3];
    int multiProcessorCount, maxThreadsPerMultiProcessor, l2CacheSize;
    int major, minor, computeMode, pciBusID, pciDeviceID;
    int integrated, canMapHostMemory, concurrentKernels, managedMemory;
    int clockRate, memoryClockRate; /* kHz; 0 on the CPU */
    int memoryBusWidth;             /* bits; 0 on the CPU */
    double peakBandwidth;           /* bytes a second; 0 where unknown */
    double peakFlops;               /* FP32 operations a second without matrix units; 0 where unknown */
} ambiDeviceProp;

typedef enum ambiMemoryType {
    ambiMemoryTypeUnregistered,
    ambiMemoryTypeHost,
    ambiMemoryTypeDevice,
    ambiMemoryTypeManaged
} ambiMemoryType;

typedef struct ambiPointerAttributes {
    ambiMemoryType type;
    int device;
    void *devicePointer, *hostPointer;
} ambiPointerAttributes;

typedef struct ambiFuncAttributes {
    size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
    int maxThreadsPerBlock, numRegs, maxDynamicSharedSizeBytes;
    int ptxVersion, binaryVersion; /* ten times the major version, plus the minor */
} ambiFuncAttributes;

typedef struct {
    const char *backend;  /* "cuda", "hip" or "cpu" */
    const char *platform; /* "NVIDIA", "AMD" or "CPU" */
    const char *toolkit;  /* such as "CUDA 13.0" */
    const char *archs;    /* what the library's kernels were compiled for, separated by spaces */
} ambiBuildInfo;

const ambiBuildInfo *ambiGetBuildInfo(void);

const char *ambiGetErrorName(ambiError_t status);
const char *ambiGetErrorString(ambiError_t status);
/* The call and the cause of this thread's latest failure, or "". Valid until the thread's next failure. */
const char *ambiGetErrorDetail(void);

/* Keeps a vendor call's failure as this thread's last error, and returns it. */
ambiError_t ambiRecordFailure(ambiError_t status, const char *call);
static inline ambiError_t ambiRecord(ambiError_t status, const char *call) {
    return status == ambiSuccess ? status : ambiRecordFailure(status, call);
}

/* For libraries built on ambi: makes status this thread's last error, with a message, and returns it. */
ambiError_t ambiFail(ambiError_t status, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* For libraries built on ambi: as ambiMallocAsync, from a pool that keeps its memory between calls, so that a
 * short-lived buffer costs no system call. Release it with ambiFreeAsync. */
ambiError_t ambiMallocWorkspace(void **pointer, size_t bytes, ambiStream_t stream);

#include <ambi/backend/generated/calls.h>
#include <ambi/portable/default_stream.h>

static inline dim3 ambiDim3(unsigned x, unsigned y, unsigned z) {
    const dim3 size = {x, y, z};
    return size;
}

static inline ambiExtent make_ambiExtent(size_t widthBytes, size_t height, size_t depth) {
    const ambiExtent extent = {widthBytes, height, depth};
    return extent;
}

static inline ambiPos make_ambiPos(size_t xBytes, size_t y, size_t z) {
    const ambiPos position = {xBytes, y, z};
    return position;
}

static inline ambiPitchedPtr make_ambiPitchedPtr(void *pointer, size_t pitch, size_t width, size_t height) {
    const ambiPitchedPtr pitched = {pointer, pitch, width, height};
    return pitched;
}

/* Returns from the calling function if a call fails. */
#define AMBI_TRY(...)                                                                                                  \
    do {                                                                                                               \
        const ambiError_t ambiTried = (__VA_ARGS__);                                                                   \
        if (ambiTried != ambiSuccess) return ambiTried;                                                                \
    } while (0)

/* For programs that want to stop at the first failure. The library itself never exits. */
#define AMBI_CHECK(...) ambiExitOnFailure((__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)

static inline void ambiExitOnFailure(ambiError_t status, const char *call, const char *file, int line) {
    if (status == ambiSuccess) return;
    const char *detail = status == ambiErrorNotReady ? "" : ambiGetErrorDetail();
    fprintf(stderr, "%s:%d: %s failed with %s\n    %s\n", file, line, call, ambiGetErrorName(status),
            *detail ? detail : ambiGetErrorString(status));
    exit(EXIT_FAILURE);
}

AMBI_END_C

#ifdef __cplusplus
#include <ambi/typed.h>
#endif
