#include "trial.h"

#include <err.h>
#include <math.h>

#include "timing.h"

enum {
    CALLS_IN_GRAPH = 10, /* at least; enough to hide the cost of launching the graph */
    MOST_COPIES = 64,
    COPY_ALIGNMENT = 512,    /* bytes, as an allocation has */
    MEMORY_BOUND_SIZE = 256, /* a product with a size up to this reuses its operands little */
};

enum { SEED_OF_A = 1, SEED_OF_B, SEED_OF_C, SEED_OF_BIAS, SEED_OF_SCALES };

static ambiGemmDesc describe(const Problem *problem) {
    const bool transA = problem->layout[0] == 'T', transB = problem->layout[1] == 'T';
    return (ambiGemmDesc){
        .layout = ambiRowMajor,
        .transA = transA ? ambiTrans : ambiNoTrans,
        .transB = transB ? ambiTrans : ambiNoTrans,
        .m = problem->m,
        .n = problem->n,
        .k = problem->k,
        .lda = transA ? problem->m : problem->k,
        .ldb = transB ? problem->k : problem->n,
        .ldc = problem->n,
        .alpha = 1,
        .beta = problem->beta,
        .input = problem->type->element,
        .output = outputOf(problem),
        .precision = problem->type->precision,
        .batchCount = problem->batch,
        .strideA = problem->m * problem->k,
        .strideB = problem->k * problem->n,
        .strideC = problem->m * problem->n,
    };
}

static double bytesOf(const Problem *problem, int64_t rows, int64_t columns) {
    return (double)problem->batch * (double)rows * (double)columns * problem->type->bytes;
}

static double bytesOfC(const Problem *problem) {
    return (double)problem->batch * (double)problem->m * (double)problem->n * outputBytesOf(problem);
}

/* Enough to fill the L2 cache three times. 1 if the cache does not matter, or no sane number of copies fills it. */
static int countCopies(const Problem *problem) {
    int cacheBytes = 0;
    AMBI_CHECK(ambiDeviceGetAttribute(&cacheBytes, ambiDevAttrL2CacheSize, 0));
    const double operandBytes = bytesOf(problem, problem->m + problem->n, problem->k);
    const double copies = ceil(3.0 * cacheBytes / operandBytes);
    const bool memoryBound =
        problem->m <= MEMORY_BOUND_SIZE || problem->n <= MEMORY_BOUND_SIZE || problem->k <= MEMORY_BOUND_SIZE;
    return memoryBound && copies > 1 && copies <= MOST_COPIES ? (int)copies : 1;
}

static void *makeOperand(const Trial *trial, FillArguments fill, size_t *copyBytes, ambiStream_t stream) {
    const double bytes =
        ceil(bytesOf(&trial->problem, fill.vectors, trial->problem.k) / COPY_ALIGNMENT) * COPY_ALIGNMENT;
    char *values = fill.values = allocateOnDevice(bytes, (size_t)trial->copies);
    *copyBytes = (size_t)bytes;
    fill.type = trial->problem.type->element;
    fill.k = trial->problem.k;
    fill.batch = trial->problem.batch;
    fillMatrices(fill, stream);
    for (int copy = 1; copy < trial->copies; copy++)
        AMBI_CHECK(ambiMemcpyAsync(values + copy * *copyBytes, values, *copyBytes, ambiMemcpyDeviceToDevice, stream));
    return values;
}

/* Where beta is 0, C is all ones. That is a NaN in every floating type, so an element that is never written is wrong.
 */
static void resetC(const Problem *problem, const GemmCall *call) {
    const FillArguments fill = {.values = call->c,
                                .type = call->desc.output,
                                .distribution = UNIFORM,
                                .vectors = problem->m,
                                .k = problem->n,
                                .batch = problem->batch,
                                .contiguousK = true,
                                .seed = SEED_OF_C};
    if (problem->beta != 0) fillMatrices(fill, call->stream);
    else AMBI_CHECK(ambiMemsetAsync(call->c, 0xFF, (size_t)bytesOfC(problem), call->stream));
}

static void addEpilogue(GemmCall *call, const Problem *problem) {
    static const ambiActivation activations[EPILOGUES] = {
        [BIAS_AND_RELU] = ambiActivationRelu, [BIAS_AND_GELU] = ambiActivationGelu};
    const FillArguments bias = {.values = allocateOnDevice((double)problem->n, (size_t)outputBytesOf(problem)),
                                .type = call->desc.output,
                                .distribution = UNIFORM,
                                .vectors = 1,
                                .k = problem->n,
                                .batch = 1,
                                .seed = SEED_OF_BIAS};
    fillMatrices(bias, call->stream);
    call->desc.bias = bias.values;
    call->desc.activation = activations[problem->epilogue];
}

