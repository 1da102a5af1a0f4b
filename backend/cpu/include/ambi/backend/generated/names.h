/* Written by ci/generate from api.def; edit that. */
#pragma once

typedef enum ambiError_t {
    ambiSuccess = 0,
    ambiErrorInvalidValue = 1,
    ambiErrorMemoryAllocation = 2,
    ambiErrorInitializationError = 3,
    ambiErrorCudartUnloading = 4,
    ambiErrorInvalidConfiguration = 9,
    ambiErrorInvalidPitchValue = 12,
    ambiErrorInvalidSymbol = 13,
    ambiErrorInvalidDevicePointer = 17,
    ambiErrorInvalidMemcpyDirection = 21,
    ambiErrorInsufficientDriver = 35,
    ambiErrorMissingConfiguration = 52,
    ambiErrorInvalidDeviceFunction = 98,
    ambiErrorNoDevice = 100,
    ambiErrorInvalidDevice = 101,
    ambiErrorInvalidKernelImage = 200,
    ambiErrorDeviceUninitialized = 201,
    ambiErrorNoKernelImageForDevice = 209,
    ambiErrorUnsupportedLimit = 215,
    ambiErrorPeerAccessUnsupported = 217,
    ambiErrorInvalidPtx = 218,
    ambiErrorFileNotFound = 301,
    ambiErrorInvalidResourceHandle = 400,
    ambiErrorIllegalState = 401,
    ambiErrorSymbolNotFound = 500,
    ambiErrorNotReady = 600,
    ambiErrorIllegalAddress = 700,
    ambiErrorLaunchOutOfResources = 701,
    ambiErrorLaunchTimeout = 702,
    ambiErrorPeerAccessAlreadyEnabled = 704,
    ambiErrorPeerAccessNotEnabled = 705,
    ambiErrorSetOnActiveProcess = 708,
    ambiErrorAssert = 710,
    ambiErrorHostMemoryAlreadyRegistered = 712,
    ambiErrorHostMemoryNotRegistered = 713,
    ambiErrorLaunchFailure = 719,
    ambiErrorCooperativeLaunchTooLarge = 720,
    ambiErrorNotSupported = 801,
    ambiErrorStreamCaptureUnsupported = 900,
    ambiErrorStreamCaptureInvalidated = 901,
    ambiErrorStreamCaptureMerge = 902,
    ambiErrorStreamCaptureUnmatched = 903,
    ambiErrorStreamCaptureUnjoined = 904,
    ambiErrorStreamCaptureIsolation = 905,
    ambiErrorStreamCaptureImplicit = 906,
    ambiErrorCapturedEvent = 907,
    ambiErrorStreamCaptureWrongThread = 908,
    ambiErrorGraphExecUpdateFailure = 910,
    ambiErrorUnknown = 999,
} ambiError_t;
typedef enum ambiDeviceAttr {
    ambiDevAttrMaxThreadsPerBlock = 1,
    ambiDevAttrMaxBlockDimX = 2,
    ambiDevAttrMaxBlockDimY = 3,
    ambiDevAttrMaxBlockDimZ = 4,
    ambiDevAttrMaxGridDimX = 5,
    ambiDevAttrMaxGridDimY = 6,
    ambiDevAttrMaxGridDimZ = 7,
    ambiDevAttrMaxSharedMemoryPerBlock = 8,
    ambiDevAttrMaxSharedMemoryPerBlockOptin = 9,
    ambiDevAttrMaxSharedMemoryPerMultiprocessor = 10,
    ambiDevAttrTotalConstantMemory = 11,
    ambiDevAttrWarpSize = 12,
    ambiDevAttrMaxRegistersPerBlock = 13,
    ambiDevAttrClockRate = 14,
    ambiDevAttrMemoryClockRate = 15,
    ambiDevAttrGlobalMemoryBusWidth = 16,
    ambiDevAttrMultiProcessorCount = 17,
    ambiDevAttrMaxThreadsPerMultiProcessor = 18,
    ambiDevAttrL2CacheSize = 19,
    ambiDevAttrComputeCapabilityMajor = 20,
    ambiDevAttrComputeCapabilityMinor = 21,
    ambiDevAttrComputeMode = 22,
    ambiDevAttrIntegrated = 23,
    ambiDevAttrCanMapHostMemory = 24,
    ambiDevAttrConcurrentKernels = 25,
    ambiDevAttrManagedMemory = 26,
    ambiDevAttrConcurrentManagedAccess = 27,
    ambiDevAttrMemoryPoolsSupported = 28,
    ambiDevAttrPciBusId = 29,
    ambiDevAttrPciDeviceId = 30,
    ambiDevAttrCooperativeLaunch = 31,
    ambiDevAttrUnifiedAddressing = 32,
    ambiDevAttrAsyncEngineCount = 33,
    ambiDevAttrGpuOverlap = 34,
    ambiDevAttrEccEnabled = 35,
    ambiDevAttrKernelExecTimeout = 36,
    ambiDevAttrMaxPitch = 37,
    ambiDevAttrTextureAlignment = 38,
    ambiDevAttrMaxRegistersPerMultiprocessor = 39,
    ambiDevAttrMaxBlocksPerMultiprocessor = 40,
    ambiDevAttrPageableMemoryAccess = 41,
    ambiDevAttrPciDomainId = 42,
    ambiDevAttrIsMultiGpuBoard = 43,
    ambiDevAttrHostNativeAtomicSupported = 44,
    ambiDevAttrDirectManagedMemAccessFromHost = 45,
    ambiDevAttrStreamPrioritiesSupported = 46,
    ambiDevAttrSingleToDoublePrecisionPerfRatio = 47,
    ambiDevAttrComputePreemptionSupported = 48,
    ambiDevAttrMemoryPoolSupportedHandleTypes = 49,
} ambiDeviceAttr;
#define ambiComputeModeDefault (0)
#define ambiComputeModeExclusive (1)
#define ambiComputeModeProhibited (2)
#define ambiComputeModeExclusiveProcess (3)
#define ambiDeviceScheduleAuto (0u)
#define ambiDeviceScheduleSpin (1u)
#define ambiDeviceScheduleYield (2u)
#define ambiDeviceScheduleBlockingSync (4u)
#define ambiDeviceMapHost (8u)
#define ambiDeviceLmemResizeToMax (16u)
typedef enum ambiLimit {
    ambiLimitStackSize = 0,
    ambiLimitPrintfFifoSize = 1,
    ambiLimitMallocHeapSize = 2,
} ambiLimit;
#define ambiStreamDefault (0u)
#define ambiStreamNonBlocking (1u)
#define ambiStreamPerThread (ambiCpuStreamOfThread())
#define ambiEventDefault (0u)
#define ambiEventBlockingSync (1u)
#define ambiEventDisableTiming (2u)
#define ambiEventInterprocess (4u)
#define ambiHostAllocDefault (0u)
#define ambiHostAllocPortable (1u)
#define ambiHostAllocMapped (2u)
#define ambiHostAllocWriteCombined (4u)
#define ambiHostRegisterDefault (0u)
#define ambiHostRegisterPortable (1u)
#define ambiHostRegisterMapped (2u)
#define ambiMemAttachGlobal (1u)
#define ambiMemAttachHost (2u)
#define ambiMemAttachSingle (4u)
#define ambiCpuDeviceId (-1)
typedef enum ambiMemoryAdvise {
    ambiMemAdviseSetReadMostly = 1,
    ambiMemAdviseUnsetReadMostly = 2,
    ambiMemAdviseSetPreferredLocation = 3,
    ambiMemAdviseUnsetPreferredLocation = 4,
    ambiMemAdviseSetAccessedBy = 5,
    ambiMemAdviseUnsetAccessedBy = 6,
} ambiMemoryAdvise;
typedef enum ambiMemLocationType {
    ambiMemLocationTypeInvalid = 0,
    ambiMemLocationTypeDevice = 1,
    ambiMemLocationTypeHost = 2,
} ambiMemLocationType;
typedef enum ambiMemAllocationType {
    ambiMemAllocationTypeInvalid = 0,
    ambiMemAllocationTypePinned = 1,
} ambiMemAllocationType;
typedef enum ambiMemAllocationHandleType {
    ambiMemHandleTypeNone = 0,
    ambiMemHandleTypePosixFileDescriptor = 1,
    ambiMemHandleTypeWin32 = 2,
} ambiMemAllocationHandleType;
typedef enum ambiMemAccessFlags {
    ambiMemAccessFlagsProtNone = 0,
    ambiMemAccessFlagsProtRead = 1,
    ambiMemAccessFlagsProtReadWrite = 3,
} ambiMemAccessFlags;
typedef enum ambiMemPoolAttr {
    ambiMemPoolReuseFollowEventDependencies = 1,
    ambiMemPoolReuseAllowOpportunistic = 2,
    ambiMemPoolReuseAllowInternalDependencies = 3,
    ambiMemPoolAttrReleaseThreshold = 4,
    ambiMemPoolAttrReservedMemCurrent = 5,
    ambiMemPoolAttrReservedMemHigh = 6,
    ambiMemPoolAttrUsedMemCurrent = 7,
    ambiMemPoolAttrUsedMemHigh = 8,
} ambiMemPoolAttr;
#define ambiIpcMemLazyEnablePeerAccess (1u)
typedef enum ambiMemcpyKind {
    ambiMemcpyHostToHost = 0,
    ambiMemcpyHostToDevice = 1,
    ambiMemcpyDeviceToHost = 2,
    ambiMemcpyDeviceToDevice = 3,
    ambiMemcpyDefault = 4,
} ambiMemcpyKind;
typedef enum ambiFuncAttribute {
    ambiFuncAttributeMaxDynamicSharedMemorySize = 8,
    ambiFuncAttributePreferredSharedMemoryCarveout = 9,
} ambiFuncAttribute;
typedef enum ambiFuncCache {
    ambiFuncCachePreferNone = 0,
    ambiFuncCachePreferShared = 1,
    ambiFuncCachePreferL1 = 2,
    ambiFuncCachePreferEqual = 3,
} ambiFuncCache;
typedef enum ambiStreamCaptureMode {
    ambiStreamCaptureModeGlobal = 0,
    ambiStreamCaptureModeThreadLocal = 1,
    ambiStreamCaptureModeRelaxed = 2,
} ambiStreamCaptureMode;
typedef enum ambiStreamCaptureStatus {
    ambiStreamCaptureStatusNone = 0,
    ambiStreamCaptureStatusActive = 1,
    ambiStreamCaptureStatusInvalidated = 2,
} ambiStreamCaptureStatus;
typedef enum ambiGraphNodeType {
    ambiGraphNodeTypeKernel = 0,
    ambiGraphNodeTypeMemcpy = 1,
    ambiGraphNodeTypeMemset = 2,
    ambiGraphNodeTypeHost = 3,
    ambiGraphNodeTypeGraph = 4,
    ambiGraphNodeTypeEmpty = 5,
    ambiGraphNodeTypeMemAlloc = 10,
    ambiGraphNodeTypeMemFree = 11,
} ambiGraphNodeType;
typedef enum ambiGraphExecUpdateResult {
    ambiGraphExecUpdateSuccess = 0,
    ambiGraphExecUpdateError = 1,
    ambiGraphExecUpdateErrorTopologyChanged = 2,
    ambiGraphExecUpdateErrorNodeTypeChanged = 3,
} ambiGraphExecUpdateResult;
#define ambiGraphInstantiateFlagAutoFreeOnLaunch (1u)
typedef enum ambiGraphMemAttributeType {
    ambiGraphMemAttrUsedMemCurrent = 0,
    ambiGraphMemAttrUsedMemHigh = 1,
    ambiGraphMemAttrReservedMemCurrent = 2,
    ambiGraphMemAttrReservedMemHigh = 3,
} ambiGraphMemAttributeType;
