/* Times ambiGemm beside the vendor's BLAS on the same random data, and checks what both computed. */
#include <err.h>
#include <math.h>
#include <string.h>

#include "bench.h"
#include "kernels.h"
#include "peers/peers.h"
#include "timing.h"

enum { SAMPLED_ROWS = 16, BLOCK_THREADS = 128 };

typedef struct {
    ambiGemmDesc desc;
    const GemmType *type;
    const char *layout;
    void *a, *b, *c[2]; /* ambi's result, and the peer's */
    double *samples, *reference;
    unsigned sampledRows;
    ambiStream_t stream;
} Trial;

static size_t matrixBytes(ambiDataType type, int64_t count) {
    const size_t elementBytes = type == ambiF64 ? 8 : type == ambiF32 ? 4 : 2;
    return (size_t)count > SIZE_MAX / elementBytes ? SIZE_MAX : (size_t)count * elementBytes;
}

static void *allocateMatrix(const Trial *trial, int64_t count) {
    void *values = NULL;
    AMBI_CHECK(ambiMalloc(&values, matrixBytes(trial->type->element, count)));
    return values;
}

static void *randomOperand(const Trial *trial, int64_t lines, bool contiguousK, Distribution distribution,
                           uint64_t seed) {
    const FillArguments fill = {allocateMatrix(trial, lines * trial->desc.k),
                                trial->type->element,
                                distribution,
                                lines,
                                trial->desc.k,
                                contiguousK,
                                seed};
    AMBI_CHECK(fillRandom_launch(ambiDim3(1024, 1, 1), ambiDim3(BLOCK_THREADS, 1, 1), 0, trial->stream, fill));
    return fill.values;
}

static size_t sampleCount(const Trial *trial) { return trial->sampledRows * (size_t)trial->desc.n; }

/* Without a C, it computes the reference. The caller frees the result. */
static double *sample(const Trial *trial, const void *c) {
    const dim3 grid = ambiDim3((unsigned)((trial->desc.n + BLOCK_THREADS - 1) / BLOCK_THREADS), trial->sampledRows, 1);
    AMBI_CHECK(sampleRows_launch(grid, ambiDim3(BLOCK_THREADS, 1, 1), 0, trial->stream,
                                 (SampleArguments){trial->desc, trial->a, trial->b, c, trial->samples, c == NULL}));
    double *values = malloc(sampleCount(trial) * sizeof *values);
    if (!values) err(EXIT_FAILURE, "the sampled rows");
    AMBI_CHECK(ambiMemcpy(values, trial->samples, sampleCount(trial) * sizeof *values, ambiMemcpyDeviceToHost));
    return values;
}

/* In the Frobenius norm, relative to the reference. */
static double measureError(const Trial *trial, const void *c) {
    double *values = sample(trial, c), difference = 0, size = 0;
    for (size_t i = 0; i < sampleCount(trial); i++) {
        difference += (values[i] - trial->reference[i]) * (values[i] - trial->reference[i]);
        size += trial->reference[i] * trial->reference[i];
    }
    free(values);
    return sqrt(difference / size);
}

/* Several times what rounding explains, and far below what one lost term causes. A few results can cancel. */
static double tolerance(const Trial *trial) {
    const double sumEpsilon = trial->type->element == ambiF64 ? 0x1p-53 : 0x1p-22;
    return (sampleCount(trial) < 16 ? 256 : 4) * (trial->type->epsilon + sumEpsilon * sqrt((double)trial->desc.k));
}

static void enqueueOwn(const void *context) {
    const Trial *trial = context;
    AMBI_CHECK(ambiGemm(&trial->desc, trial->a, trial->b, trial->c[0], trial->stream));
}

static void enqueuePeer(const void *context) {
    const Trial *trial = context;
    if (!blasGemm(&trial->desc, trial->a, trial->b, trial->c[1], trial->stream))
        errx(EXIT_FAILURE, "%s failed", blasName);
}

static unsigned countFallbacks(const Trial *trial) {
    unsigned tiles = 0;
    AMBI_CHECK(ambiMemsetAsync(trial->desc.fallbackTiles, 0, sizeof tiles, trial->stream));
    enqueueOwn(trial);
    AMBI_CHECK(ambiMemcpy(&tiles, trial->desc.fallbackTiles, sizeof tiles, ambiMemcpyDeviceToHost));
    return tiles;
}

