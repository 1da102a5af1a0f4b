/* Graphs and stream capture. */
#include <pthread.h>

#include "kernels.h"
#include "support/support.h"

TestSuite(graphs, .init = requireDevice, .timeout = 60);

static const dim3 one = {1, 1, 1};

static ambiStream_t createStream(void) {
    ambiStream_t stream = NULL;
    ASSERT_OK(ambiStreamCreate(&stream));
    return stream;
}

static ambiGraphExec_t instantiate(ambiGraph_t graph) {
    ambiGraphExec_t executable = NULL;
    ASSERT_OK(ambiGraphInstantiateWithFlags(&executable, graph, 0));
    return executable;
}

static ambiGraph_t endCapture(ambiStream_t stream) {
    ambiGraph_t graph = NULL;
    ASSERT_OK(ambiStreamEndCapture(stream, &graph));
    return graph;
}

static ambiGraph_t captureUpdates(int count, Update first, Update rest) {
    ambiStream_t stream = createStream();
    ASSERT_OK(ambiStreamBeginCapture(stream, ambiStreamCaptureModeGlobal));
    for (int i = 0; i < count; i++) ASSERT_OK(update_launch(one, one, 0, stream, i == 0 ? first : rest));
    return endCapture(stream);
}

static ambiGraphNodeType typeOf(ambiGraphNode_t node) {
    ambiGraphNodeType type;
    ASSERT_OK(ambiGraphNodeGetType(node, &type));
    return type;
}

Test(graphs, a_child_an_empty_node_and_a_copy_run_in_the_order_of_their_edges) {
    int *value = managedMemory(sizeof(int)), *copied = managedMemory(sizeof(int));
    const ambiMemcpy3DParms copy = {.srcPtr = make_ambiPitchedPtr(value, sizeof(int), sizeof(int), 1),
                                    .dstPtr = make_ambiPitchedPtr(copied, sizeof(int), sizeof(int), 1),
                                    .extent = make_ambiExtent(sizeof(int), 1, 1),
                                    .kind = ambiMemcpyDefault};
    ambiGraph_t graph, child = captureUpdates(2, (Update){value, 0, 3}, (Update){value, 2, 1});
    ambiGraphNode_t nested, empty, last;
    ASSERT_OK(ambiGraphCreate(&graph, 0));
    ASSERT_OK(ambiGraphAddMemcpyNode(&last, graph, NULL, 0, &copy));
    ASSERT_OK(ambiGraphAddChildGraphNode(&nested, graph, NULL, 0, child));
    ASSERT_OK(ambiGraphAddEmptyNode(&empty, graph, &nested, 1));
    ASSERT_OK(ambiGraphAddDependencies(graph, &empty, &last, 1));
    cr_assert_eq(typeOf(nested), ambiGraphNodeTypeGraph);
    cr_assert_eq(typeOf(empty), ambiGraphNodeTypeEmpty);
    cr_assert_eq(typeOf(last), ambiGraphNodeTypeMemcpy);
    ASSERT_OK(ambiGraphLaunch(instantiate(graph), NULL));
    ASSERT_OK(ambiDeviceSynchronize());
    cr_assert_eq(*copied, 7);
}

Test(graphs, a_capture_tells_its_state_and_its_last_node) {
    ambiStream_t stream = createStream();
    ambiStreamCaptureStatus capturing;
    ambiGraph_t graph = NULL;
    const ambiGraphNode_t *last = NULL;
    unsigned long long id = 0;
    size_t count = 0;
    int *value = deviceMemory(sizeof(int));
    ASSERT_OK(ambiStreamIsCapturing(stream, &capturing));
    cr_assert_eq(capturing, ambiStreamCaptureStatusNone);
    ASSERT_OK(ambiStreamBeginCapture(stream, ambiStreamCaptureModeGlobal));
    ASSERT_OK(ambiMemsetAsync(value, 0, sizeof(int), stream));
    ASSERT_OK(ambiStreamGetCaptureInfo(stream, &capturing, &id, &graph, &last, &count));
    cr_assert(capturing == ambiStreamCaptureStatusActive && count == 1);
    cr_assert_eq(typeOf(last[0]), ambiGraphNodeTypeMemset);
    cr_assert_eq(endCapture(stream), graph);
}

