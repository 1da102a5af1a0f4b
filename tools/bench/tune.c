/* ambi-bench tune: times each variant on each problem, and saves the times where the planner looks for them. */
#include <err.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bench.h"
#include "plan/tuning_file.h"
#include "replace_file.h"
#include "trial.h"

/* Makes the file's folder. A place that cannot be written is found before the measuring, not after it. */
static void preparePlace(char *path) {
    char *lastSlash = strrchr(path, '/');
    for (char *slash = path; lastSlash > path && slash != lastSlash;) {
        slash = strchr(slash + 1, '/');
        *slash = '\0';
        const bool exists = access(path, F_OK) == 0 || mkdir(path, ACCESSPERMS) == 0;
        if (!exists || (slash == lastSlash && access(path, W_OK) != 0)) err(EXIT_FAILURE, "%s", path);
        *slash = '/';
    }
}

/* A variant of full precision serves the looser types too, but is timed only as its own. */
static bool isOfType(const ambiGemmVariant *variant, const GemmType *type) {
    const bool isFull = variant->precision == ambiPrecisionReproducible;
    return variant->input == type->element && type->precision == (isFull ? ambiPrecisionDefault : variant->precision);
}

static bool isHostCode(const ambiGemmVariant *variant) { return strcmp(variant->family, "cpu") == 0; }

static double timeVariant(const Trial *trial, double budgetSeconds) {
    Measurement measurement = measureTrial(trial, PLAIN_CALLS, budgetSeconds);
    if (measurement.verdicts[OWN].correct && measurement.seconds[OWN] < SMALL_CALL_SECONDS)
        measurement = measureTrial(trial, GRAPH_REPLAYS, budgetSeconds);
    if (!measurement.verdicts[OWN].correct)
        errx(EXIT_FAILURE, "%s gave a wrong result, so nothing is saved", trial->calls[OWN].desc.variant);
    return measurement.seconds[OWN];
}

static void addTime(ambiTuning *tuning, const ambiGemmDesc *desc, double seconds) {
    tuning->times = reallocarray(tuning->times, tuning->count + 1, sizeof *tuning->times);
    if (!tuning->times) err(EXIT_FAILURE, "the times");
    ambiTunedTime *time = &tuning->times[tuning->count++];
    *time = (ambiTunedTime){.transA = desc->transA,
                            .transB = desc->transB,
                            .m = desc->m,
                            .n = desc->n,
                            .k = desc->k,
                            .batch = desc->batchCount,
                            .nanoseconds = (int64_t)fmax(seconds * 1e9, 1)};
    snprintf(time->variant, sizeof time->variant, "%s", desc->variant);
}

/* Returns the fastest variant's name. */
static const char *timeVariants(ambiTuning *tuning, Problem problem, double budgetSeconds, ambiStream_t stream) {
    problem.beta = 0; /* the file has no place for it */
    Trial trial = beginTrial(&problem, (DataKind){UNIFORM, UNIFORM}, false, stream);
    GemmCall *call = &trial.calls[OWN];
    const char *fastest = "no variant of its own";
    double leastSeconds = INFINITY;
    ambiGemmPlan plan;
    AMBI_CHECK(ambiGemmGetPlan(&plan, &call->desc, call->a, call->b, call->c));
    const bool hasHostCode = isHostCode(plan.variant); /* which no emulated kernel could beat */
    const ambiGemmVariant *variant = NULL;
    for (int i = 0; (variant = ambiGemmGetVariant(i)); i++) {
        call->desc.variant = variant->name;
        if (!isOfType(variant, problem.type) || (hasHostCode && !isHostCode(variant))) continue;
        const ambiError_t status = ambiGemmGetPlan(&plan, &call->desc, call->a, call->b, call->c);
        if (status == ambiErrorNotSupported) continue; /* for another card or shape */
        AMBI_CHECK(status);
        const double seconds = timeVariant(&trial, budgetSeconds);
        addTime(tuning, &call->desc, seconds);
        if (seconds < leastSeconds) fastest = variant->name;
        leastSeconds = fmin(leastSeconds, seconds);
    }
    endTrial(&trial);
    return fastest;
}

static bool save(const ambiTuning *tuning, const ambiDeviceProp *card, const char *path) {
    char *text = NULL;
    size_t length = 0;
    FILE *memory = open_memstream(&text, &length);
    if (memory) ambiWriteTuning(memory, tuning, card);
    if (!memory || ferror(memory) || fclose(memory) != 0) err(EXIT_FAILURE, "%s", path);
    const bool saved = replaceFile(path, text, length);
    free(text);
    return saved;
}

bool tuneGemm(const Options *options, json_t *results) {
    ambiDeviceProp card;
    AMBI_CHECK(ambiGetDeviceProperties(&card, 0));
    char path[AMBI_TUNING_PATH_BYTES];
    if (!ambiFindTuningFile(path, &card)) errx(MISUSE, "set AMBI_GEMM_TUNING to the file to write");
    preparePlace(path);
    setenv("AMBI_GEMM_TUNING", "", 1); /* the old file has no say in its successor */

    ambiStream_t stream = NULL;
    AMBI_CHECK(ambiStreamCreate(&stream));
    ambiTuning tuning = {0};
    for (size_t i = 0; i < options->problems.count; i++) {
        const Problem *problem = &options->problems.items[i];
        fprintf(stderr, "[%zu/%zu] %s %s %lld of %lldx%lldx%lld: ", i + 1, options->problems.count, problem->type->name,
                problem->layout, (long long)problem->batch, (long long)problem->m, (long long)problem->n,
                (long long)problem->k);
        fprintf(stderr, "%s\n", timeVariants(&tuning, *problem, options->seconds, stream));
    }
    AMBI_CHECK(ambiStreamDestroy(stream));

    if (!tuning.count) errx(EXIT_FAILURE, "this card has no variant of these types, so nothing is saved");
    if (tuning.count > AMBI_MOST_TUNED_TIMES)
        errx(EXIT_FAILURE, "a file holds at most %d times", AMBI_MOST_TUNED_TIMES);
    const bool saved = save(&tuning, &card, path);
    if (saved && !options->json) printf("Saved %zu times in %s\n", tuning.count, path);
    if (saved)
        json_array_append_new(results,
                              json_pack("{so* sI}", "file", json_string(path), "times", (json_int_t)tuning.count));
    free(tuning.times);
    return saved;
}
