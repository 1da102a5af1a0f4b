/* Written by ci/generate from api.def; edit that. */
#pragma once

#define hipError_t AMBI_BACKEND_TYPE(ambiError_t, cudaError_t)
#define hipSuccess ambiSuccess
#define hipErrorInvalidValue ambiErrorInvalidValue
#define hipErrorOutOfMemory ambiErrorMemoryAllocation
#define hipErrorNotInitialized ambiErrorInitializationError
#define hipErrorDeinitialized ambiErrorCudartUnloading
#define hipErrorInvalidConfiguration ambiErrorInvalidConfiguration
#define hipErrorInvalidPitchValue ambiErrorInvalidPitchValue
#define hipErrorInvalidSymbol ambiErrorInvalidSymbol
#define hipErrorInvalidDevicePointer ambiErrorInvalidDevicePointer
#define hipErrorInvalidMemcpyDirection ambiErrorInvalidMemcpyDirection
#define hipErrorInsufficientDriver ambiErrorInsufficientDriver
#define hipErrorMissingConfiguration ambiErrorMissingConfiguration
#define hipErrorInvalidDeviceFunction ambiErrorInvalidDeviceFunction
#define hipErrorNoDevice ambiErrorNoDevice
#define hipErrorInvalidDevice ambiErrorInvalidDevice
#define hipErrorInvalidImage ambiErrorInvalidKernelImage
#define hipErrorInvalidContext ambiErrorDeviceUninitialized
#define hipErrorNoBinaryForGpu ambiErrorNoKernelImageForDevice
#define hipErrorUnsupportedLimit ambiErrorUnsupportedLimit
#define hipErrorPeerAccessUnsupported ambiErrorPeerAccessUnsupported
#define hipErrorInvalidKernelFile ambiErrorInvalidPtx
#define hipErrorFileNotFound ambiErrorFileNotFound
#define hipErrorInvalidHandle ambiErrorInvalidResourceHandle
#define hipErrorIllegalState ambiErrorIllegalState
#define hipErrorNotFound ambiErrorSymbolNotFound
#define hipErrorNotReady ambiErrorNotReady
#define hipErrorIllegalAddress ambiErrorIllegalAddress
#define hipErrorLaunchOutOfResources ambiErrorLaunchOutOfResources
#define hipErrorLaunchTimeOut ambiErrorLaunchTimeout
#define hipErrorPeerAccessAlreadyEnabled ambiErrorPeerAccessAlreadyEnabled
#define hipErrorPeerAccessNotEnabled ambiErrorPeerAccessNotEnabled
#define hipErrorSetOnActiveProcess ambiErrorSetOnActiveProcess
#define hipErrorAssert ambiErrorAssert
#define hipErrorHostMemoryAlreadyRegistered ambiErrorHostMemoryAlreadyRegistered
#define hipErrorHostMemoryNotRegistered ambiErrorHostMemoryNotRegistered
#define hipErrorLaunchFailure ambiErrorLaunchFailure
#define hipErrorCooperativeLaunchTooLarge ambiErrorCooperativeLaunchTooLarge
#define hipErrorNotSupported ambiErrorNotSupported
#define hipErrorStreamCaptureUnsupported ambiErrorStreamCaptureUnsupported
#define hipErrorStreamCaptureInvalidated ambiErrorStreamCaptureInvalidated
#define hipErrorStreamCaptureMerge ambiErrorStreamCaptureMerge
#define hipErrorStreamCaptureUnmatched ambiErrorStreamCaptureUnmatched
#define hipErrorStreamCaptureUnjoined ambiErrorStreamCaptureUnjoined
#define hipErrorStreamCaptureIsolation ambiErrorStreamCaptureIsolation
#define hipErrorStreamCaptureImplicit ambiErrorStreamCaptureImplicit
#define hipErrorCapturedEvent ambiErrorCapturedEvent
#define hipErrorStreamCaptureWrongThread ambiErrorStreamCaptureWrongThread
#define hipErrorGraphExecUpdateFailure ambiErrorGraphExecUpdateFailure
#define hipErrorUnknown ambiErrorUnknown
#define hipGetLastError ambiGetLastError
#define hipPeekAtLastError ambiPeekAtLastError
#define hipGetErrorString ambiGetErrorString
#define hipDeviceProp_t ambiDeviceProp
#define hipDeviceAttribute_t AMBI_BACKEND_TYPE(ambiDeviceAttr, cudaDeviceAttr)
AMBI_BACKEND_TAG(enum, cudaDeviceAttr)
#define hipDeviceAttributeMaxThreadsPerBlock ambiDevAttrMaxThreadsPerBlock
#define hipDeviceAttributeMaxBlockDimX ambiDevAttrMaxBlockDimX
#define hipDeviceAttributeMaxBlockDimY ambiDevAttrMaxBlockDimY
#define hipDeviceAttributeMaxBlockDimZ ambiDevAttrMaxBlockDimZ
#define hipDeviceAttributeMaxGridDimX ambiDevAttrMaxGridDimX
#define hipDeviceAttributeMaxGridDimY ambiDevAttrMaxGridDimY
#define hipDeviceAttributeMaxGridDimZ ambiDevAttrMaxGridDimZ
#define hipDeviceAttributeMaxSharedMemoryPerBlock ambiDevAttrMaxSharedMemoryPerBlock
#define hipDeviceAttributeSharedMemPerBlockOptin ambiDevAttrMaxSharedMemoryPerBlockOptin
#define hipDeviceAttributeMaxSharedMemoryPerMultiprocessor ambiDevAttrMaxSharedMemoryPerMultiprocessor
#define hipDeviceAttributeTotalConstantMemory ambiDevAttrTotalConstantMemory
#define hipDeviceAttributeWarpSize ambiDevAttrWarpSize
#define hipDeviceAttributeMaxRegistersPerBlock ambiDevAttrMaxRegistersPerBlock
#define hipDeviceAttributeClockRate ambiDevAttrClockRate
#define hipDeviceAttributeMemoryClockRate ambiDevAttrMemoryClockRate
#define hipDeviceAttributeMemoryBusWidth ambiDevAttrGlobalMemoryBusWidth
#define hipDeviceAttributeMultiprocessorCount ambiDevAttrMultiProcessorCount
#define hipDeviceAttributeMaxThreadsPerMultiProcessor ambiDevAttrMaxThreadsPerMultiProcessor
#define hipDeviceAttributeL2CacheSize ambiDevAttrL2CacheSize
#define hipDeviceAttributeComputeCapabilityMajor ambiDevAttrComputeCapabilityMajor
#define hipDeviceAttributeComputeCapabilityMinor ambiDevAttrComputeCapabilityMinor
#define hipDeviceAttributeComputeMode ambiDevAttrComputeMode
#define hipDeviceAttributeIntegrated ambiDevAttrIntegrated
#define hipDeviceAttributeCanMapHostMemory ambiDevAttrCanMapHostMemory
#define hipDeviceAttributeConcurrentKernels ambiDevAttrConcurrentKernels
#define hipDeviceAttributeManagedMemory ambiDevAttrManagedMemory
#define hipDeviceAttributeConcurrentManagedAccess ambiDevAttrConcurrentManagedAccess
#define hipDeviceAttributeMemoryPoolsSupported ambiDevAttrMemoryPoolsSupported
#define hipDeviceAttributePciBusId ambiDevAttrPciBusId
#define hipDeviceAttributePciDeviceId ambiDevAttrPciDeviceId
#define hipDeviceAttributeCooperativeLaunch ambiDevAttrCooperativeLaunch
#define hipDeviceAttributeUnifiedAddressing ambiDevAttrUnifiedAddressing
#define hipDeviceAttributeAsyncEngineCount ambiDevAttrAsyncEngineCount
#define hipDeviceAttributeDeviceOverlap ambiDevAttrGpuOverlap
#define hipDeviceAttributeEccEnabled ambiDevAttrEccEnabled
#define hipDeviceAttributeKernelExecTimeout ambiDevAttrKernelExecTimeout
#define hipDeviceAttributeMaxPitch ambiDevAttrMaxPitch
#define hipDeviceAttributeTextureAlignment ambiDevAttrTextureAlignment
#define hipDeviceAttributeMaxRegistersPerMultiprocessor ambiDevAttrMaxRegistersPerMultiprocessor
#define hipDeviceAttributeMaxBlocksPerMultiProcessor ambiDevAttrMaxBlocksPerMultiprocessor
#define hipDeviceAttributePageableMemoryAccess ambiDevAttrPageableMemoryAccess
#define hipDeviceAttributePciDomainID ambiDevAttrPciDomainId
#define hipDeviceAttributeIsMultiGpuBoard ambiDevAttrIsMultiGpuBoard
#define hipDeviceAttributeHostNativeAtomicSupported ambiDevAttrHostNativeAtomicSupported
#define hipDeviceAttributeDirectManagedMemAccessFromHost ambiDevAttrDirectManagedMemAccessFromHost
#define hipDeviceAttributeStreamPrioritiesSupported ambiDevAttrStreamPrioritiesSupported
#define hipDeviceAttributeSingleToDoublePrecisionPerfRatio ambiDevAttrSingleToDoublePrecisionPerfRatio
#define hipDeviceAttributeComputePreemptionSupported ambiDevAttrComputePreemptionSupported
#define hipComputeModeDefault ambiComputeModeDefault
#define hipComputeModeExclusive ambiComputeModeExclusive
#define hipComputeModeProhibited ambiComputeModeProhibited
#define hipComputeModeExclusiveProcess ambiComputeModeExclusiveProcess
#define hipDeviceScheduleAuto ambiDeviceScheduleAuto
#define hipDeviceScheduleSpin ambiDeviceScheduleSpin
#define hipDeviceScheduleYield ambiDeviceScheduleYield
#define hipDeviceScheduleBlockingSync ambiDeviceScheduleBlockingSync
#define hipDeviceMapHost ambiDeviceMapHost
#define hipDeviceLmemResizeToMax ambiDeviceLmemResizeToMax
#define hipLimit_t AMBI_BACKEND_TYPE(ambiLimit, cudaLimit)
AMBI_BACKEND_TAG(enum, cudaLimit)
#define hipLimitStackSize ambiLimitStackSize
#define hipLimitPrintfFifoSize ambiLimitPrintfFifoSize
#define hipLimitMallocHeapSize ambiLimitMallocHeapSize
#define hipGetDeviceCount ambiGetDeviceCount
#define hipGetDeviceProperties ambiGetDeviceProperties
#define hipDeviceGetAttribute ambiDeviceGetAttribute
#define hipDeviceReset ambiDeviceReset
#define hipDeviceSetLimit ambiDeviceSetLimit
#define hipStream_t AMBI_BACKEND_TYPE(ambiStream_t, cudaStream_t)
#define hipEvent_t AMBI_BACKEND_TYPE(ambiEvent_t, cudaEvent_t)
#define hipStreamCallback_t AMBI_BACKEND_TYPE(ambiStreamCallback_t, cudaStreamCallback_t)
#define hipHostFn_t AMBI_BACKEND_TYPE(ambiHostFn_t, cudaHostFn_t)
#define hipStreamDefault ambiStreamDefault
#define hipStreamNonBlocking ambiStreamNonBlocking
#define hipStreamPerThread ambiStreamPerThread
#define hipEventDefault ambiEventDefault
#define hipEventBlockingSync ambiEventBlockingSync
#define hipEventDisableTiming ambiEventDisableTiming
#define hipEventInterprocess ambiEventInterprocess
#define hipLaunchHostFunc ambiLaunchHostFunc
#define hipPitchedPtr AMBI_BACKEND_TYPE(ambiPitchedPtr, cudaPitchedPtr)
AMBI_BACKEND_TAG(struct, cudaPitchedPtr)
#define hipExtent AMBI_BACKEND_TYPE(ambiExtent, cudaExtent)
AMBI_BACKEND_TAG(struct, cudaExtent)
#define hipPos AMBI_BACKEND_TYPE(ambiPos, cudaPos)
AMBI_BACKEND_TAG(struct, cudaPos)
#define hipMemcpy3DParms AMBI_BACKEND_TYPE(ambiMemcpy3DParms, cudaMemcpy3DParms)
AMBI_BACKEND_TAG(struct, cudaMemcpy3DParms)
#define hipPointerAttribute_t ambiPointerAttributes
#define hipMemoryType ambiMemoryType
#define hipHostMallocDefault ambiHostAllocDefault
#define hipHostMallocPortable ambiHostAllocPortable
#define hipHostMallocMapped ambiHostAllocMapped
#define hipHostMallocWriteCombined ambiHostAllocWriteCombined
#define hipHostRegisterDefault ambiHostRegisterDefault
#define hipHostRegisterPortable ambiHostRegisterPortable
#define hipHostRegisterMapped ambiHostRegisterMapped
#define hipMemAttachGlobal ambiMemAttachGlobal
#define hipMemAttachHost ambiMemAttachHost
#define hipMemAttachSingle ambiMemAttachSingle
#define hipCpuDeviceId ambiCpuDeviceId
#define hipMemoryAdvise AMBI_BACKEND_TYPE(ambiMemoryAdvise, cudaMemoryAdvise)
AMBI_BACKEND_TAG(enum, cudaMemoryAdvise)
#define hipMemAdviseSetReadMostly ambiMemAdviseSetReadMostly
#define hipMemAdviseUnsetReadMostly ambiMemAdviseUnsetReadMostly
#define hipMemAdviseSetPreferredLocation ambiMemAdviseSetPreferredLocation
#define hipMemAdviseUnsetPreferredLocation ambiMemAdviseUnsetPreferredLocation
#define hipMemAdviseSetAccessedBy ambiMemAdviseSetAccessedBy
#define hipMemAdviseUnsetAccessedBy ambiMemAdviseUnsetAccessedBy
#define hipMalloc ambiMalloc
#define hipHostMalloc ambiHostAlloc
#define hipFreeAsync ambiFreeAsync
#define hipPointerGetAttributes ambiPointerGetAttributes
#define hipMemPool_t AMBI_BACKEND_TYPE(ambiMemPool_t, cudaMemPool_t)
#define hipMemLocation AMBI_BACKEND_TYPE(ambiMemLocation, cudaMemLocation)
AMBI_BACKEND_TAG(struct, cudaMemLocation)
#define hipMemPoolProps AMBI_BACKEND_TYPE(ambiMemPoolProps, cudaMemPoolProps)
AMBI_BACKEND_TAG(struct, cudaMemPoolProps)
#define hipMemAccessDesc AMBI_BACKEND_TYPE(ambiMemAccessDesc, cudaMemAccessDesc)
AMBI_BACKEND_TAG(struct, cudaMemAccessDesc)
#define hipMemLocationType AMBI_BACKEND_TYPE(ambiMemLocationType, cudaMemLocationType)
AMBI_BACKEND_TAG(enum, cudaMemLocationType)
#define hipMemLocationTypeInvalid ambiMemLocationTypeInvalid
#define hipMemLocationTypeDevice ambiMemLocationTypeDevice
#define hipMemLocationTypeHost ambiMemLocationTypeHost
#define hipMemAllocationType AMBI_BACKEND_TYPE(ambiMemAllocationType, cudaMemAllocationType)
AMBI_BACKEND_TAG(enum, cudaMemAllocationType)
#define hipMemAllocationTypeInvalid ambiMemAllocationTypeInvalid
#define hipMemAllocationTypePinned ambiMemAllocationTypePinned
#define hipMemAllocationHandleType AMBI_BACKEND_TYPE(ambiMemAllocationHandleType, cudaMemAllocationHandleType)
AMBI_BACKEND_TAG(enum, cudaMemAllocationHandleType)
#define hipMemHandleTypeNone ambiMemHandleTypeNone
#define hipMemAccessFlags AMBI_BACKEND_TYPE(ambiMemAccessFlags, cudaMemAccessFlags)
AMBI_BACKEND_TAG(enum, cudaMemAccessFlags)
#define hipMemAccessFlagsProtNone ambiMemAccessFlagsProtNone
#define hipMemAccessFlagsProtRead ambiMemAccessFlagsProtRead
#define hipMemAccessFlagsProtReadWrite ambiMemAccessFlagsProtReadWrite
#define hipMemPoolAttr AMBI_BACKEND_TYPE(ambiMemPoolAttr, cudaMemPoolAttr)
AMBI_BACKEND_TAG(enum, cudaMemPoolAttr)
#define hipMemPoolReuseFollowEventDependencies ambiMemPoolReuseFollowEventDependencies
#define hipMemPoolReuseAllowOpportunistic ambiMemPoolReuseAllowOpportunistic
#define hipMemPoolReuseAllowInternalDependencies ambiMemPoolReuseAllowInternalDependencies
#define hipMemPoolAttrReleaseThreshold ambiMemPoolAttrReleaseThreshold
#define hipMemPoolAttrReservedMemCurrent ambiMemPoolAttrReservedMemCurrent
#define hipMemPoolAttrReservedMemHigh ambiMemPoolAttrReservedMemHigh
#define hipMemPoolAttrUsedMemCurrent ambiMemPoolAttrUsedMemCurrent
#define hipMemPoolAttrUsedMemHigh ambiMemPoolAttrUsedMemHigh
#define hipIpcMemHandle_t AMBI_BACKEND_TYPE(ambiIpcMemHandle_t, cudaIpcMemHandle_t)
#define hipIpcEventHandle_t AMBI_BACKEND_TYPE(ambiIpcEventHandle_t, cudaIpcEventHandle_t)
#define hipIpcMemLazyEnablePeerAccess ambiIpcMemLazyEnablePeerAccess
#define hipMemcpyKind AMBI_BACKEND_TYPE(ambiMemcpyKind, cudaMemcpyKind)
AMBI_BACKEND_TAG(enum, cudaMemcpyKind)
#define hipMemcpyHostToHost ambiMemcpyHostToHost
#define hipMemcpyHostToDevice ambiMemcpyHostToDevice
#define hipMemcpyDeviceToHost ambiMemcpyDeviceToHost
#define hipMemcpyDeviceToDevice ambiMemcpyDeviceToDevice
#define hipMemcpyDefault ambiMemcpyDefault
#define hipFuncAttributes ambiFuncAttributes
#define hipFuncAttribute AMBI_BACKEND_TYPE(ambiFuncAttribute, cudaFuncAttribute)
AMBI_BACKEND_TAG(enum, cudaFuncAttribute)
#define hipFuncAttributeMaxDynamicSharedMemorySize ambiFuncAttributeMaxDynamicSharedMemorySize
#define hipFuncAttributePreferredSharedMemoryCarveout ambiFuncAttributePreferredSharedMemoryCarveout
#define hipFuncCache_t AMBI_BACKEND_TYPE(ambiFuncCache, cudaFuncCache)
AMBI_BACKEND_TAG(enum, cudaFuncCache)
#define hipFuncCachePreferNone ambiFuncCachePreferNone
#define hipFuncCachePreferShared ambiFuncCachePreferShared
#define hipFuncCachePreferL1 ambiFuncCachePreferL1
#define hipFuncCachePreferEqual ambiFuncCachePreferEqual
#define hipFuncGetAttributes ambiFuncGetAttributes
#define hipOccupancyMaxPotentialBlockSize ambiOccupancyMaxPotentialBlockSize
#define hipLaunchKernel ambiLaunchKernel
#define hipLaunchCooperativeKernel ambiLaunchCooperativeKernel
#define hipGraph_t AMBI_BACKEND_TYPE(ambiGraph_t, cudaGraph_t)
#define hipGraphExec_t AMBI_BACKEND_TYPE(ambiGraphExec_t, cudaGraphExec_t)
#define hipGraphNode_t AMBI_BACKEND_TYPE(ambiGraphNode_t, cudaGraphNode_t)
#define hipKernelNodeParams AMBI_BACKEND_TYPE(ambiKernelNodeParams, cudaKernelNodeParams)
AMBI_BACKEND_TAG(struct, cudaKernelNodeParams)
#define hipMemsetParams AMBI_BACKEND_TYPE(ambiMemsetParams, cudaMemsetParams)
AMBI_BACKEND_TAG(struct, cudaMemsetParams)
#define hipHostNodeParams AMBI_BACKEND_TYPE(ambiHostNodeParams, cudaHostNodeParams)
AMBI_BACKEND_TAG(struct, cudaHostNodeParams)
#define hipStreamCaptureMode AMBI_BACKEND_TYPE(ambiStreamCaptureMode, cudaStreamCaptureMode)
AMBI_BACKEND_TAG(enum, cudaStreamCaptureMode)
#define hipStreamCaptureModeGlobal ambiStreamCaptureModeGlobal
#define hipStreamCaptureModeThreadLocal ambiStreamCaptureModeThreadLocal
#define hipStreamCaptureModeRelaxed ambiStreamCaptureModeRelaxed
#define hipStreamCaptureStatus AMBI_BACKEND_TYPE(ambiStreamCaptureStatus, cudaStreamCaptureStatus)
AMBI_BACKEND_TAG(enum, cudaStreamCaptureStatus)
#define hipStreamCaptureStatusNone ambiStreamCaptureStatusNone
#define hipStreamCaptureStatusActive ambiStreamCaptureStatusActive
#define hipStreamCaptureStatusInvalidated ambiStreamCaptureStatusInvalidated
#define hipGraphNodeType AMBI_BACKEND_TYPE(ambiGraphNodeType, cudaGraphNodeType)
AMBI_BACKEND_TAG(enum, cudaGraphNodeType)
#define hipGraphNodeTypeKernel ambiGraphNodeTypeKernel
#define hipGraphNodeTypeMemcpy ambiGraphNodeTypeMemcpy
#define hipGraphNodeTypeMemset ambiGraphNodeTypeMemset
#define hipGraphNodeTypeHost ambiGraphNodeTypeHost
#define hipGraphNodeTypeGraph ambiGraphNodeTypeGraph
#define hipGraphNodeTypeEmpty ambiGraphNodeTypeEmpty
#define hipGraphExecUpdateResult AMBI_BACKEND_TYPE(ambiGraphExecUpdateResult, cudaGraphExecUpdateResult)
AMBI_BACKEND_TAG(enum, cudaGraphExecUpdateResult)
#define hipGraphExecUpdateSuccess ambiGraphExecUpdateSuccess
#define hipGraphExecUpdateError ambiGraphExecUpdateError
#define hipGraphExecUpdateErrorTopologyChanged ambiGraphExecUpdateErrorTopologyChanged
#define hipGraphExecUpdateErrorNodeTypeChanged ambiGraphExecUpdateErrorNodeTypeChanged
#define hipGraphInstantiateFlagAutoFreeOnLaunch ambiGraphInstantiateFlagAutoFreeOnLaunch
#define hipStreamGetCaptureInfo ambiStreamGetCaptureInfo
#define hipGraphExecMemcpyNodeSetParams ambiGraphExecMemcpyNodeSetParams
#define hipGraphExecUpdate ambiGraphExecUpdate
#define hipGraphExecDestroy ambiGraphExecDestroy

