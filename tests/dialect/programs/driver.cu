/* CUDA's driver API, beside the runtime. On NVIDIA it is CUDA's own. */
#include <cuda.h>
#include <cuda_runtime.h>
#include <string.h>

#include "check.h"

__global__ void count(unsigned *values) { values[threadIdx.x] += threadIdx.x; }

static int attribute(CUdevice_attribute which) {
    int value = -7;
    CHECK(cuDeviceGetAttribute(&value, which, 0));
    return value;
}

static void askDevice() {
    cudaDeviceProp properties;
    CHECK(cudaGetDeviceProperties(&properties, 0));
    CUdevice device = -1;
    char name[sizeof properties.name];
    size_t bytes = 0;
    CHECK(cuDeviceGet(&device, 0));
    CHECK(cuDeviceGetName(name, sizeof name, device));
    CHECK(cuDeviceTotalMem(&bytes, device));
    CHECK(strcmp(name, properties.name));
    EXPECT(bytes, properties.totalGlobalMem);
    EXPECT(attribute(CU_DEVICE_ATTRIBUTE_WARP_SIZE), 32);
    EXPECT(attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR), properties.major);
    EXPECT(attribute(CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_HEIGHT), properties.maxTexture2D[1]);
    EXPECT(attribute(CU_DEVICE_ATTRIBUTE_HANDLE_TYPE_WIN32_HANDLE_SUPPORTED), 0);

    const char *text = nullptr;
    EXPECT(cuDeviceGet(&device, 1000), CUDA_ERROR_INVALID_DEVICE);
    CHECK(cudaGetLastError()); /* which the driver's errors do not reach */
    CHECK(cuGetErrorName(CUDA_ERROR_INVALID_DEVICE, &text));
    CHECK(strcmp(text, "CUDA_ERROR_INVALID_DEVICE"));
}

static void stackContexts() {
    CUcontext primary = nullptr, own = nullptr, current = nullptr;
    unsigned flags = 0;
    CHECK(cuDevicePrimaryCtxRetain(&primary, 0));
    CHECK(cuCtxSetCurrent(primary));
#if CUDA_VERSION >= 13000
    CHECK(cuCtxCreate(&own, nullptr, CU_CTX_SCHED_YIELD, 0));
#else
    CHECK(cuCtxCreate(&own, CU_CTX_SCHED_YIELD, 0));
#endif
    CHECK(cuCtxGetFlags(&flags));
    EXPECT(flags & CU_CTX_SCHED_YIELD, CU_CTX_SCHED_YIELD);
    CHECK(cuCtxPopCurrent(&current));
    EXPECT(current == own && own != primary, true);
    CHECK(cuCtxPushCurrent(own));
    CHECK(cuCtxDestroy(own));
    CHECK(cuCtxGetCurrent(&current));
    EXPECT(current == primary, true);
    CHECK(cuCtxPopCurrent(nullptr));
    EXPECT(cuCtxPopCurrent(nullptr), CUDA_ERROR_INVALID_CONTEXT);
    CHECK(cuCtxSetCurrent(primary));
}

static void moveMemory() {
    enum { COUNT = 37 };
    unsigned host[COUNT + 1] = {}, type = 0;
    CUdeviceptr values = 0;
    CUstream stream;
    CUevent done;
    EXPECT(cuMemAlloc(&values, 0), CUDA_ERROR_INVALID_VALUE);
    CHECK(cuMemAlloc(&values, sizeof host));
    CHECK(cuPointerGetAttribute(&type, CU_POINTER_ATTRIBUTE_MEMORY_TYPE, values));
    EXPECT(type, CU_MEMORYTYPE_DEVICE);
    CHECK(cuStreamCreate(&stream, CU_STREAM_DEFAULT));
    CHECK(cuEventCreate(&done, CU_EVENT_DISABLE_TIMING));
    CHECK(cuMemcpyHtoD(values, host, sizeof host));
    CHECK(cuMemsetD32Async(values, 0x01020300, COUNT, stream));
    CHECK(cuMemsetD16Async(values + 2, 0xabcd, 1, stream));
    count<<<1, COUNT, 0, stream>>>((unsigned *)values);
    CHECK(cuEventRecord(done, stream));
    CHECK(cuEventSynchronize(done));
    CHECK(cuMemcpyDtoH(host, values, sizeof host));
    EXPECT(host[0], 0xabcd0300);
    for (int i = 1; i < COUNT; i++) EXPECT(host[i], 0x01020300 + i);
    EXPECT(host[COUNT], 0);

    CUDA_MEMCPY2D column = {}; /* the second of rows of four, from the second row */
    column.srcMemoryType = CU_MEMORYTYPE_DEVICE, column.srcDevice = values, column.srcPitch = 4 * sizeof *host;
    column.srcXInBytes = sizeof *host, column.srcY = 1;
    column.dstMemoryType = CU_MEMORYTYPE_HOST, column.dstHost = host, column.dstPitch = sizeof *host;
    column.WidthInBytes = sizeof *host, column.Height = 2;
    CHECK(cuMemcpy2DUnaligned(&column));
    EXPECT(host[0] % 256 * 100 + host[1] % 256, 509);
    CHECK(cudaHostRegister(host, sizeof host, cudaHostRegisterPortable | cudaHostRegisterReadOnly));
    CHECK(cuMemHostUnregister(host));
    CHECK(cuEventDestroy(done));
    CHECK(cuStreamDestroy(stream));
    CHECK(cuMemFree(values));
}

