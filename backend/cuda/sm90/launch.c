#include "launch.h"

#include <cudaTypedefs.h>
#include <pthread.h>

_Static_assert(sizeof(ambiTensorMap) == sizeof(CUtensorMap), "ambiTensorMap stands for CUtensorMap");

static PFN_cuTensorMapEncodeTiled_v12000 encodeTiled;

/* Through the runtime, so that libcuda need not be linked. */
static void findEncoder(void) {
#if CUDART_VERSION >= 12050
    cudaGetDriverEntryPointByVersion("cuTensorMapEncodeTiled", (void **)&encodeTiled, 12000, cudaEnableDefault, NULL);
#else
    cudaGetDriverEntryPoint("cuTensorMapEncodeTiled", (void **)&encodeTiled, cudaEnableDefault, NULL);
#endif
}

ambiError_t ambiMapTensor(ambiTensorMap *map, const ambiTensor *tensor) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, findEncoder);
    if (!encodeTiled) return ambiFail(ambiErrorInsufficientDriver, "the driver lacks cuTensorMapEncodeTiled");

    cuuint64_t sizes[AMBI_MAX_TENSOR_RANK], strideBytes[AMBI_MAX_TENSOR_RANK - 1];
    for (int axis = 0; axis < tensor->rank; axis++) {
        sizes[axis] = tensor->sizes[axis];
        if (axis > 0) strideBytes[axis - 1] = tensor->strides[axis - 1] * tensor->elementBytes;
    }
    const cuuint32_t box[AMBI_MAX_TENSOR_RANK] = {tensor->boxRowBytes / tensor->elementBytes, tensor->boxRows, 1, 1};
    const cuuint32_t steps[AMBI_MAX_TENSOR_RANK] = {1, 1, 1, 1};
    const CUtensorMapDataType type = tensor->roundsToTf32        ? CU_TENSOR_MAP_DATA_TYPE_TFLOAT32
                                     : tensor->elementBytes == 4 ? CU_TENSOR_MAP_DATA_TYPE_UINT32
                                     : tensor->elementBytes == 2 ? CU_TENSOR_MAP_DATA_TYPE_UINT16
                                                                 : CU_TENSOR_MAP_DATA_TYPE_UINT8;
    const CUtensorMapSwizzle swizzle = tensor->boxRowBytes == 32   ? CU_TENSOR_MAP_SWIZZLE_32B
                                       : tensor->boxRowBytes == 64 ? CU_TENSOR_MAP_SWIZZLE_64B
                                                                   : CU_TENSOR_MAP_SWIZZLE_128B;
    CUtensorMap encoded; /* CUDA 13 aligns its own type more strictly than the hardware needs */
    const CUresult status = encodeTiled(&encoded, type, tensor->rank, (void *)tensor->values, sizes, strideBytes, box,
                                        steps, CU_TENSOR_MAP_INTERLEAVE_NONE, swizzle,
                                        CU_TENSOR_MAP_L2_PROMOTION_L2_128B, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
    if (status != CUDA_SUCCESS)
        return ambiFail(ambiErrorInvalidValue, "the driver refused a tensor map, with code %d", (int)status);
    __builtin_memcpy(map, &encoded, sizeof *map);
    return ambiSuccess;
}

ambiError_t ambiLaunchEarly(const ambiKernel *kernel, dim3 grid, dim3 block, unsigned clusterBlocks, size_t sharedBytes,
                            ambiStream_t stream, void **arguments) {
    cudaLaunchAttribute attributes[] = {
        {.id = cudaLaunchAttributeProgrammaticStreamSerialization, .val.programmaticStreamSerializationAllowed = 1},
        {.id = cudaLaunchAttributeClusterDimension, .val.clusterDim = {clusterBlocks, 1, 1}},
    };
    const cudaLaunchConfig_t config = {grid, block, sharedBytes, stream, attributes, clusterBlocks ? 2 : 1};
    return ambiRecord(cudaLaunchKernelExC(&config, kernel->entry, arguments), kernel->name);
}
