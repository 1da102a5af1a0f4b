/* Stream capture, graphs built by hand, their updates, and memory pools. */
#include <cuda_profiler_api.h>
#include <cuda_runtime.h>
#include <nvToolsExt.h>

#include "check.h"

__global__ void affine(int *value, int scale, int offset) { *value = *value * scale + offset; }
__global__ void addTo(int *sum, const int *value) { *sum += *value; }

static cudaStream_t stream, side;
static cudaEvent_t forked, joined;

static cudaGraph_t captureFork(int *v, int offset) {
    cudaGraph_t graph = nullptr;
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    affine<<<1, 1, 0, stream>>>(v, 2, offset);
    CHECK(cudaEventRecord(forked, stream));
    CHECK(cudaStreamWaitEvent(side, forked));
    addTo<<<1, 1, 0, side>>>(v + 1, v);
    addTo<<<1, 1, 0, stream>>>(v + 2, v);
    CHECK(cudaEventRecord(joined, side));
    CHECK(cudaStreamWaitEvent(stream, joined));
    addTo<<<1, 1, 0, stream>>>(v + 1, v + 2);
    CHECK(cudaStreamEndCapture(stream, &graph));
    return graph;
}

static void launch(cudaGraphExec_t executable) {
    CHECK(cudaGraphLaunch(executable, stream));
    CHECK(cudaStreamSynchronize(stream));
}