static json_t *measure(const Trial *trial, const ambiGemmPlan *plan) {
    const ambiGemmDesc *desc = &trial->desc;
    const bool hasPeer = blasGemm(desc, trial->a, trial->b, trial->c[1], trial->stream);
    /* All ones is a NaN in every type, so an element that is never written fails the check. */
    AMBI_CHECK(ambiMemsetAsync(trial->c[0], 0xFF, matrixBytes(desc->output, desc->m * desc->n), trial->stream));
    Contender sides[2] = {{enqueueOwn, trial, 0}, {hasPeer ? enqueuePeer : NULL, trial, 0}};
    timeOnDevice(sides, trial->stream);

    const double teraflop = 2e-12 * (double)desc->m * (double)desc->n * (double)desc->k,
                 error = measureError(trial, trial->c[0]);
    json_t *result = json_pack("{ss ss sI sI sI ss si sf so? sb}", "type", trial->type->name, "layout", trial->layout,
                               "m", (json_int_t)desc->m, "n", (json_int_t)desc->n, "k", (json_int_t)desc->k, "variant",
                               plan->variant->name, "split_k", plan->splitK, "tflops", teraflop / sides[0].seconds,
                               "error", json_real(error), "correct", error <= tolerance(trial));
    if (plan->variant->precision == ambiPrecisionSplit)
        json_object_set_new(result, "fallback_tiles", json_integer(countFallbacks(trial)));
    if (hasPeer)
        json_object_update_new(result,
                               json_pack("{ss sf so?}", "peer", blasName, "peer_tflops", teraflop / sides[1].seconds,
                                         "peer_error", json_real(measureError(trial, trial->c[1]))));
    return result;
}

static void measureVariants(Trial *trial, const Options *options, json_t *results) {
    const bool every = options->variant && strcmp(options->variant, "all") == 0;
    for (int i = 0; every ? ambiGemmGetVariant(i) != NULL : i == 0; i++) {
        trial->desc.variant = every ? ambiGemmGetVariant(i)->name : options->variant;
        ambiGemmPlan plan;
        const ambiError_t status = ambiGemmGetPlan(&plan, &trial->desc, trial->a, trial->b, trial->c[0]);
        if (every && status == ambiErrorNotSupported) continue; /* another type, card or shape */
        AMBI_CHECK(status);
        json_t *result = measure(trial, &plan);
        json_object_set_new(result, "data", json_string(options->data));
        if (!options->json) printGemmRow(result);
        json_array_append_new(results, result);
    }
}

static void runTrial(Trial trial, Shape shape, const Options *options, json_t *results) {
    const bool transA = trial.layout[0] == 'T', transB = trial.layout[1] == 'T';
    trial.desc = (ambiGemmDesc){
        .layout = ambiRowMajor,
        .transA = transA ? ambiTrans : ambiNoTrans,
        .transB = transB ? ambiTrans : ambiNoTrans,
        .m = shape.m,
        .n = shape.n,
        .k = shape.k,
        .lda = transA ? shape.m : shape.k,
        .ldb = transB ? shape.k : shape.n,
        .ldc = shape.n,
        .alpha = 1,
        .input = trial.type->element,
        .output = trial.type->element,
        .precision = trial.type->precision,
        .splitK = options->splitK,
    };
    trial.sampledRows = shape.m < SAMPLED_ROWS ? (unsigned)shape.m : SAMPLED_ROWS;
    trial.a = randomOperand(&trial, shape.m, !transA, options->distribution, 1);
    trial.b = randomOperand(&trial, shape.n, transB, options->distribution, 2);
    for (int side = 0; side < 2; side++) trial.c[side] = allocateMatrix(&trial, shape.m * shape.n);
    AMBI_CHECK(ambiMalloc((void **)&trial.samples, sampleCount(&trial) * sizeof(double)));
    AMBI_CHECK(ambiMalloc((void **)&trial.desc.fallbackTiles, sizeof(unsigned)));
    trial.reference = sample(&trial, NULL);

    measureVariants(&trial, options, results);

    free(trial.reference);
    void *const buffers[] = {trial.a, trial.b, trial.c[0], trial.c[1], trial.samples, trial.desc.fallbackTiles};
    for (size_t i = 0; i < sizeof buffers / sizeof *buffers; i++) AMBI_CHECK(ambiFree(buffers[i]));
}

bool benchGemm(const Options *options, json_t *results) {
    ambiStream_t stream = NULL;
    AMBI_CHECK(ambiStreamCreate(&stream));
    if (!options->json) printGemmHeading(blasName);
    const int total = options->typeCount * options->layoutCount * options->shapeCount;
    for (int i = 0; i < total; i++) {
        const Shape shape = options->shapes[i % options->shapeCount];
        const Trial trial = {.type = options->types[i / options->shapeCount / options->layoutCount],
                             .layout = options->layouts[i / options->shapeCount % options->layoutCount],
                             .stream = stream};
        if (options->json && total > 1) /* the table's rows are their own progress */
            fprintf(stderr, "[%d/%d] %s %s %lldx%lldx%lld\n", i + 1, total, trial.type->name, trial.layout,
                    (long long)shape.m, (long long)shape.n, (long long)shape.k);
        runTrial(trial, shape, options, results);
    }
    if (!options->json && !options->variant) printGemmMeans(results);
    AMBI_CHECK(ambiStreamDestroy(stream));

    size_t wrong = 0;
    for (size_t i = 0; i < json_array_size(results); i++)
        wrong += json_is_false(json_object_get(json_array_get(results, i), "correct"));
    if (wrong) warnx("%zu of %zu results are wrong", wrong, json_array_size(results));
    return wrong == 0;
}