/* The batch shares them. Block scales lie as cuBLASLt wants them: A's with the rows adjacent, and B's along k, padded.
 */
static ambiGemmScale makeScales(const Problem *problem, bool ofA, ambiStream_t stream) {
    enum { PADDING = 4 };
    const int64_t rows = ofA ? problem->m : problem->n, blocks = (problem->k - 1) / SCALE_BLOCK + 1;
    const int64_t paddedBlocks = (blocks + PADDING - 1) / PADDING * PADDING;
    ambiGemmScale scale = {.kind = ambiScalePerTensor};
    if (problem->scaling == ROW_SCALES) scale = (ambiGemmScale){.kind = ambiScalePerRow, .rowStride = 1};
    if (problem->scaling == BLOCK_SCALES)
        scale = ofA ? (ambiGemmScale){.kind = ambiScalePerRowBlock, .rowStride = 1, .kStride = rows}
                    : (ambiGemmScale){.kind = ambiScalePerBlock, .rowStride = paddedBlocks, .kStride = 1};
    const int64_t count = problem->scaling == BLOCK_SCALES ? rows * paddedBlocks : rows; /* enough for any kind */
    const FillArguments fill = {.values = allocateOnDevice((double)count, sizeof(float)),
                                .type = ambiF32,
                                .distribution = POSITIVE,
                                .vectors = 1,
                                .k = count,
                                .batch = 1,
                                .seed = SEED_OF_SCALES + ofA};
    fillMatrices(fill, stream);
    scale.values = fill.values;
    return scale;
}

Trial beginTrial(const Problem *problem, DataKind data, bool wantsPeer, ambiStream_t stream) {
    Trial trial = {.problem = *problem, .copies = countCopies(problem)};
    GemmCall call = {.desc = describe(problem), .stream = stream};
    const FillArguments a = {
        .distribution = data.a, .vectors = problem->m, .contiguousK = !call.desc.transA, .seed = SEED_OF_A};
    const FillArguments b = {
        .distribution = data.b, .vectors = problem->n, .contiguousK = call.desc.transB, .seed = SEED_OF_B};
    if (problem->epilogue) addEpilogue(&call, problem);
    if (problem->scaling) call.desc.scaleA = makeScales(problem, true, stream);
    if (problem->scaling) call.desc.scaleB = makeScales(problem, false, stream);
    call.a = makeOperand(&trial, a, &trial.copyBytesA, stream);
    call.b = makeOperand(&trial, b, &trial.copyBytesB, stream);
    for (Side side = OWN; side < SIDES; side++) {
        call.c = allocateOnDevice(bytesOfC(problem), 1);
        trial.calls[side] = call;
    }
    resetC(problem, &call);
    trial.reference = computeReference(&call, problem->type);
    trial.hasPeer = wantsPeer && blasGemm(&call);
    AMBI_CHECK(ambiStreamSynchronize(stream));
    return trial;
}

void endTrial(Trial *trial) {
    freeReference(&trial->reference);
    AMBI_CHECK(ambiFree((void *)trial->calls[OWN].desc.bias));
    AMBI_CHECK(ambiFree((void *)trial->calls[OWN].desc.scaleA.values));
    AMBI_CHECK(ambiFree((void *)trial->calls[OWN].desc.scaleB.values));
    AMBI_CHECK(ambiFree((void *)trial->calls[OWN].a));
    AMBI_CHECK(ambiFree((void *)trial->calls[OWN].b));
    for (Side side = OWN; side < SIDES; side++) AMBI_CHECK(ambiFree(trial->calls[side].c));
}

static void enqueueOwn(const void *context) {
    const GemmCall *call = context;
    AMBI_CHECK(ambiGemm(&call->desc, call->a, call->b, call->c, call->stream));
}

static void enqueuePeer(const void *context) {
    if (!blasGemm(context)) errx(EXIT_FAILURE, "%s failed", blasName);
}

static void (*const enqueueOf[SIDES])(const void *context) = {[OWN] = enqueueOwn, [PEER] = enqueuePeer};

typedef struct {
    GemmCall calls[MOST_COPIES];
    int callCount; /* in the graph */
    ambiGraphExec_t graph;
} Replay;

static void enqueueReplay(const void *context) {
    const Replay *replay = context;
    AMBI_CHECK(ambiGraphLaunch(replay->graph, replay->calls[0].stream));
}

