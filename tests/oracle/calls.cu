/* Seeded sequences of runtime calls, legal and not. Each line of output is one sequence: its seed, the status of each
 * call, and how many kernels ran. A card's output is the oracle for the CPU's.
 *
 * Usage: calls FIRST_SEED END_SEED [names]. With `names`, each status is preceded by its call. */
#include <cstdio>
#include <cstdlib>
#include <cuda_runtime.h>
#include <random>
#include <thread>
#include <vector>

namespace {

enum { CALLS = 12, STREAMS = 4, EVENTS = 3, BYTES = 1024 };

__device__ int symbol[4];
__global__ void count(int *launches) { atomicAdd(launches, 1); }
__global__ void __launch_bounds__(64) bounded() {}
void doNothing(void *) {}

/* Stream 0 is the null stream, and the last is non-blocking. The last event has no timing. */
cudaStream_t streams[STREAMS];
cudaEvent_t events[EVENTS];
cudaGraph_t graph;
cudaGraphExec_t executable;
std::vector<void *> allocations, pinnedAllocations;
int *launches;
char *device, *pinned, *managed, pageable[BYTES];

struct Operands {
    cudaStream_t stream;
    cudaEvent_t event, otherEvent;
    int choice;
};

/* Whether work has finished is a matter of timing. */
int ready(cudaError_t status) { return status == cudaErrorNotReady ? cudaSuccess : status; }

int keep(std::vector<void *> &list, void *&pointer, cudaError_t status) {
    if (status == cudaSuccess) list.push_back(pointer);
    return status;
}

int freeLast(std::vector<void *> &list, cudaError_t (*release)(void *)) {
    const cudaError_t status = release(list.empty() ? nullptr : list.back());
    if (status == cudaSuccess && !list.empty()) list.pop_back();
    return status;
}

int endCapture(cudaStream_t stream) {
    cudaGraph_t captured = nullptr;
    const cudaError_t status = cudaStreamEndCapture(stream, &captured);
    if (status != cudaSuccess) return status;
    cudaGraphDestroy(graph);
    graph = captured;
    return status;
}

int instantiate() {
    cudaGraphExec_t made = nullptr;
    const cudaError_t status = cudaGraphInstantiateWithFlags(&made, graph, 0);
    if (status != cudaSuccess) return status;
    cudaGraphExecDestroy(executable);
    executable = made;
    return status;
}

int captureStatus(cudaStream_t stream) {
    enum { PAST_THE_ERRORS = 2000 };
    cudaStreamCaptureStatus capturing;
    const cudaError_t status = cudaStreamIsCapturing(stream, &capturing);
    return status == cudaSuccess ? PAST_THE_ERRORS + capturing : status;
}

void *pointer;
int number;
size_t size;
float milliseconds;
cudaStream_t spareStream;
cudaEvent_t spareEvent;

struct Call {
    const char *name;
    int weight;
    int (*make)(Operands);
};

#define CALL(name, weight, ...)                                                                                        \
    {                                                                                                                  \
#name, weight, []([[maybe_unused]] Operands o) -> int { return __VA_ARGS__; }                                  \
    }
#define LAUNCH(...) (cudaGetLastError(), __VA_ARGS__, cudaGetLastError())

const Call calls[] = {
    CALL(begin, 24, cudaStreamBeginCapture(o.stream, (cudaStreamCaptureMode)o.choice)),
    CALL(end, 20, endCapture(o.stream)),
    CALL(isCapturing, 12, captureStatus(o.stream)),
    CALL(launch, 20, LAUNCH(count<<<1, 1, 0, o.stream>>>(launches))),
    CALL(record, 16, cudaEventRecord(o.event, o.stream)),
    CALL(wait, 16, cudaStreamWaitEvent(o.stream, o.event, 0)),
    CALL(instantiate, 6, instantiate()),
    CALL(graphLaunch, 6, cudaGraphLaunch(executable, o.stream)),
    CALL(streamSync, 3, cudaStreamSynchronize(o.stream)),
    CALL(streamQuery, 3, ready(cudaStreamQuery(o.stream))),
    CALL(eventSync, 3, cudaEventSynchronize(o.event)),
    CALL(eventQuery, 3, ready(cudaEventQuery(o.event))),
    CALL(elapsed, 3, ready(cudaEventElapsedTime(&milliseconds, o.event, o.otherEvent))),
    CALL(deviceSync, 2, cudaDeviceSynchronize()),
    CALL(malloc, 2, keep(allocations, pointer, cudaMalloc(&pointer, BYTES))),
    CALL(mallocPitch, 1, keep(allocations, pointer, cudaMallocPitch(&pointer, &size, 100, 3))),
    CALL(mallocManaged, 1, keep(allocations, pointer, cudaMallocManaged(&pointer, BYTES))),
    CALL(mallocHost, 1, keep(pinnedAllocations, pointer, cudaMallocHost(&pointer, BYTES))),
    CALL(free, 2, freeLast(allocations, cudaFree)),
    CALL(freeHost, 1, freeLast(pinnedAllocations, cudaFreeHost)),
    CALL(freeNull, 1, cudaFree(nullptr)),
    CALL(mallocFreeAsync, 2,
         (number = cudaMallocAsync(&pointer, BYTES, o.stream)) ? number : cudaFreeAsync(pointer, o.stream)),
    CALL(hostRegister, 1, cudaHostRegister(pageable, BYTES, 0)),
    CALL(hostUnregister, 1, cudaHostUnregister(pageable)),
    CALL(memcpy, 1, cudaMemcpy(device, pinned, BYTES, cudaMemcpyHostToDevice)),
    CALL(memcpyOnDevice, 1, cudaMemcpy(device, device + 8, 8, cudaMemcpyDeviceToDevice)),
    CALL(memcpyOnHost, 1, cudaMemcpy(pageable, pageable + 8, 8, cudaMemcpyHostToHost)),
    CALL(memset, 1, cudaMemset(device, 0, BYTES)),
    CALL(toSymbol, 1, cudaMemcpyToSymbol(symbol, pinned, 4)),
    CALL(upload, 2, cudaMemcpyAsync(device, pinned, BYTES, cudaMemcpyHostToDevice, o.stream)),
    CALL(uploadPageable, 1, cudaMemcpyAsync(device, &number, 4, cudaMemcpyHostToDevice, o.stream)),
    CALL(downloadPageable, 1, cudaMemcpyAsync(&milliseconds, device, 4, cudaMemcpyDeviceToHost, o.stream)),
    CALL(copyNothing, 1, cudaMemcpyAsync(device, pinned, 0, cudaMemcpyHostToDevice, o.stream)),
    CALL(memsetAsync, 2, cudaMemsetAsync(device, 0, BYTES, o.stream)),
    CALL(hostFunction, 2, cudaLaunchHostFunc(o.stream, doNothing, nullptr)),
    CALL(callback, 1,
         cudaStreamAddCallback(
             o.stream, [](cudaStream_t, cudaError_t, void *) {}, nullptr, 0)),
    CALL(attach, 1, cudaStreamAttachMemAsync(o.stream, managed, 0, cudaMemAttachGlobal)),
    CALL(memInfo, 1, cudaMemGetInfo(&size, &size)),
    CALL(priority, 1, cudaStreamGetPriority(o.stream, &number)),
    CALL(streamFlags, 1, cudaStreamGetFlags(o.stream, (unsigned *)&number)),
    CALL(newStream, 1, (number = cudaStreamCreate(&spareStream)) ? number : cudaStreamDestroy(spareStream)),
    CALL(newEvent, 1, (number = cudaEventCreate(&spareEvent)) ? number : cudaEventDestroy(spareEvent)),
    CALL(emptyGrid, 1, LAUNCH(count<<<0, 1, 0, o.stream>>>(launches))),
    CALL(hugeBlock, 1, LAUNCH(count<<<1, 2048, 0, o.stream>>>(launches))),
    CALL(pastBound, 1, LAUNCH(bounded<<<1, 128, 0, o.stream>>>())),
    CALL(hugeShared, 1, LAUNCH(count<<<1, 1, 1 << 20, o.stream>>>(launches))),
    CALL(hugeMalloc, 1, cudaMalloc(&pointer, (size_t)1 << 50)),
    CALL(freeInside, 1, cudaFree(device + 8)),
    CALL(freePinned, 1, cudaFree(pinned)),
    CALL(freeHostOfDevice, 1, cudaFreeHost(device)),
    CALL(copyToNull, 1, cudaMemcpyAsync(nullptr, pinned, 4, cudaMemcpyHostToDevice, o.stream)),
    CALL(badKind, 1, cudaMemcpyAsync(device, pinned, 4, (cudaMemcpyKind)7, o.stream)),
    CALL(badPitch, 1, cudaMemcpy2DAsync(device, 4, pinned, 8, 8, 2, cudaMemcpyHostToDevice, o.stream)),
    CALL(fillBadPitch, 1, cudaMemset2DAsync(device, 4, 0, 8, 2, o.stream)),
    CALL(fillPageable, 1, cudaMemsetAsync(&number, 0, 4, o.stream)),
    CALL(pastSymbol, 1, cudaMemcpyToSymbolAsync(symbol, pinned, 8, 12, cudaMemcpyHostToDevice, o.stream)),
    CALL(noSymbol, 1, cudaGetSymbolAddress(&pointer, number)),
    CALL(registerPinned, 1, cudaHostRegister(pinned, BYTES, 0)),
    CALL(unregisterPinned, 1, cudaHostUnregister(pinned)),
    CALL(badDevice, 1, cudaSetDevice(99)),
    CALL(badEventFlags, 1, cudaEventCreateWithFlags(&spareEvent, 0x100)),
    CALL(badStreamFlags, 1, cudaStreamCreateWithFlags(&spareStream, 0x100)),
    CALL(attachDevice, 1, cudaStreamAttachMemAsync(o.stream, device, 0, cudaMemAttachGlobal)),
};

const Call &choose(std::mt19937 &random) {
    int total = 0;
    for (const Call &call : calls) total += call.weight;
    int drawn = (int)(random() % total);
    const Call *call = calls;
    while ((drawn -= call->weight) >= 0) call++;
    return *call;
}

void setUp() {
    for (int i = 1; i < STREAMS; i++)
        cudaStreamCreateWithFlags(&streams[i], i == STREAMS - 1 ? cudaStreamNonBlocking : 0);
    for (int i = 0; i < EVENTS; i++) cudaEventCreateWithFlags(&events[i], i == EVENTS - 1 ? cudaEventDisableTiming : 0);
    cudaGraphCreate(&graph, 0);
    cudaGraphInstantiateWithFlags(&executable, graph, 0);
    if (allocations.empty()) keep(allocations, pointer, cudaMalloc(&pointer, BYTES));
    if (pinnedAllocations.empty()) keep(pinnedAllocations, pointer, cudaMallocHost(&pointer, BYTES));
    cudaMemset(launches, 0, sizeof *launches);
    cudaDeviceSynchronize();
}

/* Returns how many kernels ran. */
int tearDown() {
    for (int pass = 0; pass < 2; pass++)
        for (int i = 1; i < STREAMS; i++) endCapture(streams[i]);
    int ran = -1;
    cudaDeviceSynchronize();
    cudaMemcpy(&ran, launches, sizeof ran, cudaMemcpyDeviceToHost);
    cudaHostUnregister(pageable);
    cudaGraphExecDestroy(executable);
    cudaGraphDestroy(graph);
    for (int i = 1; i < STREAMS; i++) cudaStreamDestroy(streams[i]);
    for (cudaEvent_t event : events) cudaEventDestroy(event);
    cudaGetLastError();
    return ran;
}

void runSequence(int seed, bool withNames) {
    std::mt19937 random(seed);
    setUp();
    printf("%d:", seed);
    for (int i = 0; i < CALLS; i++) {
        const Call &call = choose(random);
        const int stream = (int)(random() % STREAMS), event = (int)(random() % EVENTS);
        const int otherEvent = (int)(random() % EVENTS), choice = (int)(random() % 3);
        const bool inOtherThread = random() % 8 == 0 && &call != &calls[0]; /* a capture must outlive its thread */
        const Operands operands = {streams[stream], events[event], events[otherEvent], choice};
        int status = 0;
        if (inOtherThread) std::thread([&] { status = call.make(operands); }).join();
        else status = call.make(operands);
        if (withNames)
            printf(" %s%s(s%d,e%d,e%d,%d)", inOtherThread ? "other:" : "", call.name, stream, event, otherEvent,
                   choice);
        printf(" %d", status);
    }
    printf(" ran %d\n", tearDown());
    fflush(stdout);
}

} // namespace

int main(int argc, char **argv) {
    if (argc < 3 || cudaMalloc(&launches, sizeof *launches) || cudaMalloc(&device, BYTES) ||
        cudaMallocHost(&pinned, BYTES) || cudaMallocManaged(&managed, BYTES))
        return puts("usage: calls FIRST_SEED END_SEED [names], on a machine with a device"), EXIT_FAILURE;
    /* A card loads a kernel at its first use, which a capture could otherwise see. */
    count<<<1, 1>>>(launches);
    bounded<<<1, 1>>>();
    cudaGetSymbolAddress(&pointer, symbol);
    for (int seed = atoi(argv[1]); seed < atoi(argv[2]); seed++) runSequence(seed, argc > 3);
}
