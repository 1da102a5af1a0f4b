/* What an older HIP lacks of the names that ambi maps. The calls answer with an error. */
#pragma once

#define AMBI_ABSENT_CALL(name, ...)                                                                                    \
    static inline hipError_t name(__VA_ARGS__) { return hipErrorNotSupported; }
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(misc-unused-parameters): C11 needs their names */

#if HIP_VERSION < 50300000
#define hipLimitStackSize ((enum hipLimit_t)0) /* its calls answer ambiErrorUnsupportedLimit */

typedef enum hipGraphMemAttributeType {
    hipGraphMemAttrUsedMemCurrent,
    hipGraphMemAttrUsedMemHigh,
    hipGraphMemAttrReservedMemCurrent,
    hipGraphMemAttrReservedMemHigh
} hipGraphMemAttributeType;

AMBI_ABSENT_CALL(hipDeviceGetGraphMemAttribute, int device, hipGraphMemAttributeType attribute, void *bytes)
AMBI_ABSENT_CALL(hipDeviceSetGraphMemAttribute, int device, hipGraphMemAttributeType attribute, void *bytes)
AMBI_ABSENT_CALL(hipDeviceGraphMemTrim, int device)
#endif

#if HIP_VERSION < 50500000
/* No node has these types. */
#define hipGraphNodeTypeMemAlloc ((hipGraphNodeType)14)
#define hipGraphNodeTypeMemFree ((hipGraphNodeType)15)

typedef struct hipMemAllocNodeParams {
    hipMemPoolProps poolProps;
    const hipMemAccessDesc *accessDescs;
    size_t accessDescCount, bytesize;
    void *dptr;
} hipMemAllocNodeParams;

AMBI_ABSENT_CALL(hipGraphAddMemAllocNode, hipGraphNode_t *node, hipGraph_t graph, const hipGraphNode_t *after,
                 size_t count, hipMemAllocNodeParams *parameters)
AMBI_ABSENT_CALL(hipGraphAddMemFreeNode, hipGraphNode_t *node, hipGraph_t graph, const hipGraphNode_t *after,
                 size_t count, void *pointer)
#endif

#if HIP_VERSION < 70100000
#define hipMemLocationTypeHost ((hipMemLocationType)2)
#endif

/* NOLINTEND(misc-unused-parameters) */
#pragma GCC diagnostic pop
#undef AMBI_ABSENT_CALL
