/* Times ambiGemm beside the vendor's BLAS on the same random data, and records the results as JSON. */
#include <err.h>
#include <math.h>

#include "bench.h"
#include "trial.h"

static void setNumber(json_t *result, const char *prefix, const char *key, double value) {
    char name[64];
    snprintf(name, sizeof name, "%s%s", prefix, key);
    json_object_set_new(result, name, isfinite(value) ? json_real(value) : json_null());
}

static void recordSpeeds(json_t *result, const Trial *trial, const char *key, const Measurement *measurement) {
    const Problem *problem = &trial->problem;
    const double teraflop =
        2e-12 * (double)problem->batch * (double)problem->m * (double)problem->n * (double)problem->k;
    setNumber(result, "", key, teraflop / measurement->seconds[OWN]);
    if (trial->hasPeer) setNumber(result, "peer_", key, teraflop / measurement->seconds[PEER]);
    if (!measurement->verdicts[OWN].correct) json_object_set_new(result, "correct", json_false());
}

static void recordErrors(json_t *result, const char *prefix, Verdict verdict) {
    setNumber(result, prefix, "error", verdict.norm);
    setNumber(result, prefix, "element_error", verdict.element);
}

static json_t *describeResult(const Problem *problem, DataKind data, const ambiGemmPlan *plan) {
    json_t *dataName = data.a == data.b ? json_string(distributionNames[data.a])
                                        : json_sprintf("%s:%s", distributionNames[data.a], distributionNames[data.b]);
    return json_pack("{ss ss sI sI sI sI sf so so* ss si sb}", "type", problem->type->name, "layout", problem->layout,
                     "m", (json_int_t)problem->m, "n", (json_int_t)problem->n, "k", (json_int_t)problem->k, "batch",
                     (json_int_t)problem->batch, "beta", problem->beta, "data", dataName, "file",
                     json_string(problem->file), "variant", plan->variant->name, "split_k", plan->splitK, "correct",
                     true);
}

static void measure(json_t *result, const Trial *trial, double budgetSeconds) {
    const Measurement plain = measureTrial(trial, PLAIN_CALLS, budgetSeconds);
    recordSpeeds(result, trial, "tflops", &plain);
    recordErrors(result, "", plain.verdicts[OWN]);
    if (trial->hasPeer) {
        json_object_set_new(result, "peer", json_string(blasName));
        recordErrors(result, "peer_", plain.verdicts[PEER]);
    }
    if (fmax(plain.seconds[OWN], plain.seconds[PEER]) > SMALL_CALL_SECONDS) return;

    const Measurement replayed = measureTrial(trial, GRAPH_REPLAYS, budgetSeconds);
    recordSpeeds(result, trial, "graph_tflops", &replayed);
    if (trial->copies == 1) return;

    const Measurement cold = measureTrial(trial, COLD_REPLAYS, budgetSeconds);
    recordSpeeds(result, trial, "cold_tflops", &cold);
}

static void measureVariants(Trial *trial, DataKind data, const Options *options, json_t *results) {
    GemmCall *call = &trial->calls[OWN];
    ambiGemmPlan unforced;
    AMBI_CHECK(ambiGemmGetPlan(&unforced, &call->desc, call->a, call->b, call->c));
    const int variantCount = options->variantCount ? options->variantCount : 1;
    for (int i = 0; i < variantCount * options->splitKCount; i++) {
        call->desc.variant = options->variants[i / options->splitKCount];
        call->desc.splitK = options->splitKs[i % options->splitKCount];
        ambiGemmPlan plan;
        const ambiError_t status = ambiGemmGetPlan(&plan, &call->desc, call->a, call->b, call->c);
        if (variantCount > 1 && status == ambiErrorNotSupported) continue; /* for another type, card or shape */
        AMBI_CHECK(status);

        json_t *result = describeResult(&trial->problem, data, &plan);
        if (trial->problem.epilogue)
            json_object_set_new(result, "epilogue", json_string(epilogueNames[trial->problem.epilogue]));
        if (trial->problem.type->bytes == 1)
            json_object_set_new(result, "scales", json_string(scalingNames[trial->problem.scaling]));
        if (call->desc.variant)
            json_object_set_new(result, "planned",
                                json_boolean(plan.variant == unforced.variant && plan.splitK == unforced.splitK));
        measure(result, trial, options->seconds);
        if (plan.variant->precision == ambiPrecisionSplit)
            json_object_set_new(result, "fallback_tiles", json_integer(countFallbackTiles(trial)));
        if (!options->json) printGemmRow(result);
        json_array_append_new(results, result);
    }
}

bool benchGemm(const Options *options, json_t *results) {
    ambiStream_t stream = NULL;
    AMBI_CHECK(ambiStreamCreate(&stream));
    if (!options->json) printGemmHeading(blasName);
    const size_t total = options->problems.count * options->dataCount;
    for (size_t i = 0; i < total; i++) {
        const Problem *problem = &options->problems.items[i / options->dataCount];
        const DataKind data = options->data[i % options->dataCount];
        if (options->json && total > 1) /* the table's rows are their own progress */
            fprintf(stderr, "[%zu/%zu] %s %s %lldx%lldx%lld\n", i + 1, total, problem->type->name, problem->layout,
                    (long long)problem->m, (long long)problem->n, (long long)problem->k);
        Trial trial = beginTrial(problem, data, true, stream);
        measureVariants(&trial, data, options, results);
        endTrial(&trial);
    }
    AMBI_CHECK(ambiStreamDestroy(stream));

    size_t wrong = 0;
    for (size_t i = 0; i < json_array_size(results); i++)
        wrong += json_is_false(json_object_get(json_array_get(results, i), "correct"));
    if (wrong) warnx("%zu of %zu results are wrong", wrong, json_array_size(results));
    if (!json_array_size(results)) warnx("none of these variants serves these types and shapes");
    return wrong == 0 && json_array_size(results) > 0;
}
