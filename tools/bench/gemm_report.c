/* The matmul's table and its summary, both made from the results' JSON. */
#include <math.h>
#include <string.h>

#include "bench.h"

enum { TALL_ROWS = 128 }; /* shapes with fewer rows are limited by memory, so a mean is also given without them */

/* The ways in which a result can be timed. One that a result lacks would not have differed from the one before. */
static const struct {
    const char *name, *own, *peer;
} timings[] = {
    {"calls", "tflops", "peer_tflops"},
    {"graph", "graph_tflops", "peer_graph_tflops"},
    {"cold", "cold_tflops", "peer_cold_tflops"},
};
enum { TIMINGS = sizeof timings / sizeof *timings };

const char *textOf(const json_t *result, const char *key) { return json_string_value(json_object_get(result, key)); }

double numberOf(const json_t *result, const char *key) {
    const json_t *value = json_object_get(result, key);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

bool sameMember(const json_t *first, const json_t *other, const char *key) {
    return json_equal(json_object_get(first, key), json_object_get(other, key));
}

static bool hasTiming(const json_t *result, int timing) { return json_object_get(result, timings[timing].own); }

static double ratio(const json_t *result, int timing) {
    while (timing > 0 && !hasTiming(result, timing)) timing--;
    return numberOf(result, timings[timing].own) / numberOf(result, timings[timing].peer);
}

typedef struct {
    char text[64];
} Label;

static Label shapeOf(const json_t *result) {
    Label label;
    int length = 0;
    if (numberOf(result, "batch") > 1)
        length = snprintf(label.text, sizeof label.text, "%.0f of ", numberOf(result, "batch"));
    snprintf(label.text + length, sizeof label.text - length, "%.0fx%.0fx%.0f%s", numberOf(result, "m"),
             numberOf(result, "n"), numberOf(result, "k"), numberOf(result, "beta") != 0 ? " +C" : "");
    return label;
}

void printGemmHeading(const char *peer) {
    printf("%-7s %-6s %-22s %-30s %9s %8s", "type", "layout", "m x n x k", "variant/slices of k", "TFLOP/s", "error");
    if (peer) printf(" %9s %8s %6s %6s %6s", peer, "error", "ratio", "graph", "cold");
    putchar('\n');
}

void printGemmRow(const json_t *result) {
    Label variant;
    snprintf(variant.text, sizeof variant.text, "%s/%.0f", textOf(result, "variant"), numberOf(result, "split_k"));
    printf("%-7s %-6s %-22s %-30s %9.4g %8.1e", textOf(result, "type"), textOf(result, "layout"), shapeOf(result).text,
           variant.text, numberOf(result, "tflops"), numberOf(result, "error"));
    if (textOf(result, "peer")) {
        printf(" %9.4g %8.1e", numberOf(result, "peer_tflops"), numberOf(result, "peer_error"));
        for (int timing = 0; timing < TIMINGS && hasTiming(result, timing); timing++)
            printf(" %6.2f", ratio(result, timing));
    }
    if (strcmp(textOf(result, "data"), distributionNames[UNIFORM]) != 0) printf("  %s", textOf(result, "data"));
    if (textOf(result, "scales")) printf("  scales: %s", textOf(result, "scales"));
    if (textOf(result, "epilogue")) printf("  with %s", textOf(result, "epilogue"));
    if (numberOf(result, "fallback_tiles") >= 0) printf("  %.0f tiles fell back", numberOf(result, "fallback_tiles"));
    if (json_is_true(json_object_get(result, "planned"))) printf("  (ambi's choice)");
    puts(json_is_true(json_object_get(result, "correct")) ? "" : "  WRONG");
    fflush(stdout);
}

/* The results that have a peer, under the name of their file, or of their type and layout. */
static json_t *groupResults(const json_t *results) {
    json_t *groups = json_object();
    for (size_t i = 0; i < json_array_size(results); i++) {
        json_t *result = json_array_get(results, i);
        if (!isfinite(ratio(result, 0))) continue;
        Label kind;
        snprintf(kind.text, sizeof kind.text, "%s %s", textOf(result, "type"), textOf(result, "layout"));
        const char *name = textOf(result, "file") ? textOf(result, "file") : kind.text;
        if (!json_object_get(groups, name)) json_object_set_new(groups, name, json_array());
        json_array_append(json_object_get(groups, name), result);
    }
    return groups;
}

/* NULL if no result of the group was timed in this way. */
static json_t *summariseGroup(const char *name, const json_t *group, int timing) {
    const size_t count = json_array_size(group);
    const json_t *worst = json_array_get(group, 0);
    double logs = 0, tallLogs = 0;
    size_t timed = 0, tallCount = 0;
    for (size_t i = 0; i < count; i++) {
        const json_t *result = json_array_get(group, i);
        timed += hasTiming(result, timing);
        if (ratio(result, timing) < ratio(worst, timing)) worst = result;
        logs += log(ratio(result, timing));
        if (numberOf(result, "m") < TALL_ROWS) continue;
        tallLogs += log(ratio(result, timing));
        tallCount++;
    }
    if (!timed) return NULL;
    json_t *worstShape = json_sprintf("%s %s %s, %s", textOf(worst, "type"), textOf(worst, "layout"),
                                      shapeOf(worst).text, textOf(worst, "data"));
    json_t *tallMean = tallCount > 0 && tallCount < count ? json_real(exp(tallLogs / (double)tallCount)) : NULL;
    return json_pack("{ss ss sI sf so* sf so}", "group", name, "timing", timings[timing].name, "count",
                     (json_int_t)count, "mean", exp(logs / (double)count), "tall_mean", tallMean, "worst",
                     ratio(worst, timing), "worst_shape", worstShape);
}

json_t *summariseGemm(const json_t *results) {
    json_t *summary = json_array(), *groups = groupResults(results), *group = NULL;
    const char *name = NULL;
    json_object_foreach(groups, name, group) {
        for (int timing = 0; timing < TIMINGS && json_array_size(group) > 1; timing++)
            json_array_append_new(summary, summariseGroup(name, group, timing));
    }
    json_decref(groups);
    return summary;
}

void printGemmSummary(const json_t *summary) {
    if (json_array_size(summary)) puts("\nGeometric mean of the ratio:");
    for (size_t i = 0; i < json_array_size(summary); i++) {
        const json_t *line = json_array_get(summary, i);
        printf("%s, %-5s %.2f over %.0f", textOf(line, "group"), textOf(line, "timing"), numberOf(line, "mean"),
               numberOf(line, "count"));
        if (numberOf(line, "tall_mean") > 0) printf(" (%.2f where m >= %d)", numberOf(line, "tall_mean"), TALL_ROWS);
        printf("; the worst is %.2f, at %s\n", numberOf(line, "worst"), textOf(line, "worst_shape"));
    }
}
