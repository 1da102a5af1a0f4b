/* Sum and scan beside the vendor's library, and the transpose beside a device copy. */
#include <math.h>

#include <ambi/algorithms.h>

#include "bench.h"
#include "peers/peers.h"
#include "timing.h"

typedef struct {
    float *from, *to;
    int64_t count, rows, columns; /* the matrix is the largest near-square one that `count` floats hold */
    ambiStream_t stream;
    float *given, *got; /* on the host */
} Arrays;

static void sum(const void *context) {
    const Arrays *a = context;
    AMBI_CHECK(ambiSumF32(a->from, a->count, a->to, a->stream));
}

static void scan(const void *context) {
    const Arrays *a = context;
    AMBI_CHECK(ambiInclusiveScanF32(a->from, a->count, a->to, a->stream));
}

static void transpose(const void *context) {
    const Arrays *a = context;
    AMBI_CHECK(ambiTransposeF32(a->rows, a->columns, a->from, a->columns, a->to, a->rows, a->stream));
}

static void peerSum(const void *context) {
    const Arrays *a = context;
    AMBI_CHECK(vendorAlgorithms.sum(a->from, a->count, a->to, a->stream));
}

static void peerScan(const void *context) {
    const Arrays *a = context;
    AMBI_CHECK(vendorAlgorithms.inclusiveScan(a->from, a->count, a->to, a->stream));
}

static void copy(const void *context) {
    const Arrays *a = context;
    AMBI_CHECK(
        ambiMemcpyAsync(a->to, a->from, a->rows * a->columns * sizeof(float), ambiMemcpyDeviceToDevice, a->stream));
}

/* Errors are relative to the exact value. The data is positive, so nothing cancels. A NaN stays. */
static double worse(double error, double got, double exact) {
    const double own = got == exact ? 0 : fabs(got / exact - 1);
    return own > error || isnan(own) ? own : error;
}

static double sumError(const Arrays *a) {
    double exact = 0;
    for (int64_t i = 0; i < a->count; i++) exact += a->given[i];
    return worse(0, a->got[0], exact);
}

static double scanError(const Arrays *a) {
    double exact = 0, error = 0;
    for (int64_t i = 0; i < a->count; i++) error = worse(error, a->got[i], exact += a->given[i]);
    return error;
}

static double transposeError(const Arrays *a) {
    double error = 0;
    for (int64_t i = 0; i < a->rows * a->columns; i++)
        error = worse(error, a->got[i % a->columns * a->rows + i / a->columns], a->given[i]);
    return error;
}

typedef struct {
    const char *name, *peer;
    void (*own)(const void *), (*theirs)(const void *);
    double (*error)(const Arrays *);
    int64_t floatsMoved;
    double tolerance;
} Race;

static bool runRace(const Race *race, const Arrays *a, bool prints, json_t *results) {
    AMBI_CHECK(ambiMemsetAsync(a->to, 0xff, a->count * sizeof(float), a->stream));
    race->own(a);
    AMBI_CHECK(ambiMemcpyAsync(a->got, a->to, a->count * sizeof(float), ambiMemcpyDeviceToHost, a->stream));
    AMBI_CHECK(ambiStreamSynchronize(a->stream));
    const double error = race->error(a);
    const bool right = error <= race->tolerance;

    Contender sides[2] = {{race->own, a, 0}, {race->peer ? race->theirs : NULL, a, 0}};
    timeOnDevice(sides, a->stream, SUSTAINED_BUDGET);
    const double gigabytes = (double)race->floatsMoved * sizeof(float) / 1e9;
    const double ours = gigabytes / sides[0].seconds, theirs = gigabytes / sides[1].seconds;
    if (prints) printf("%-10s %8.1f GB/s  error %7.1e", race->name, ours, error);
    if (prints && race->peer) printf("  %-4s %8.1f GB/s  %.3fx", race->peer, theirs, ours / theirs);
    if (prints) puts(right ? "" : "  WRONG");
    json_array_append_new(results, json_pack("{ss sI sf so? ss* so*}", "kernel", race->name, "count",
                                             (json_int_t)a->count, "gbps", ours, "error", json_real(error), "peer",
                                             race->peer, "peer_gbps", race->peer ? json_real(theirs) : NULL));
    return right;
}

bool benchMemory(const Options *options, json_t *results) {
    Arrays a = {.count = options->count, .rows = (int64_t)sqrt((double)options->count)};
    a.columns = a.count / a.rows;
    const size_t bytes = a.count * sizeof(float);
    AMBI_CHECK(ambiStreamCreate(&a.stream));
    AMBI_CHECK(ambiMalloc((void **)&a.from, bytes));
    AMBI_CHECK(ambiMalloc((void **)&a.to, bytes));
    AMBI_CHECK(ambiMallocHost((void **)&a.given, bytes));
    AMBI_CHECK(ambiMallocHost((void **)&a.got, bytes));
    const FillArguments fill = {.values = a.from,
                                .type = ambiF32,
                                .distribution = POSITIVE,
                                .vectors = 1,
                                .k = a.count,
                                .batch = 1,
                                .contiguousK = true,
                                .seed = 1};
    fillMatrices(fill, a.stream);
    AMBI_CHECK(ambiMemcpyAsync(a.given, a.from, bytes, ambiMemcpyDeviceToHost, a.stream));

    const Race races[] = {
        {"sum", vendorAlgorithms.name, sum, peerSum, sumError, a.count, 1e-5},
        {"scan", vendorAlgorithms.name, scan, peerScan, scanError, 2 * a.count, 1e-4},
        {"transpose", "copy", transpose, copy, transposeError, 2 * a.rows * a.columns, 0},
    };
    bool right = true;
    for (size_t i = 0; i < sizeof races / sizeof *races; i++) right &= runRace(&races[i], &a, !options->json, results);

    AMBI_CHECK(ambiFreeHost(a.got));
    AMBI_CHECK(ambiFreeHost(a.given));
    AMBI_CHECK(ambiFree(a.to));
    AMBI_CHECK(ambiFree(a.from));
    AMBI_CHECK(ambiStreamDestroy(a.stream));
    return right;
}
