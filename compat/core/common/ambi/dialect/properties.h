/* The device properties of every CUDA and HIP version in one struct, as the source's dialect sees them. CUDA
 * source sees 32-lane warps and, on other hardware, the compute capability that __CUDA_ARCH__ claims. Where a back
 * end has no such thing, a field is 0. */
#pragma once

#include <ambi/runtime.h>

/* A kernel file that was given an architecture tells it to the program's host files, which see no such option. */
AMBI_BEGIN_C
extern const int ambiProgramCudaArch __attribute__((weak));
#if defined(AMBI_CUDA_ARCH) && defined(AMBI_DIALECT_KERNELS)
const int ambiProgramCudaArch = AMBI_CUDA_ARCH; /* NOLINT(misc-definitions-in-headers): it is weak */
#endif
AMBI_END_C

#ifdef AMBI_CUDA_ARCH
#define AMBI_DEVICE_CUDA_ARCH AMBI_CUDA_ARCH
#else
#define AMBI_CUDA_ARCH 900
#define AMBI_DEVICE_CUDA_ARCH (&ambiProgramCudaArch ? ambiProgramCudaArch : AMBI_CUDA_ARCH)
#endif

typedef struct ambiDeviceFeatures {
    unsigned hasGlobalInt32Atomics : 1, hasGlobalFloatAtomicExch : 1, hasSharedInt32Atomics : 1,
        hasSharedFloatAtomicExch : 1, hasFloatAtomicAdd : 1, hasGlobalInt64Atomics : 1, hasSharedInt64Atomics : 1,
        hasDoubles : 1, hasWarpVote : 1, hasWarpBallot : 1, hasWarpShuffle : 1, hasFunnelShift : 1,
        hasThreadFenceSystem : 1, hasSyncThreadsExt : 1, has3dGrid : 1, hasSurfaceFuncs : 1, hasDynamicParallelism : 1;
} ambiDeviceFeatures;

typedef struct ambiDialectDeviceProp {
    char name[256], gcnArchName[256];
    struct {
        char bytes[16];
    } uuid;
    size_t totalGlobalMem, totalConstMem, sharedMemPerBlock, sharedMemPerBlockOptin, sharedMemPerMultiprocessor,
        maxSharedMemoryPerMultiProcessor, reservedSharedMemPerBlock, memPitch, textureAlignment, texturePitchAlignment,
        surfaceAlignment;
    int warpSize, regsPerBlock, regsPerMultiprocessor, maxThreadsPerBlock, maxThreadsDim[3], maxGridSize[3];
    int multiProcessorCount, maxThreadsPerMultiProcessor, maxBlocksPerMultiProcessor, l2CacheSize,
        persistingL2CacheMaxSize, accessPolicyMaxWindowSize;
    int major, minor, gcnArch, computeMode, pciBusID, pciDeviceID, pciDomainID;
    int clockRate, clockInstructionRate, memoryClockRate, memoryBusWidth, singleToDoublePrecisionPerfRatio;
    int integrated, canMapHostMemory, concurrentKernels, deviceOverlap, asyncEngineCount, unifiedAddressing, ECCEnabled,
        kernelExecTimeoutEnabled, tccDriver, isMultiGpuBoard, multiGpuBoardGroupID, isLargeBar, asicRevision;
    int managedMemory, concurrentManagedAccess, pageableMemoryAccess, pageableMemoryAccessUsesHostPageTables,
        directManagedMemAccessFromHost, hostNativeAtomicSupported, memoryPoolsSupported, streamPrioritiesSupported,
        computePreemptionSupported, cooperativeLaunch, cooperativeMultiDeviceLaunch, globalL1CacheSupported,
        localL1CacheSupported;
    int maxTexture1D, maxTexture1DLinear, maxTexture2D[2], maxTexture3D[3], maxTexture1DLayered[2],
        maxTexture2DLayered[3], maxTexture2DLinear[3], maxTexture2DGather[2], maxTexture3DAlt[3], maxTextureCubemap,
        maxTextureCubemapLayered[2], maxTexture1DMipmap, maxTexture2DMipmap[2];
    int maxSurface1D, maxSurface2D[2], maxSurface3D[3], maxSurface1DLayered[2], maxSurface2DLayered[3],
        maxSurfaceCubemap, maxSurfaceCubemapLayered[2];
    int hostRegisterSupported, hostRegisterReadOnlySupported, canUseHostPointerForRegisteredMem, ipcEventSupported,
        sparseCudaArraySupported, deferredMappingCudaArraySupported, timelineSemaphoreInteropSupported,
        gpuDirectRDMASupported, gpuDirectRDMAWritesOrdering, clusterLaunch, unifiedFunctionPointers;
    unsigned memoryPoolSupportedHandleTypes, gpuDirectRDMAFlushWritesOptions, luidDeviceNodeMask;
    char luid[8];
    ambiDeviceFeatures arch;
} ambiDialectDeviceProp;

