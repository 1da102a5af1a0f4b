/* With per-thread default streams, stream 0 is the thread's own in every kind of call, so it can be captured. A file
 * without the option, in the same program, keeps the legacy stream. Built in each dialect, by streams.sh. */
#include <ambi/ambi.h>

#if defined(AMBI_DIALECT_CUDA)
#define CALL(name) cuda##name
#elif defined(AMBI_DIALECT_HIP)
#define CALL(name) hip##name
#else
#define CALL(name) ambi##name
#endif

static __global__ void bump(int *count) { ++*count; }

#ifdef LEGACY
void bumpInLegacyStream(int *count) {
    (void)ambiLaunch(bump, 1, 1, 0, nullptr, count);
    bump<<<1, 1>>>(count);
}
#else
void bumpInLegacyStream(int *count);

static size_t captureInOwnStream(int *count, ambiGraph_t *graph) {
    void *arguments[] = {&count};
    size_t nodes = 0;
    AMBI_CHECK(CALL(StreamBeginCapture)(nullptr, ambiStreamCaptureModeGlobal));
    AMBI_CHECK(CALL(MemsetAsync)(count, 0, sizeof *count));
    bump<<<1, 1>>>(count);
    AMBI_CHECK(ambiLaunch(bump, 1, 1, 0, nullptr, count));
    AMBI_CHECK(ambiLaunch<bump>(1, 1, 0, nullptr, count));
    AMBI_CHECK(ambiLaunchKernel(bump, 1, 1, arguments));
    AMBI_CHECK(CALL(StreamEndCapture)(ambiStreamPerThread, graph));
    AMBI_CHECK(ambiGraphGetNodes(*graph, nullptr, &nodes));
    return nodes;
}

/* Work in the legacy stream would have to wait for the captured one, which is an error. */
static bool usesLegacyStream(void (*work)(int *), int *count) {
    ambiStream_t other;
    ambiGraph_t graph;
    AMBI_CHECK(ambiStreamCreate(&other));
    AMBI_CHECK(ambiStreamBeginCapture(other, ambiStreamCaptureModeRelaxed));
    work(count);
    const bool isSpoilt = ambiStreamEndCapture(other, &graph) != ambiSuccess;
    (void)ambiGetLastError();
    return isSpoilt;
}

int main() {
    int *count = nullptr, result = 0;
    ambiGraph_t graph;
    ambiGraphExec_t executable;
    AMBI_CHECK(ambiMalloc(&count, sizeof *count));
    const size_t nodes = captureInOwnStream(count, &graph);
    AMBI_CHECK(ambiGraphInstantiateWithFlags(&executable, graph, 0));
    AMBI_CHECK(CALL(GraphLaunch)(executable, nullptr));
    bumpInLegacyStream(count);
    AMBI_CHECK(CALL(Memcpy)(&result, count, sizeof result, ambiMemcpyDeviceToHost));

    const auto fill = [](int *to) { (void)CALL(Memset)(to, 0, sizeof *to); };
    const auto fillInLegacy = [](int *to) { (void)CALL(MemsetAsync)(to, 0, sizeof *to, AMBI_LEGACY_STREAM); };
    printf("%zu nodes, %d bumps, legacy: %d %d %d\n", nodes, result, usesLegacyStream(fill, count),
           usesLegacyStream(fillInLegacy, count), usesLegacyStream(bumpInLegacyStream, count));
}
#endif