static void captureAndUpdate() {
    int *v = managed<int>(3);
    cudaGraph_t graph = captureFork(v, 1), changed = captureFork(v, 10), empty = nullptr;
    size_t nodes = 0, roots = 0, edges = 0, edgesAgain = 0;
    CHECK(cudaGraphGetNodes(graph, nullptr, &nodes));
    CHECK(cudaGraphGetRootNodes(graph, nullptr, &roots));
    CHECK(cudaGraphGetEdges(graph, nullptr, nullptr, &edges));
    CHECK(cudaGraphGetEdges(graph, nullptr, nullptr, nullptr, &edgesAgain));
    EXPECT(nodes * 1000 + roots * 100 + edges * 10 + edgesAgain, 4144);
    EXPECT(v[0], 0);

    cudaGraphExec_t executable = nullptr;
    CHECK(cudaGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
    CHECK(cudaGraphDestroy(graph));
    launch(executable);
    EXPECT(v[1], 2);
    cudaGraphExecUpdateResultInfo outcome;
    CHECK(cudaGraphExecUpdate(executable, changed, &outcome));
    launch(executable);
    EXPECT(v[1], 2 + 12 + 13);
    CHECK(cudaGraphCreate(&empty, 0));
    EXPECT(cudaGraphExecUpdate(executable, empty, &outcome), cudaErrorGraphExecUpdateFailure);
    EXPECT(outcome.result, cudaGraphExecUpdateErrorTopologyChanged);
    (void)cudaGetLastError();
    CHECK(cudaGraphExecDestroy(executable));
}

static void CUDART_CB doubleIt(void *value) { *(int *)value *= 2; }
static void CUDART_CB negateIt(void *value) { *(int *)value *= -1; }

static void buildByHand() {
    int *onDevice = nullptr, *pinned = nullptr, scale = 3, offset = 1;
    CHECK(cudaMalloc(&onDevice, sizeof(int)));
    CHECK(cudaMallocHost(&pinned, 3 * sizeof(int)));
    cudaGraph_t graph, clone;
    cudaGraphNode_t fill, kernel, copy, host;
    CHECK(cudaGraphCreate(&graph, 0));
    cudaMemsetParams filling = {};
    filling.dst = onDevice, filling.value = 0x102, filling.elementSize = 4, filling.width = filling.height = 1;
    void *arguments[] = {&onDevice, &scale, &offset};
    cudaKernelNodeParams call = {};
    call.func = (void *)affine, call.gridDim = call.blockDim = dim3(1), call.kernelParams = arguments;
    const cudaHostNodeParams doubling = {doubleIt, pinned};
    CHECK(cudaGraphAddKernelNode(&kernel, graph, nullptr, 0, &call));
    CHECK(cudaGraphAddMemsetNode(&fill, graph, nullptr, 0, &filling));
    CHECK(cudaGraphAddDependencies(graph, &fill, &kernel, 1));
    CHECK(cudaGraphAddMemcpyNode1D(&copy, graph, &kernel, 1, pinned, onDevice, sizeof(int), cudaMemcpyDeviceToHost));
    CHECK(cudaGraphAddHostNode(&host, graph, &copy, 1, &doubling));
    scale = 5; /* the node has its own copy */

    cudaGraphExec_t executable, ofClone;
    CHECK(cudaGraphInstantiate(&executable, graph));
    CHECK(cudaGraphClone(&clone, graph));
    CHECK(cudaGraphInstantiate(&ofClone, clone));
    CHECK(cudaGraphExecKernelNodeSetParams(executable, kernel, &call));
    launch(executable);
    EXPECT(*pinned, (0x102 * 5 + 1) * 2);
    launch(ofClone);
    EXPECT(*pinned, (0x102 * 3 + 1) * 2);

    /* An update of the executable leaves the graph alone, and the reverse. */
    filling.value = 7;
    const cudaHostNodeParams negating = {negateIt, pinned + 1};
    CHECK(cudaGraphExecMemsetNodeSetParams(executable, fill, &filling));
    CHECK(cudaGraphExecMemcpyNodeSetParams1D(executable, copy, pinned + 1, onDevice, sizeof(int),
                                             cudaMemcpyDeviceToHost));
    CHECK(cudaGraphExecHostNodeSetParams(executable, host, &negating));
    filling.value = 9;
    cudaMemcpy3DParms box = {};
    box.srcPtr = make_cudaPitchedPtr(onDevice, sizeof(int), sizeof(int), 1);
    box.dstPtr = make_cudaPitchedPtr(pinned + 2, sizeof(int), sizeof(int), 1);
    box.extent = make_cudaExtent(sizeof(int), 1, 1), box.kind = cudaMemcpyDeviceToHost;
    const cudaHostNodeParams doublingLast = {doubleIt, pinned + 2};
    CHECK(cudaGraphMemsetNodeSetParams(fill, &filling));
    CHECK(cudaGraphMemcpyNodeSetParams(copy, &box));
    CHECK(cudaGraphHostNodeSetParams(host, &doublingLast));
    EXPECT(cudaGraphMemsetNodeSetParams(host, &filling), cudaErrorInvalidValue);
    (void)cudaGetLastError();
    launch(executable);
    EXPECT(pinned[1], -(7 * 5 + 1));
    cudaGraphExec_t again;
    CHECK(cudaGraphInstantiate(&again, graph));
    launch(again);
    EXPECT(pinned[2], (9 * 3 + 1) * 2);
    box.dstPtr.ptr = pinned;
    CHECK(cudaGraphExecMemcpyNodeSetParams(again, copy, &box));
    launch(again);
    EXPECT(pinned[0], 9 * 3 + 1);
}

static void refuseMisuse() {
    cudaGraph_t graph = nullptr;
    int *v = managed<int>(1);
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    EXPECT(cudaStreamSynchronize(stream), cudaErrorStreamCaptureUnsupported);
    EXPECT(cudaStreamEndCapture(stream, &graph), cudaErrorStreamCaptureInvalidated);

    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    CHECK(cudaEventRecord(forked, stream));
    CHECK(cudaStreamWaitEvent(side, forked));
    affine<<<1, 1, 0, side>>>(v, 1, 1);
    EXPECT(cudaStreamEndCapture(stream, &graph), cudaErrorStreamCaptureUnjoined);
    (void)cudaGetLastError();
}

static void usePools() {
    cudaMemPool_t pool;
    cudaMemPoolProps properties = {};
    properties.allocType = cudaMemAllocationTypePinned;
    properties.location.type = cudaMemLocationTypeDevice;
    CHECK(cudaMemPoolCreate(&pool, &properties));
    int *scratch = nullptr, *sum = managed<int>(1);
    uint64_t used = 0;
    CHECK(cudaMallocFromPoolAsync(&scratch, 1 << 20, pool, stream));
    CHECK(cudaMemPoolGetAttribute(pool, cudaMemPoolAttrUsedMemCurrent, &used));
    EXPECT(used, 1 << 20);
    CHECK(cudaFreeAsync(scratch, stream));
    CHECK(cudaMemPoolDestroy(pool));

    cudaGraph_t graph;
    cudaGraphExec_t executable;
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    CHECK(cudaMallocAsync(&scratch, sizeof(int), stream));
    CHECK(cudaMemsetAsync(scratch, 1, sizeof(int), stream));
    addTo<<<1, 1, 0, stream>>>(sum, scratch);
    CHECK(cudaFreeAsync(scratch, stream));
    CHECK(cudaStreamEndCapture(stream, &graph));
    CHECK(cudaGraphInstantiate(&executable, graph));
    CHECK(cudaGraphDestroy(graph));
    launch(executable);
    launch(executable);
    EXPECT(*sum, 0x02020202);
    CHECK(cudaGraphExecDestroy(executable));
}

/* A function that forks work onto a stream of its own may destroy that before the capture ends. */
static void destroyJoinedStream() {
    cudaStream_t own;
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    int *sum = managed<int>(2);
    sum[1] = 7;
    CHECK(cudaStreamCreateWithFlags(&own, cudaStreamNonBlocking));
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    CHECK(cudaEventRecord(forked, stream));
    CHECK(cudaStreamWaitEvent(own, forked, 0));
    addTo<<<1, 1, 0, own>>>(sum, sum + 1);
    CHECK(cudaEventRecord(joined, own));
    CHECK(cudaStreamWaitEvent(stream, joined, 0));
    CHECK(cudaStreamDestroy(own));
    CHECK(cudaStreamEndCapture(stream, &graph));
    CHECK(cudaGraphInstantiate(&executable, graph));
    launch(executable);
    EXPECT(*sum, 7);
    CHECK(cudaGraphExecDestroy(executable));
    CHECK(cudaGraphDestroy(graph));
}

static size_t graphMemory(cudaGraphMemAttributeType attribute) {
    size_t bytes = 0;
    CHECK(cudaDeviceGetGraphMemAttribute(0, attribute, &bytes));
    return bytes;
}

static void useMemoryNodes() {
    enum { BYTES = 1 << 20 };
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    cudaGraphNode_t allocation, fill, add, release;
    cudaGraphNodeType type;
    cudaMemAllocNodeParams wanted = {};
    wanted.poolProps.allocType = cudaMemAllocationTypePinned;
    wanted.poolProps.location.type = cudaMemLocationTypeDevice;
    wanted.bytesize = BYTES;
    CHECK(cudaGraphCreate(&graph, 0));
    const cudaError_t status = cudaGraphAddMemAllocNode(&allocation, graph, nullptr, 0, &wanted);
#if defined(HIP_VERSION) && HIP_VERSION < 50500000
    EXPECT(status, cudaErrorNotSupported);
    EXPECT(cudaGetLastError(), status);
    CHECK(cudaGraphDestroy(graph));
    return;
#endif
    CHECK(status);
    CHECK(cudaGraphNodeGetType(allocation, &type));
    EXPECT(type, cudaGraphNodeTypeMemAlloc);

    int *sum = managed<int>(1);
    cudaMemsetParams ones = {};
    ones.dst = wanted.dptr;
    ones.value = ones.elementSize = ones.height = 1;
    ones.width = BYTES;
    void *arguments[] = {&sum, &wanted.dptr};
    cudaKernelNodeParams kernel = {};
    kernel.func = (void *)addTo;
    kernel.gridDim = kernel.blockDim = dim3(1);
    kernel.kernelParams = arguments;
    CHECK(cudaGraphAddMemsetNode(&fill, graph, &allocation, 1, &ones));
    CHECK(cudaGraphAddKernelNode(&add, graph, &fill, 1, &kernel));
    EXPECT(cudaGraphAddMemFreeNode(&release, graph, &add, 1, sum), cudaErrorInvalidValue);
    (void)cudaGetLastError();
    CHECK(cudaGraphAddMemFreeNode(&release, graph, &add, 1, wanted.dptr));
    CHECK(cudaGraphInstantiate(&executable, graph));
    CHECK(cudaGraphDestroy(graph));
    launch(executable);
    launch(executable);
    EXPECT(*sum, 0x02020202);
    EXPECT(graphMemory(cudaGraphMemAttrReservedMemHigh) >= BYTES, true);

    size_t none = 0;
    CHECK(cudaGraphExecDestroy(executable));
    SYNC();
    CHECK(cudaDeviceGraphMemTrim(0));
    CHECK(cudaDeviceSetGraphMemAttribute(0, cudaGraphMemAttrReservedMemHigh, &none));
    EXPECT(graphMemory(cudaGraphMemAttrReservedMemHigh), 0);
}

int main() {
    CHECK(cudaProfilerStart());
    nvtxRangePushA("graphs");
    CHECK(cudaStreamCreate(&stream));
    CHECK(cudaStreamCreate(&side));
    CHECK(cudaEventCreate(&forked));
    CHECK(cudaEventCreate(&joined));
    captureAndUpdate();
    buildByHand();
    usePools();
    destroyJoinedStream();
    useMemoryNodes();
    refuseMisuse();
    nvtxRangePop();
    CHECK(cudaProfilerStop());
    puts("ok");
}