static inline int ambiAsDialectSeesIt(ambiDeviceAttr attribute, int value) {
#ifdef AMBI_WARP_LANES
    if (attribute == ambiDevAttrWarpSize) return AMBI_WARP_LANES;
#endif
#ifdef AMBI_POSES_AS_CUDA
    if (attribute == ambiDevAttrComputeCapabilityMajor) return AMBI_DEVICE_CUDA_ARCH / 100;
    if (attribute == ambiDevAttrComputeCapabilityMinor) return AMBI_DEVICE_CUDA_ARCH / 10 % 10;
#endif
    return attribute == ambiDevAttrClockRate && value == 0 ? 1000000 : value; /* the CPU's clock() counts nanoseconds */
}

static inline ambiError_t ambiDialectGetAttribute(int *value, ambiDeviceAttr attribute, int device) {
    AMBI_TRY(ambiDeviceGetAttribute(value, attribute, device));
#ifdef AMBI_POSES_AS_AMD
    /* Such source sizes its tiles for AMD's limit, and its launches opt in by themselves. */
    if (attribute == ambiDevAttrMaxSharedMemoryPerBlock) {
        AMBI_TRY(ambiDeviceGetAttribute(value, ambiDevAttrMaxSharedMemoryPerBlockOptin, device));
        if (*value > AMBI_POSED_SHARED_BYTES) *value = AMBI_POSED_SHARED_BYTES;
    }
#endif
    *value = ambiAsDialectSeesIt(attribute, *value);
    return ambiSuccess;
}

/* 0 for an attribute that this runtime does not know. The thread's last error stays as it was. */
static inline int ambiOptionalAttribute(ambiDeviceAttr attribute, int device) {
    int value = 0;
    const ambiError_t earlier = ambiPeekAtLastError();
    if (ambiDialectGetAttribute(&value, attribute, device) == ambiSuccess) return value;
    (void)ambiGetLastError();
    if (earlier != ambiSuccess) (void)ambiRecordFailure(earlier, "an earlier call");
    return 0;
}

/* ambi's textures take more, but a program that keeps to these, which are NVIDIA's, runs there too. */
static inline void ambiSetTextureLimits(ambiDialectDeviceProp *p) {
    p->texturePitchAlignment = 32;
    p->maxTexture1DLinear = 1 << 27;
    p->maxTexture1D = p->maxTexture2D[0] = 131072;
    p->maxTexture2D[1] = 65536;
    p->maxTexture3D[0] = p->maxTexture3D[1] = p->maxTexture3D[2] = 16384;
    p->maxTexture1DLayered[0] = p->maxTexture2DLayered[0] = p->maxTexture2DLayered[1] = 32768;
    p->maxTexture1DLayered[1] = p->maxTexture2DLayered[2] = 2048;
    p->maxTexture2DLinear[0] = 131072;
    p->maxTexture2DLinear[1] = 65000;
    p->maxTexture2DLinear[2] = 2097120; /* the pitch */
    p->maxTexture2DGather[0] = p->maxTexture2DGather[1] = p->maxSurface1D = 32768;
    p->maxTextureCubemap = p->maxTextureCubemapLayered[0] = p->maxSurfaceCubemap = 32768;
    p->maxTextureCubemapLayered[1] = 2046; /* faces */
    memcpy(p->maxTexture3DAlt, p->maxTexture3D, sizeof p->maxTexture3D);
    memcpy(p->maxSurface2D, p->maxTexture2D, sizeof p->maxSurface2D);
    memcpy(p->maxSurface3D, p->maxTexture3D, sizeof p->maxSurface3D);
    memcpy(p->maxSurface1DLayered, p->maxTexture1DLayered, sizeof p->maxSurface1DLayered);
    memcpy(p->maxSurface2DLayered, p->maxTexture2DLayered, sizeof p->maxSurface2DLayered);
    memcpy(p->maxSurfaceCubemapLayered, p->maxTextureCubemapLayered, sizeof p->maxSurfaceCubemapLayered);
}