static inline const char *hipGetErrorName(ambiError_t status) {
    if (status == ambiSuccess) return "hipSuccess";
    if (status == ambiErrorInvalidValue) return "hipErrorInvalidValue";
    if (status == ambiErrorMemoryAllocation) return "hipErrorOutOfMemory";
    if (status == ambiErrorInitializationError) return "hipErrorNotInitialized";
    if (status == ambiErrorCudartUnloading) return "hipErrorDeinitialized";
    if (status == ambiErrorInvalidConfiguration) return "hipErrorInvalidConfiguration";
    if (status == ambiErrorInvalidPitchValue) return "hipErrorInvalidPitchValue";
    if (status == ambiErrorInvalidSymbol) return "hipErrorInvalidSymbol";
    if (status == ambiErrorInvalidDevicePointer) return "hipErrorInvalidDevicePointer";
    if (status == ambiErrorInvalidMemcpyDirection) return "hipErrorInvalidMemcpyDirection";
    if (status == ambiErrorInsufficientDriver) return "hipErrorInsufficientDriver";
    if (status == ambiErrorMissingConfiguration) return "hipErrorMissingConfiguration";
    if (status == ambiErrorInvalidDeviceFunction) return "hipErrorInvalidDeviceFunction";
    if (status == ambiErrorNoDevice) return "hipErrorNoDevice";
    if (status == ambiErrorInvalidDevice) return "hipErrorInvalidDevice";
    if (status == ambiErrorInvalidKernelImage) return "hipErrorInvalidImage";
    if (status == ambiErrorDeviceUninitialized) return "hipErrorInvalidContext";
    if (status == ambiErrorNoKernelImageForDevice) return "hipErrorNoBinaryForGpu";
    if (status == ambiErrorUnsupportedLimit) return "hipErrorUnsupportedLimit";
    if (status == ambiErrorPeerAccessUnsupported) return "hipErrorPeerAccessUnsupported";
    if (status == ambiErrorInvalidPtx) return "hipErrorInvalidKernelFile";
    if (status == ambiErrorFileNotFound) return "hipErrorFileNotFound";
    if (status == ambiErrorInvalidResourceHandle) return "hipErrorInvalidHandle";
    if (status == ambiErrorIllegalState) return "hipErrorIllegalState";
    if (status == ambiErrorSymbolNotFound) return "hipErrorNotFound";
    if (status == ambiErrorNotReady) return "hipErrorNotReady";
    if (status == ambiErrorIllegalAddress) return "hipErrorIllegalAddress";
    if (status == ambiErrorLaunchOutOfResources) return "hipErrorLaunchOutOfResources";
    if (status == ambiErrorLaunchTimeout) return "hipErrorLaunchTimeOut";
    if (status == ambiErrorPeerAccessAlreadyEnabled) return "hipErrorPeerAccessAlreadyEnabled";
    if (status == ambiErrorPeerAccessNotEnabled) return "hipErrorPeerAccessNotEnabled";
    if (status == ambiErrorSetOnActiveProcess) return "hipErrorSetOnActiveProcess";
    if (status == ambiErrorAssert) return "hipErrorAssert";
    if (status == ambiErrorHostMemoryAlreadyRegistered) return "hipErrorHostMemoryAlreadyRegistered";
    if (status == ambiErrorHostMemoryNotRegistered) return "hipErrorHostMemoryNotRegistered";
    if (status == ambiErrorLaunchFailure) return "hipErrorLaunchFailure";
    if (status == ambiErrorCooperativeLaunchTooLarge) return "hipErrorCooperativeLaunchTooLarge";
    if (status == ambiErrorNotSupported) return "hipErrorNotSupported";
    if (status == ambiErrorStreamCaptureUnsupported) return "hipErrorStreamCaptureUnsupported";
    if (status == ambiErrorStreamCaptureInvalidated) return "hipErrorStreamCaptureInvalidated";
    if (status == ambiErrorStreamCaptureMerge) return "hipErrorStreamCaptureMerge";
    if (status == ambiErrorStreamCaptureUnmatched) return "hipErrorStreamCaptureUnmatched";
    if (status == ambiErrorStreamCaptureUnjoined) return "hipErrorStreamCaptureUnjoined";
    if (status == ambiErrorStreamCaptureIsolation) return "hipErrorStreamCaptureIsolation";
    if (status == ambiErrorStreamCaptureImplicit) return "hipErrorStreamCaptureImplicit";
    if (status == ambiErrorCapturedEvent) return "hipErrorCapturedEvent";
    if (status == ambiErrorStreamCaptureWrongThread) return "hipErrorStreamCaptureWrongThread";
    if (status == ambiErrorGraphExecUpdateFailure) return "hipErrorGraphExecUpdateFailure";
    if (status == ambiErrorUnknown) return "hipErrorUnknown";
    return ambiGetErrorName(status);
}