/* A range grows by a second piece, as a pool does, and its third piece shows the first again. */
static void mapMemory() {
    CUmemAllocationProp properties = {};
    properties.type = CU_MEM_ALLOCATION_TYPE_PINNED;
    properties.location.type = CU_MEM_LOCATION_TYPE_DEVICE;
    CUmemAccessDesc access = {};
    access.location = properties.location, access.flags = CU_MEM_ACCESS_FLAGS_PROT_READWRITE;
    const size_t reserved = (size_t)32 << 30;
    size_t piece = 0;
    CUdeviceptr start = 0;
    CUmemGenericAllocationHandle memory[2];
    CHECK(cuMemGetAllocationGranularity(&piece, &properties, CU_MEM_ALLOC_GRANULARITY_RECOMMENDED));
    CHECK(cuMemAddressReserve(&start, reserved, 0, 0, 0));
    EXPECT(cuMemCreate(&memory[0], piece + 1, &properties, 0), CUDA_ERROR_INVALID_VALUE);
    for (auto &handle : memory) CHECK(cuMemCreate(&handle, piece, &properties, 0));
    for (int i = 0; i < 3; i++) CHECK(cuMemMap(start + i * piece, piece, 0, memory[i % 2], 0));
    EXPECT(cuMemMap(start, piece, 0, memory[1], 0), CUDA_ERROR_INVALID_VALUE);
    for (auto handle : memory) CHECK(cuMemRelease(handle));
    CHECK(cuMemSetAccess(start, 3 * piece, &access, 1));

    unsigned seam[4] = {10, 20, 30, 40};
    const CUdeviceptr across = start + piece - sizeof seam / 2;
    CHECK(cuMemcpyHtoD(across, seam, sizeof seam));
    count<<<1, 4>>>((unsigned *)across);
    CHECK(cuMemcpyDtoH(seam, across, sizeof seam));
    EXPECT(seam[1] * 100 + seam[2], 2132);
    CHECK(cuMemcpyDtoH(seam, start + 3 * piece - sizeof *seam, sizeof *seam));
    EXPECT(seam[0], 21);
    EXPECT(cuMemcpyDtoH(seam, start + 3 * piece - sizeof *seam, sizeof seam), CUDA_ERROR_INVALID_VALUE);
    CHECK(cuMemUnmap(start, 3 * piece));
    CHECK(cuMemAddressFree(start, reserved));
}

__global__ void sampleMiddle(CUtexObject texture, float *found) { *found = tex2D<float>(texture, 0.5f, 0.75f); }

/* Bytes are read as fractions, and the copy leaves the first row alone. */
static void checkTexture() {
    const unsigned char row[] = {51, 153};
    CUDA_ARRAY_DESCRIPTOR shape = {2, 2, CU_AD_FORMAT_UNSIGNED_INT8, 1};
    CUDA_MEMCPY2D copy = {};
    CHECK(cuArrayCreate(&copy.dstArray, &shape));
    copy.srcMemoryType = CU_MEMORYTYPE_HOST;
    copy.srcHost = row;
    copy.dstMemoryType = CU_MEMORYTYPE_ARRAY;
    copy.dstY = copy.Height = 1;
    copy.WidthInBytes = sizeof row;
    CHECK(cuMemcpy2D(&copy));
    CUDA_RESOURCE_DESC resource = {};
    resource.res.array.hArray = copy.dstArray;
    CUDA_TEXTURE_DESC modes = {};
    modes.filterMode = CU_TR_FILTER_MODE_LINEAR;
    modes.flags = CU_TRSF_NORMALIZED_COORDINATES;
    CUtexObject texture = 0;
    CHECK(cuTexObjectCreate(&texture, &resource, &modes, nullptr));
    float *found = managed<float>(1);
    sampleMiddle<<<1, 1>>>(texture, found);
    SYNC();
    EXPECT(*found, 0.4f);
    CHECK(cuTexObjectDestroy(texture));
    CHECK(cuArrayDestroy(copy.dstArray));
}

/* Hints that every device takes. */
static void checkHints() {
    cudaStream_t stream = nullptr;
    cudaGraph_t graph = nullptr;
    cudaGraphExec_t executable = nullptr;
    cudaStreamAttrValue noWindow = {};
    int value = 0;
    CHECK(cudaStreamCreate(&stream));
    CHECK(cudaStreamSetAttribute(stream, cudaStreamAttributeAccessPolicyWindow, &noWindow));
    CHECK(cudaCtxResetPersistingL2Cache());
    CHECK(cudaGraphCreate(&graph, 0));
    CHECK(cudaGraphInstantiate(&executable, graph, 0));
    CHECK(cudaGraphUpload(executable, stream));
    EXPECT(cudaGraphUpload(nullptr, stream), cudaErrorInvalidValue);
    EXPECT(cudaDeviceGetP2PAttribute(&value, cudaDevP2PAttrAccessSupported, 0, 0), cudaErrorInvalidDevice);
    (void)cudaGetLastError();
    CHECK(cudaStreamSynchronize(stream));
    CHECK(cudaGraphExecDestroy(executable));
    CHECK(cudaGraphDestroy(graph));
    CHECK(cudaStreamDestroy(stream));
}

int main() {
    CHECK(cuInit(0));
    askDevice();
    stackContexts();
    moveMemory();
    checkTexture();
    checkHints();
    const bool hasVirtualMemory = attribute(CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED);
#ifdef AMBI_BACKEND_CPU
    EXPECT(hasVirtualMemory, true);
#endif
    if (hasVirtualMemory) mapMemory();
    else puts("this device has no virtual memory to test");
    SYNC();
    CHECK(cuDevicePrimaryCtxRelease(0));
    puts("ok");
}