static inline ambiError_t ambiDialectGetProperties(ambiDialectDeviceProp *p, int device) {
    ambiDeviceProp own;
    AMBI_TRY(ambiGetDeviceProperties(p ? &own : NULL, device));
    memset(p, 0, sizeof *p);
    memcpy(p->name, own.name, sizeof own.name);
    memcpy(p->gcnArchName, own.arch, sizeof own.arch);
    memcpy(p->maxThreadsDim, own.maxThreadsDim, sizeof own.maxThreadsDim);
    memcpy(p->maxGridSize, own.maxGridSize, sizeof own.maxGridSize);
    memset(&p->arch, 0xff, sizeof p->arch);
    p->arch.hasDynamicParallelism = 0;
    p->totalGlobalMem = own.totalGlobalMem;
    ambiSetTextureLimits(p);
    p->globalL1CacheSupported = p->localL1CacheSupported = 1;
    p->hostRegisterSupported = p->ipcEventSupported = 1;
#define AMBI_FIELD(field, attribute) p->field = ambiOptionalAttribute(ambiDevAttr##attribute, device);
    AMBI_FIELD(totalConstMem, TotalConstantMemory)
    AMBI_FIELD(sharedMemPerBlock, MaxSharedMemoryPerBlock)
    AMBI_FIELD(sharedMemPerBlockOptin, MaxSharedMemoryPerBlockOptin)
    AMBI_FIELD(sharedMemPerMultiprocessor, MaxSharedMemoryPerMultiprocessor)
    AMBI_FIELD(maxSharedMemoryPerMultiProcessor, MaxSharedMemoryPerMultiprocessor)
    AMBI_FIELD(memPitch, MaxPitch)
    AMBI_FIELD(textureAlignment, TextureAlignment)
    AMBI_FIELD(warpSize, WarpSize)
    AMBI_FIELD(regsPerBlock, MaxRegistersPerBlock)
    AMBI_FIELD(regsPerMultiprocessor, MaxRegistersPerMultiprocessor)
    AMBI_FIELD(maxThreadsPerBlock, MaxThreadsPerBlock)
    AMBI_FIELD(multiProcessorCount, MultiProcessorCount)
    AMBI_FIELD(maxThreadsPerMultiProcessor, MaxThreadsPerMultiProcessor)
    AMBI_FIELD(maxBlocksPerMultiProcessor, MaxBlocksPerMultiprocessor)
    AMBI_FIELD(l2CacheSize, L2CacheSize)
    AMBI_FIELD(major, ComputeCapabilityMajor)
    AMBI_FIELD(minor, ComputeCapabilityMinor)
    AMBI_FIELD(computeMode, ComputeMode)
    AMBI_FIELD(pciBusID, PciBusId)
    AMBI_FIELD(pciDeviceID, PciDeviceId)
    AMBI_FIELD(pciDomainID, PciDomainId)
    AMBI_FIELD(clockRate, ClockRate)
    AMBI_FIELD(clockInstructionRate, ClockRate)
    AMBI_FIELD(memoryClockRate, MemoryClockRate)
    AMBI_FIELD(memoryBusWidth, GlobalMemoryBusWidth)
    AMBI_FIELD(singleToDoublePrecisionPerfRatio, SingleToDoublePrecisionPerfRatio)
    AMBI_FIELD(integrated, Integrated)
    AMBI_FIELD(canMapHostMemory, CanMapHostMemory)
    AMBI_FIELD(concurrentKernels, ConcurrentKernels)
    AMBI_FIELD(deviceOverlap, GpuOverlap)
    AMBI_FIELD(asyncEngineCount, AsyncEngineCount)
    AMBI_FIELD(unifiedAddressing, UnifiedAddressing)
    AMBI_FIELD(ECCEnabled, EccEnabled)
    AMBI_FIELD(kernelExecTimeoutEnabled, KernelExecTimeout)
    AMBI_FIELD(isMultiGpuBoard, IsMultiGpuBoard)
    AMBI_FIELD(managedMemory, ManagedMemory)
    AMBI_FIELD(concurrentManagedAccess, ConcurrentManagedAccess)
    AMBI_FIELD(pageableMemoryAccess, PageableMemoryAccess)
    AMBI_FIELD(directManagedMemAccessFromHost, DirectManagedMemAccessFromHost)
    AMBI_FIELD(hostNativeAtomicSupported, HostNativeAtomicSupported)
    AMBI_FIELD(memoryPoolsSupported, MemoryPoolsSupported)
    AMBI_FIELD(memoryPoolSupportedHandleTypes, MemoryPoolSupportedHandleTypes)
    AMBI_FIELD(surfaceAlignment, TextureAlignment)
    AMBI_FIELD(streamPrioritiesSupported, StreamPrioritiesSupported)
    AMBI_FIELD(computePreemptionSupported, ComputePreemptionSupported)
    AMBI_FIELD(cooperativeLaunch, CooperativeLaunch)
#undef AMBI_FIELD
#ifdef AMBI_POSES_AS_AMD
    snprintf(p->gcnArchName, sizeof p->gcnArchName, "%s", AMBI_POSED_ARCH);
    p->major = AMBI_POSED_MAJOR;
    p->minor = AMBI_POSED_MINOR;
#endif
    return ambiSuccess;
}
