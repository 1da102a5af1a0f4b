/* The runtime's functions, one by one, at the edges of their contracts. Each line of output is a call and its status,
 * or an expression and its value. A card's output is the oracle for the CPU's. */
#include <cstdio>
#include <cuda_runtime.h>
#include <initializer_list>

#define SHOW(...) (printf("%s: %lld\n", #__VA_ARGS__, (long long)(__VA_ARGS__)), fflush(stdout), cudaGetLastError())

namespace {

enum { BYTES = 4096, UNKNOWN = 0x4000 /* as a flag or an enumerator */ };

__device__ int symbol[4];
__global__ void kernel(int *out) { *out = 1; }
void doNothing(void *) {}
void hearNothing(cudaStream_t, cudaError_t, void *) {}

char *device, *pinned, *managed;
alignas(BYTES) char pageable[2 * BYTES];
cudaStream_t stream;
void *pointer;
int number;
unsigned flags;
size_t size;

void devices() {
    cudaDeviceProp properties;
    SHOW(cudaGetDeviceCount(nullptr));
    SHOW(cudaGetDevice(nullptr));
    SHOW(cudaSetDevice(-1));
    SHOW(cudaGetDeviceProperties(&properties, 99));
    SHOW(cudaGetDeviceProperties(nullptr, 0));
    SHOW(cudaDeviceGetAttribute(&number, cudaDevAttrWarpSize, 99));
    SHOW(cudaDeviceGetAttribute(&number, (cudaDeviceAttr)UNKNOWN, 0));
    SHOW(cudaDeviceGetAttribute(nullptr, cudaDevAttrWarpSize, 0));
    SHOW(cudaDeviceCanAccessPeer(&number, 0, 0));
    SHOW(number);
    SHOW(cudaDeviceCanAccessPeer(&number, 0, 99));
    SHOW(cudaDeviceEnablePeerAccess(0, 0));
    SHOW(cudaDeviceEnablePeerAccess(99, 0));
    SHOW(cudaDeviceDisablePeerAccess(0));
    SHOW(cudaDeviceGetLimit(&size, (cudaLimit)99));
    SHOW(cudaDeviceSetLimit((cudaLimit)99, 1));
    SHOW(cudaDeviceSetLimit(cudaLimitStackSize, 2048));
    SHOW((cudaDeviceGetLimit(&size, cudaLimitStackSize), size));
    SHOW(cudaDeviceSetLimit(cudaLimitStackSize, 1 << 30));
    SHOW(cudaSetDeviceFlags(UNKNOWN));
    SHOW(cudaSetDeviceFlags(cudaDeviceScheduleSpin | cudaDeviceScheduleYield));
    SHOW(cudaSetDeviceFlags(cudaDeviceScheduleBlockingSync));
    SHOW((cudaGetDeviceFlags(&flags), flags));
    SHOW(cudaDeviceSetCacheConfig((cudaFuncCache)7));
    SHOW(cudaDeviceGetStreamPriorityRange(nullptr, nullptr));
    SHOW(cudaDeviceGetPCIBusId(pageable, 2, 0));
    SHOW(cudaDriverGetVersion(nullptr));
    SHOW(cudaRuntimeGetVersion(nullptr));
    SHOW((cudaSetDevice(99), cudaDeviceSynchronize(), cudaPeekAtLastError(), cudaGetLastError()));
    SHOW((cudaSetDevice(99), cudaGetLastError(), cudaGetLastError()));
}

void allocations() {
    SHOW(cudaMalloc((void **)nullptr, 4));
    SHOW((pointer = device, cudaMalloc(&pointer, 0)));
    SHOW(!pointer);
    SHOW((pointer = device, cudaMallocHost(&pointer, 0)));
    SHOW(!pointer);
    SHOW((pointer = device, cudaMallocManaged(&pointer, 0)));
    SHOW((pointer = device, cudaMallocAsync(&pointer, 0, stream)));
    SHOW(!pointer);
    SHOW(cudaMallocPitch(&pointer, &size, 0, 3));
    SHOW(cudaMallocPitch(&pointer, nullptr, 4, 3));
    SHOW((cudaMallocPitch(&pointer, &size, 100, 3), cudaFree(pointer), size));
    SHOW(cudaMallocManaged(&pointer, 4, 0));
    SHOW(cudaMallocManaged(&pointer, 4, cudaMemAttachSingle));
    SHOW(cudaHostAlloc(&pointer, 4, UNKNOWN));
    SHOW(cudaMallocAsync(&pointer, (size_t)1 << 50, stream));
    SHOW((cudaMalloc(&pointer, 4), cudaFree(pointer), cudaFree(pointer)));
    SHOW((cudaMallocHost(&pointer, 4), cudaFreeHost(pointer), cudaFreeHost(pointer)));
    SHOW(cudaFree(pageable));
    SHOW(cudaFreeHost(pageable));
    SHOW(cudaFreeHost(managed));
    SHOW(cudaFreeAsync(nullptr, stream));
    SHOW((cudaMalloc(&pointer, 4), cudaFreeAsync(pointer, stream)));
    SHOW((cudaMallocAsync(&pointer, 4, stream), cudaStreamSynchronize(stream), cudaFree(pointer)));
    SHOW(cudaMemGetInfo(nullptr, nullptr));
}

int typeOf(const void *address) {
    cudaPointerAttributes attributes;
    const cudaError_t status = cudaPointerGetAttributes(&attributes, address);
    return status ? -status : 100 * attributes.type + 10 * !!attributes.devicePointer + !!attributes.hostPointer;
}

void pointers() {
    SHOW(typeOf(nullptr));
    SHOW(typeOf(device + 8));
    SHOW(typeOf(pinned + 8));
    SHOW(typeOf(managed + 8));
    SHOW((cudaGetSymbolAddress(&pointer, symbol), typeOf(pointer)));
    SHOW(cudaHostGetDevicePointer(&pointer, pinned + 8, 0));
    SHOW(cudaHostGetDevicePointer(&pointer, pinned, 1));
    SHOW(cudaHostGetDevicePointer(&pointer, pageable, 0));
    SHOW(cudaHostGetDevicePointer(&pointer, device, 0));
    SHOW(cudaHostRegister(nullptr, 4, 0));
    SHOW(cudaHostRegister(pageable, 0, 0));
    SHOW(cudaHostRegister(pageable, 4, UNKNOWN));
    SHOW(cudaHostRegister(device, 4, 0));
    SHOW(cudaHostRegister(pageable, BYTES, 0));
    SHOW(typeOf(pageable));
    SHOW(cudaHostRegister(pageable + 8, BYTES, 0));
    SHOW(cudaFreeHost(pageable));
    SHOW(cudaHostUnregister(pageable + 8));
    SHOW(cudaHostUnregister(pageable));
    SHOW(cudaHostUnregister(nullptr));
    SHOW(cudaStreamAttachMemAsync(stream, managed, 8, cudaMemAttachSingle));
    SHOW(cudaStreamAttachMemAsync(nullptr, managed, 0, cudaMemAttachSingle));
    SHOW(cudaStreamAttachMemAsync(stream, managed, 0, UNKNOWN));
}

cudaError_t copyVolume(size_t x, size_t width, size_t height, size_t depth) {
    cudaMemcpy3DParms copy = {};
    copy.srcPtr = make_cudaPitchedPtr(pinned, 16, 16, 4);
    copy.dstPtr = make_cudaPitchedPtr(device, 16, 16, 4);
    copy.dstPos.x = x;
    copy.extent = make_cudaExtent(width, height, depth);
    copy.kind = cudaMemcpyHostToDevice;
    return cudaMemcpy3D(&copy);
}

void copies() {
    SHOW(cudaMemcpy(nullptr, nullptr, 0, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(nullptr, nullptr, 0, (cudaMemcpyKind)7));
    SHOW(cudaMemcpy(device, nullptr, 4, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(device, pageable, BYTES + 1, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(pageable, device + 1, BYTES, cudaMemcpyDeviceToHost));
    SHOW(cudaMemcpy(device, pinned, 4, cudaMemcpyDeviceToHost));
    SHOW(cudaMemcpy(pinned, device, 4, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(device, device + 8, 4, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(device, device + 8, 4, cudaMemcpyDeviceToHost));
    SHOW(cudaMemcpy(device, pinned, 4, cudaMemcpyDeviceToDevice));
    SHOW(cudaMemcpy(device, &pointer, 4, cudaMemcpyDefault));
    SHOW(cudaMemcpy(managed, pinned, 4, cudaMemcpyDeviceToHost));
    SHOW(cudaMemcpyPeer(device, 0, device + 8, 99, 4));
    SHOW(cudaMemcpyPeer(device, 0, device + 8, 0, 4));
    SHOW(cudaMemcpy2D(device, 4, pinned, 4, 8, 1, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy2D(device, 4, pinned, 4, 8, 0, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy2D(device, 64, pinned, 8, 8, 65, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy3D(nullptr));
    SHOW(copyVolume(0, 16, 4, 2));
    SHOW(copyVolume(0, 17, 4, 2));
    SHOW(copyVolume(8, 16, 4, 2));
    SHOW(copyVolume(0, 16, 5, 2));
    SHOW(copyVolume(0, 16, 5, 1));
    SHOW(copyVolume(0, 16, 4, 0));
    SHOW(cudaMemset(nullptr, 0, 0));
    SHOW(cudaMemset(nullptr, 0, 4));
    SHOW(cudaMemset(device + 1, 0, BYTES));
    SHOW(cudaMemset(pinned, 0, 4));
    SHOW(cudaMemset2D(device, 4, 0, 8, 1));
    SHOW(cudaMemset3D(make_cudaPitchedPtr(device, 16, 16, 4), 0, make_cudaExtent(16, 5, 2)));
    SHOW(cudaMemcpyToSymbol(symbol, pinned, 0, 99));
    SHOW(cudaMemcpyToSymbol(symbol, pinned, 4, 0, cudaMemcpyDeviceToHost));
    SHOW(cudaMemcpyToSymbol(symbol, device, 4, 0, cudaMemcpyDefault));
    SHOW(cudaMemcpyFromSymbol(pinned, symbol, 4, 0, cudaMemcpyHostToHost));
    SHOW(cudaMemcpyToSymbol((const void *)nullptr, pinned, 4));
    SHOW(cudaMemcpyToSymbol((const void *)device, pinned, 4));
    SHOW(cudaMemcpyToSymbol("symbol", pinned, 4));
    SHOW(cudaMemcpyToSymbol((const void *)(symbol + 1), pinned, 4));
}

void streamsAndEvents() {
    cudaStream_t made;
    cudaEvent_t event;
    float milliseconds;
    SHOW(cudaStreamCreate(nullptr));
    SHOW(cudaStreamDestroy(nullptr));
    SHOW(cudaStreamDestroy(cudaStreamPerThread));
    SHOW(cudaStreamGetFlags(stream, nullptr));
    SHOW((cudaStreamGetFlags(cudaStreamPerThread, &flags), flags));
    SHOW((cudaStreamCreateWithPriority(&made, 0, 99), cudaStreamGetPriority(made, &number), number));
    SHOW(cudaStreamDestroy(made));
    SHOW(cudaStreamSynchronize(cudaStreamLegacy));
    SHOW(cudaStreamAddCallback(stream, nullptr, nullptr, 0));
    SHOW(cudaStreamAddCallback(stream, hearNothing, nullptr, 1));
    SHOW(cudaStreamBeginCapture(stream, (cudaStreamCaptureMode)7));
    SHOW(cudaStreamBeginCapture(cudaStreamLegacy, cudaStreamCaptureModeGlobal));
    SHOW(cudaStreamIsCapturing(stream, nullptr));
    SHOW(cudaEventCreate(nullptr));
    SHOW(cudaEventCreateWithFlags(&event, cudaEventInterprocess));
    SHOW(cudaEventDestroy(nullptr));
    SHOW(cudaEventRecord(nullptr));
    SHOW(cudaEventQuery(nullptr));
    SHOW(cudaEventSynchronize(nullptr));
    SHOW(cudaStreamWaitEvent(stream, nullptr));
    SHOW(cudaEventCreate(&event));
    SHOW(cudaStreamWaitEvent(stream, event, UNKNOWN));
    SHOW(cudaEventElapsedTime(&milliseconds, event, nullptr));
    SHOW(cudaEventElapsedTime(nullptr, event, event));
    SHOW(cudaEventDestroy(event));
}

void kernels() {
    void *arguments[] = {&device};
    const void *entry = (const void *)kernel;
    cudaFuncAttributes attributes;
    SHOW(cudaFuncGetAttributes(&attributes, (const void *)nullptr));
    SHOW(cudaFuncGetAttributes(nullptr, entry));
    SHOW((cudaFuncGetAttributes(&attributes, kernel), attributes.maxDynamicSharedSizeBytes));
    SHOW(cudaFuncSetAttribute(entry, cudaFuncAttributeMaxDynamicSharedMemorySize, -1));
    SHOW(cudaFuncSetAttribute(entry, cudaFuncAttributeMaxDynamicSharedMemorySize, 1 << 20));
    SHOW(cudaFuncSetAttribute(entry, cudaFuncAttributePreferredSharedMemoryCarveout, 101));
    SHOW(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&number, kernel, 0, 0));
    SHOW((cudaOccupancyMaxActiveBlocksPerMultiprocessor(&number, kernel, 2048, 0), number));
    SHOW((cudaOccupancyMaxActiveBlocksPerMultiprocessor(&number, kernel, 32, 60000), number > 0));
    SHOW(cudaLaunchKernel((const void *)nullptr, 1, 1, arguments, 0, stream));
    SHOW(cudaLaunchKernel(entry, 1, 1, arguments, 60000, stream));
    SHOW(!cudaLaunchKernel(entry, 1, dim3(1, 1, 65), arguments, 0, stream));
    SHOW(!cudaLaunchKernel(entry, dim3(1, 65536), 1, arguments, 0, stream));
    SHOW(cudaLaunchCooperativeKernel(entry, 1 << 20, 32, arguments, 0, stream));
    SHOW(cudaFuncSetAttribute(entry, cudaFuncAttributeMaxDynamicSharedMemorySize, 100));
    SHOW(cudaLaunchKernel(entry, 1, 1, arguments, 104, stream));
}

void pools() {
    cudaMemPool_t pool;
    cudaMemPoolProps properties = {};
    unsigned long long value = 0;
    SHOW(cudaDeviceGetDefaultMemPool(&pool, 99));
    SHOW(cudaDeviceGetDefaultMemPool(&pool, 0));
    SHOW(cudaMemPoolDestroy(pool));
    SHOW(cudaMemPoolGetAttribute(pool, (cudaMemPoolAttr)99, &value));
    SHOW(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrUsedMemCurrent, &value));
    SHOW((value = 1, cudaMemPoolSetAttribute(pool, cudaMemPoolAttrUsedMemHigh, &value)));
    SHOW(cudaMemPoolCreate(&pool, &properties));
    properties.allocType = cudaMemAllocationTypePinned;
    properties.location.type = cudaMemLocationTypeDevice;
    SHOW(cudaMemPoolCreate(&pool, &properties));
    SHOW(cudaMallocFromPoolAsync(&pointer, 100, pool, stream));
    SHOW((cudaMemPoolGetAttribute(pool, cudaMemPoolAttrUsedMemCurrent, &value), value));
    SHOW(cudaMemPoolDestroy(pool));
    SHOW(cudaFreeAsync(pointer, stream));
}

void graphs() {
    cudaGraph_t graph, other;
    cudaGraphNode_t first, second, foreign, node;
    cudaGraphExec_t executable;
    cudaGraphExecUpdateResultInfo update;
    cudaHostNodeParams host = {};
    cudaKernelNodeParams launch = {};
    cudaMemsetParams fill = {device, 0, 0, 3, 4, 1};
    SHOW(cudaGraphCreate(&graph, 1));
    SHOW(cudaGraphDestroy(nullptr));
    SHOW(cudaGraphExecDestroy(nullptr));
    SHOW(cudaGraphLaunch(nullptr, stream));
    SHOW(cudaGraphCreate(&graph, 0) || cudaGraphCreate(&other, 0));
    SHOW(cudaGraphAddEmptyNode(&first, graph, nullptr, 1));
    SHOW(cudaGraphAddEmptyNode(&first, graph, nullptr, 0) || cudaGraphAddEmptyNode(&foreign, other, nullptr, 0));
    SHOW(cudaGraphAddEmptyNode(&second, graph, &foreign, 1));
    const cudaGraphNode_t twice[] = {first, first};
    SHOW(cudaGraphAddEmptyNode(&second, graph, twice, 2));
    SHOW(cudaGraphAddHostNode(&node, graph, nullptr, 0, &host));
    SHOW(cudaGraphAddKernelNode(&node, graph, nullptr, 0, &launch));
    SHOW(cudaGraphAddMemsetNode(&node, graph, nullptr, 0, &fill));
    SHOW(cudaGraphAddMemcpyNode1D(&node, other, nullptr, 0, device, pinned, 0, cudaMemcpyHostToDevice));
    SHOW(cudaGraphAddMemcpyNode1D(&node, graph, nullptr, 0, nullptr, pinned, 4, cudaMemcpyHostToDevice));
    SHOW(cudaGraphAddChildGraphNode(&node, graph, nullptr, 0, nullptr));
    host.fn = doNothing;
    SHOW(cudaGraphAddHostNode(&second, graph, &first, 1, &host));
    SHOW(cudaGraphHostNodeSetParams(first, &host));
    SHOW((cudaGraphGetNodes(graph, nullptr, &size), size));
    SHOW((cudaGraphGetRootNodes(graph, nullptr, &size), size));
    cudaGraphNode_t room[8];
    SHOW((size = 8, cudaGraphGetNodes(graph, room, &size), 10 * size + !room[7]));
    SHOW(cudaGraphInstantiateWithFlags(&executable, graph, UNKNOWN));
    SHOW(cudaGraphInstantiateWithFlags(&executable, graph, 0));
    SHOW(cudaGraphExecHostNodeSetParams(executable, foreign, &host));
    SHOW(cudaGraphExecUpdate(executable, other, &update));
    SHOW(update.result);
    SHOW(cudaGraphDestroy(graph) || cudaGraphLaunch(executable, stream) || cudaGraphExecDestroy(executable));
    SHOW(cudaGraphDestroy(other) || cudaStreamSynchronize(stream));
}

} // namespace

int main() {
    if (cudaMalloc(&device, BYTES) || cudaMallocHost(&pinned, BYTES) || cudaMallocManaged(&managed, BYTES) ||
        cudaStreamCreate(&stream))
        return puts("there is no device"), 1;
    for (void (*group)() : {devices, allocations, pointers, copies, streamsAndEvents, kernels, pools, graphs}) group();
}