static void capture(Replay *replay, const Trial *trial, Side side, GemmCall call, int copies) {
    replay->callCount = (CALLS_IN_GRAPH + copies - 1) / copies * copies;
    for (int copy = 0; copy < copies; copy++) {
        replay->calls[copy] = call;
        replay->calls[copy].a = (const char *)call.a + copy * trial->copyBytesA;
        replay->calls[copy].b = (const char *)call.b + copy * trial->copyBytesB;
    }
    ambiGraph_t graph = NULL;
    AMBI_CHECK(ambiStreamBeginCapture(call.stream, ambiStreamCaptureModeRelaxed));
    for (int i = 0; i < replay->callCount; i++) enqueueOf[side](&replay->calls[i % copies]);
    AMBI_CHECK(ambiStreamEndCapture(call.stream, &graph));
    AMBI_CHECK(ambiGraphInstantiateWithFlags(&replay->graph, graph, 0));
    AMBI_CHECK(ambiGraphDestroy(graph));
}

/* The peer has a workspace of its own, so ambi is given one too, and neither graph allocates. */
static void timeReplays(const Trial *trial, int copies, double budgetSeconds, double seconds[SIDES]) {
    GemmCall own = trial->calls[OWN];
    ambiGemmPlan plan;
    AMBI_CHECK(ambiGemmGetPlan(&plan, &own.desc, own.a, own.b, own.c));
    own.desc.workspaceBytes = plan.workspaceBytes;
    if (plan.workspaceBytes) own.desc.workspace = allocateOnDevice((double)plan.workspaceBytes, 1);

    Replay replays[SIDES];
    Contender sides[SIDES] = {{0}};
    const Side sideCount = trial->hasPeer ? SIDES : PEER;
    for (Side side = OWN; side < sideCount; side++) {
        capture(&replays[side], trial, side, side == OWN ? own : trial->calls[PEER], copies);
        sides[side] = (Contender){.enqueue = enqueueReplay, .context = &replays[side]};
    }
    timeOnDevice(sides, own.stream, budgetSeconds);
    for (Side side = OWN; side < sideCount; side++) {
        seconds[side] = sides[side].seconds / replays[side].callCount;
        AMBI_CHECK(ambiGraphExecDestroy(replays[side].graph));
    }
    AMBI_CHECK(ambiFree(own.desc.workspace));
}

static void timePlainCalls(const Trial *trial, double budgetSeconds, double seconds[SIDES]) {
    Contender sides[SIDES] = {{.enqueue = enqueueOwn, .context = &trial->calls[OWN]},
                              {.enqueue = trial->hasPeer ? enqueuePeer : NULL, .context = &trial->calls[PEER]}};
    timeOnDevice(sides, trial->calls[OWN].stream, budgetSeconds);
    for (Side side = OWN; side < SIDES; side++) seconds[side] = sides[side].seconds;
}

Measurement measureTrial(const Trial *trial, Method method, double budgetSeconds) {
    Measurement measurement = {0};
    const Side sideCount = trial->hasPeer ? SIDES : PEER;
    for (Side side = OWN; side < sideCount; side++) resetC(&trial->problem, &trial->calls[side]);
    if (method == PLAIN_CALLS) timePlainCalls(trial, budgetSeconds, measurement.seconds);
    else timeReplays(trial, method == COLD_REPLAYS ? trial->copies : 1, budgetSeconds, measurement.seconds);

    for (Side side = OWN; side < sideCount; side++) {
        if (trial->problem.beta != 0) { /* the timed calls have piled up in C, so one more is judged */
            resetC(&trial->problem, &trial->calls[side]);
            enqueueOf[side](&trial->calls[side]);
        }
        measurement.verdicts[side] = judgeResult(&trial->reference, &trial->calls[side]);
    }
    return measurement;
}

unsigned countFallbackTiles(const Trial *trial) {
    GemmCall call = trial->calls[OWN];
    unsigned tiles = 0;
    call.desc.fallbackTiles = allocateOnDevice(1, sizeof tiles);
    AMBI_CHECK(ambiMemsetAsync(call.desc.fallbackTiles, 0, sizeof tiles, call.stream));
    enqueueOwn(&call);
    AMBI_CHECK(ambiMemcpy(&tiles, call.desc.fallbackTiles, sizeof tiles, ambiMemcpyDeviceToHost));
    AMBI_CHECK(ambiFree(call.desc.fallbackTiles));
    return tiles;
}