Test(graphs, an_allocation_spoils_a_capture_unless_that_is_relaxed) {
    ambiStream_t stream = createStream();
    ambiGraph_t graph;
    void *memory = NULL;
    ASSERT_OK(ambiStreamBeginCapture(stream, ambiStreamCaptureModeRelaxed));
    ASSERT_OK(ambiMalloc(&memory, 64));
    endCapture(stream);
    ASSERT_OK(ambiStreamBeginCapture(stream, ambiStreamCaptureModeThreadLocal));
    ASSERT_STATUS(ambiErrorStreamCaptureUnsupported, ambiMalloc(&memory, 64));
    ASSERT_STATUS(ambiErrorStreamCaptureInvalidated, ambiStreamEndCapture(stream, &graph));
}

Test(graphs, a_thread_may_exempt_itself_from_a_captures_rules) {
    ambiStream_t stream = createStream();
    ambiStreamCaptureMode mode = ambiStreamCaptureModeRelaxed;
    void *memory = NULL;
    ASSERT_OK(ambiStreamBeginCapture(stream, ambiStreamCaptureModeGlobal));
    ASSERT_OK(ambiThreadExchangeStreamCaptureMode(&mode));
    cr_assert_eq(mode, ambiStreamCaptureModeGlobal);
    ASSERT_OK(ambiMalloc(&memory, 64));
    ASSERT_OK(ambiThreadExchangeStreamCaptureMode(&mode));
    endCapture(stream);
}

typedef struct {
    ambiStream_t stream;
    ambiError_t allocating, ending;
} Intruder;

static void *intrude(void *data) {
    Intruder *intruder = data;
    void *memory = NULL;
    ambiGraph_t graph = NULL;
    intruder->allocating = ambiMalloc(&memory, 64);
    intruder->ending = ambiStreamEndCapture(intruder->stream, &graph);
    return NULL;
}

Test(graphs, a_captures_mode_says_what_other_threads_may_do) {
    if (onBackend("hip")) cr_skip_test("HIP's answer depends on its version");
    const struct {
        ambiStreamCaptureMode mode;
        ambiError_t allocating, ending;
    } rules[] = {{ambiStreamCaptureModeRelaxed, ambiSuccess, ambiSuccess},
                 {ambiStreamCaptureModeThreadLocal, ambiSuccess, ambiErrorStreamCaptureWrongThread},
                 {ambiStreamCaptureModeGlobal, ambiErrorStreamCaptureUnsupported, ambiErrorStreamCaptureInvalidated}};
    ambiStream_t streams[] = {createStream(), createStream(), createStream()};
    for (int i = 0; i < LENGTH(rules); i++) {
        Intruder intruder = {.stream = streams[i]};
        pthread_t thread;
        ASSERT_OK(ambiStreamBeginCapture(streams[i], rules[i].mode));
        cr_assert_eq(pthread_create(&thread, NULL, intrude, &intruder), 0);
        pthread_join(thread, NULL);
        cr_assert(intruder.allocating == rules[i].allocating && intruder.ending == rules[i].ending, "mode %d",
                  (int)rules[i].mode);
    }
}

Test(graphs, a_capture_may_not_wait_for_work_outside_it) {
    if (onBackend("hip")) cr_skip_test("HIP's answer depends on its version");
    ambiStream_t stream = createStream();
    ambiStreamCaptureStatus capturing;
    ambiEvent_t outside;
    ASSERT_OK(ambiEventCreate(&outside));
    ASSERT_OK(ambiEventRecord(outside, NULL));
    ASSERT_OK(ambiStreamBeginCapture(stream, ambiStreamCaptureModeGlobal));
    ASSERT_STATUS(ambiErrorStreamCaptureImplicit, ambiStreamIsCapturing(NULL, &capturing));
    ASSERT_STATUS(ambiErrorStreamCaptureIsolation, ambiStreamWaitEvent(stream, outside, 0));
}

