/* The HIP back end's own logic, against fake_hip.h. */
#include "fake_hip.h"
#include "support/support.h"

static const size_t mebibyte = 1 << 20;
static char handles[3];
#define FIRST ((ambiStream_t)&handles[0])
#define SECOND ((ambiStream_t)&handles[1])
#define EXECUTABLE ((ambiGraphExec_t)&handles[2])

/* As a call of the library's does. */
static void *useWorkspace(size_t bytes, ambiStream_t stream) {
    void *workspace = NULL;
    ASSERT_OK(ambiMallocWorkspace(&workspace, bytes, stream));
    ASSERT_OK(ambiFreeAsync(workspace, stream));
    return workspace;
}

/* A failed allocation frees every workspace that nothing owns. */
static size_t bytesStillOwned(void) {
    void *tooMuch = NULL;
    ASSERT_STATUS(ambiErrorMemoryAllocation, ambiMalloc(&tooMuch, SIZE_MAX));
    return fake.usedBytes;
}

Test(hip_workspace, a_stream_reuses_its_own_at_once) {
    const void *first = useWorkspace(1000, FIRST);
    cr_assert_eq(useWorkspace(2000, FIRST), first);
    cr_assert_eq(fake.allocations, 1);
    cr_assert_eq(fake.poolFrees, 0);
}

Test(hip_workspace, another_stream_gets_it_only_after_its_work) {
    const void *first = useWorkspace(2 * mebibyte, FIRST);
    cr_assert_neq(useWorkspace(1000, SECOND), first);
    fake.hasFinishedWork = true;
    cr_assert_eq(useWorkspace(2 * mebibyte, SECOND), first);
}

Test(hip_workspace, two_that_are_lent_differ_and_each_is_freed_once) {
    void *held = NULL;
    fake.hasFinishedWork = true;
    ASSERT_OK(ambiMallocWorkspace(&held, 1000, FIRST));
    cr_assert_neq(useWorkspace(1000, FIRST), held);
    ASSERT_OK(ambiFreeAsync(held, FIRST));
    ASSERT_STATUS(ambiErrorInvalidValue, ambiFreeAsync(held, FIRST));
}

Test(hip_workspace, other_pointers_go_to_the_pool) {
    ASSERT_OK(ambiFreeAsync(handles, FIRST));
    cr_assert_eq(fake.poolFrees, 1);
}

Test(hip_workspace, growing_sizes_keep_a_bounded_amount) {
    for (size_t size = 10; size <= 200; size += 10) useWorkspace(size * mebibyte, FIRST);
    cr_assert_leq(fake.usedBytes, (200 + 256) * mebibyte);
}

Test(hip_workspace, unused_ones_make_room) {
    void *memory = NULL;
    useWorkspace(200 * mebibyte, FIRST);
    useWorkspace(900 * mebibyte, FIRST);
    ASSERT_OK(ambiMalloc(&memory, 1000 * mebibyte));
    ASSERT_STATUS(ambiErrorMemoryAllocation, ambiMallocWorkspace(&memory, SIZE_MAX, FIRST));
}

Test(hip_workspace, a_reset_forgets_them) {
    useWorkspace(1000, FIRST);
    ASSERT_OK(ambiDeviceReset());
    cr_assert_eq(fake.usedBytes, 0);
    useWorkspace(1000, FIRST);
    cr_assert_eq(fake.allocations, 2);
}

Test(hip_workspace, a_capture_survives_and_its_graph_keeps_the_workspace) {
    const void *busy = useWorkspace(1000, FIRST);
    beginFakeCapture(FIRST);
    const void *captured = useWorkspace(1000, FIRST);
    cr_assert_neq(captured, busy, "the graph may be launched in any stream");
    cr_assert_eq(useWorkspace(1000, FIRST), captured);
    endFakeCapture();
    cr_assert_not(fake.spoiltCapture);

    fake.hasFinishedWork = true;
    cr_assert_neq(useWorkspace(1000, FIRST), captured);
    beginFakeCapture(FIRST);
    cr_assert_neq(useWorkspace(1000, FIRST), captured);
    endFakeCapture();
    cr_assert_eq(bytesStillOwned(), 2 * mebibyte);
}

Test(hip_workspace, an_updated_executable_keeps_it_after_the_graph_is_gone) {
    if (HIP_VERSION < 60200000) cr_skip_test("before HIP 6.2 a captured workspace stays until a reset");
    for (int update = 0; update < 3; update++) {
        beginFakeCapture(FIRST);
        useWorkspace(1000, FIRST);
        ambiGraph_t graph = endFakeCapture();
        ASSERT_OK(ambiGraphExecUpdate(EXECUTABLE, graph, NULL, NULL));
        ASSERT_OK(ambiGraphDestroy(graph));
        cr_assert_eq(bytesStillOwned(), mebibyte);
    }
    ASSERT_OK(ambiGraphExecDestroy(EXECUTABLE));
    cr_assert_eq(bytesStillOwned(), 0);
}

Test(hip_memory, pinned_memory_is_coherent_unless_asked_otherwise) {
    const unsigned asked[] = {ambiHostAllocPortable, ambiHostAllocWriteCombined};
    void *memory = NULL;
    for (int i = 0; i < LENGTH(asked); i++) {
        ASSERT_OK(ambiHostAlloc(&memory, 1, asked[i]));
        cr_assert_eq(fake.hostFlags, asked[i] | hipHostMallocCoherent);
    }
    ASSERT_OK(ambiHostAlloc(&memory, 1, hipHostMallocNonCoherent));
    cr_assert_eq(fake.hostFlags, hipHostMallocNonCoherent);
}

static ambiError_t launch(dim3 grid, unsigned threads) {
    fake.launchBound = 256;
    return ambiLaunchKernel(handles, grid, ambiDim3(threads, 1, 1), NULL, 0, NULL);
}

Test(hip_launch, limits_give_an_invalid_configuration) {
    ASSERT_OK(launch(ambiDim3(1, 65535, 65535), 256));
    ASSERT_STATUS(ambiErrorInvalidConfiguration, launch(ambiDim3(1, 65536, 1), 256));
    ASSERT_STATUS(ambiErrorInvalidConfiguration, launch(ambiDim3(1, 1, 65536), 256));
    ASSERT_STATUS(ambiErrorInvalidConfiguration, launch(ambiDim3(1, 1, 1), 257));
    ASSERT_DETAIL("at most 256");
    fake.launchStatus = hipErrorLaunchFailure;
    ASSERT_STATUS(ambiErrorLaunchFailure, launch(ambiDim3(1, 1, 1), 256));
}

Test(hip_launch, code_for_another_card_names_the_cure_in_every_version) {
    const hipError_t answers[] = {hipErrorNoBinaryForGpu, hipErrorInvalidDeviceFunction, hipErrorInvalidKernelFile};
    for (int i = 0; i < LENGTH(answers); i++) {
        fake.launchStatus = answers[i];
        ASSERT_STATUS(answers[i], launch(ambiDim3(1, 1, 1), 1));
        ASSERT_DETAIL("AMBI_ARCHS");
    }
}
