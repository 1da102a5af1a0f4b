/* The matmul table. */
#include <math.h>
#include <string.h>

#include "bench.h"

const char *textOf(const json_t *result, const char *key) { return json_string_value(json_object_get(result, key)); }

double numberOf(const json_t *result, const char *key) {
    const json_t *value = json_object_get(result, key);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

static double ratio(const json_t *result) { return numberOf(result, "tflops") / numberOf(result, "peer_tflops"); }

void printGemmHeading(const char *peer) {
    printf("%-5s %-6s %-18s %-26s %9s %8s", "type", "layout", "m x n x k", "variant/parts of K", "TFLOP/s", "error");
    if (peer) printf(" %9s %8s %6s", peer, "error", "ratio");
    putchar('\n');
}

void printGemmRow(const json_t *result) {
    char shape[48], variant[64];
    snprintf(shape, sizeof shape, "%.0fx%.0fx%.0f", numberOf(result, "m"), numberOf(result, "n"),
             numberOf(result, "k"));
    snprintf(variant, sizeof variant, "%s/%.0f", textOf(result, "variant"), numberOf(result, "split_k"));
    printf("%-5s %-6s %-18s %-26s %9.4g %8.1e", textOf(result, "type"), textOf(result, "layout"), shape, variant,
           numberOf(result, "tflops"), numberOf(result, "error"));
    if (textOf(result, "peer"))
        printf(" %9.4g %8.1e %6.2f", numberOf(result, "peer_tflops"), numberOf(result, "peer_error"), ratio(result));
    if (numberOf(result, "fallback_tiles") >= 0) printf("  %.0f tiles fell back", numberOf(result, "fallback_tiles"));
    puts(json_is_true(json_object_get(result, "correct")) ? "" : "  WRONG");
    fflush(stdout);
}

bool sameGroup(const json_t *a, const json_t *b) {
    return b && strcmp(textOf(a, "type"), textOf(b, "type")) == 0 &&
           strcmp(textOf(a, "layout"), textOf(b, "layout")) == 0;
}

/* Shapes with few rows are limited by memory, so the mean is also given without them. */
void printGemmMeans(const json_t *results) {
    enum { TALL_ROWS = 128 };
    const char *lead = "\nGeometric mean of the ratio:\n";
    for (size_t next = 0; next < json_array_size(results);) {
        const json_t *first = json_array_get(results, next);
        double logs = 0, tallLogs = 0;
        int count = 0, tallCount = 0;
        for (const json_t *result; sameGroup(first, result = json_array_get(results, next)); next++) {
            logs += log(ratio(result)), count++;
            if (numberOf(result, "m") >= TALL_ROWS) tallLogs += log(ratio(result)), tallCount++;
        }
        if (count < 2 || isnan(logs)) continue;
        printf("%s%-5s %-6s %.2f over %d shapes", lead, textOf(first, "type"), textOf(first, "layout"),
               exp(logs / count), count);
        if (tallCount > 0 && tallCount < count)
            printf(", %.2f over the %d with m >= %d", exp(tallLogs / tallCount), tallCount, TALL_ROWS);
        putchar('\n');
        lead = "";
    }
}