Test(graphs, two_branches_may_wait_for_each_other) {
    if (!onBackend("cpu")) cr_skip_test("a GPU may run the branches in turn");
    int *flags = managedMemory(2 * sizeof(int));
    ambiStream_t streams[] = {createStream(), createStream()};
    ambiEvent_t event;
    ASSERT_OK(ambiEventCreate(&event));
    ASSERT_OK(ambiStreamBeginCapture(streams[0], ambiStreamCaptureModeGlobal));
    ASSERT_OK(ambiEventRecord(event, streams[0]));
    ASSERT_OK(ambiStreamWaitEvent(streams[1], event, 0));
    for (int i = 0; i < 2; i++) {
        ASSERT_OK(openGate_launch(one, one, 0, streams[i], (Gate){flags + i}));
        ASSERT_OK(waitAtGate_launch(one, one, 0, streams[i], (Gate){flags + 1 - i}));
    }
    ASSERT_OK(ambiEventRecord(event, streams[1]));
    ASSERT_OK(ambiStreamWaitEvent(streams[0], event, 0));
    ASSERT_OK(ambiGraphLaunch(instantiate(endCapture(streams[0])), streams[0]));
    ASSERT_OK(ambiStreamSynchronize(streams[0]));
    cr_assert(flags[0] && flags[1]);
}

enum { LAUNCHES = 200, NODES = 9 };

typedef struct {
    ambiGraphExec_t executable;
    ambiStream_t stream;
    ambiError_t status;
} Launcher;

static void *launchMany(void *data) {
    Launcher *launcher = data;
    for (int i = 0; i < LAUNCHES && !launcher->status; i++)
        launcher->status = ambiGraphLaunch(launcher->executable, launcher->stream);
    return NULL;
}

/* One graph adds its number and negates an even number of times. A node of another among those would subtract. */
Test(graphs, launches_from_two_threads_do_not_interleave_in_one_stream) {
    int *value = managedMemory(sizeof(int));
    ambiStream_t stream = createStream();
    Launcher launchers[2];
    pthread_t threads[2];
    for (int i = 0; i < 2; i++)
        launchers[i] = (Launcher){instantiate(captureUpdates(NODES, (Update){value, 1, i + 1}, (Update){value, -1, 0})),
                                  stream, ambiSuccess};
    for (int i = 0; i < 2; i++) cr_assert_eq(pthread_create(&threads[i], NULL, launchMany, &launchers[i]), 0);
    for (int i = 0; i < 2; i++) pthread_join(threads[i], NULL);
    ASSERT_OK(ambiDeviceSynchronize());
    cr_assert(!launchers[0].status && !launchers[1].status);
    cr_assert_eq(*value, 3 * LAUNCHES);
}

static void stamp(void *slot) {
    static _Atomic int clock;
    *(int *)slot = ++clock;
}

Test(graphs, every_node_of_a_random_graph_runs_after_those_that_it_depends_on) {
    enum { COUNT = 120, MOST_EDGES = 3 };
    int times[COUNT] = {0}, before[COUNT][MOST_EDGES];
    ambiGraphNode_t nodes[COUNT];
    ambiGraph_t graph;
    ASSERT_OK(ambiGraphCreate(&graph, 0));
    for (int i = 0; i < COUNT; i++) {
        ambiGraphNode_t after[MOST_EDGES];
        size_t edges = 0;
        for (int j = 0; j < MOST_EDGES; j++) {
            const int drawn = (int)(randomBits() % (COUNT / MOST_EDGES)) * MOST_EDGES + j; /* so that no two are one */
            before[i][j] = drawn < i ? drawn : -1;
            if (drawn < i) after[edges++] = nodes[drawn];
        }
        ASSERT_OK(ambiGraphAddHostNode(&nodes[i], graph, edges ? after : NULL, edges,
                                       &(ambiHostNodeParams){stamp, &times[i]}));
    }
    ambiGraphExec_t executable = instantiate(graph);
    for (int i = 0; i < 3; i++) ASSERT_OK(ambiGraphLaunch(executable, createStream()));
    ASSERT_OK(ambiGraphExecDestroy(executable));
    ASSERT_OK(ambiDeviceSynchronize());
    for (int i = 0; i < COUNT; i++) {
        cr_assert_gt(times[i], 2 * COUNT, "node %d ran before the last launch had started", i);
        for (int j = 0; j < MOST_EDGES; j++)
            cr_assert(before[i][j] < 0 || times[before[i][j]] < times[i], "node %d ran early", i);
    }
}
