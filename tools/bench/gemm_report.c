/* The matmul table. */
#include <math.h>
#include <string.h>

#include "bench.h"

static const char *text(const json_t *result, const char *key) {
    return json_string_value(json_object_get(result, key));
}

static double number(const json_t *result, const char *key) {
    const json_t *value = json_object_get(result, key);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

static double ratio(const json_t *result) { return number(result, "tflops") / number(result, "peer_tflops"); }

void printGemmHeading(const char *peer) {
    printf("%-5s %-6s %-18s %-24s %9s %8s", "type", "layout", "m x n x k", "variant/parts of K", "TFLOP/s", "error");
    if (peer) printf(" %9s %8s %6s", peer, "error", "ratio");
    putchar('\n');
}

void printGemmRow(const json_t *result) {
    char shape[48], variant[64];
    snprintf(shape, sizeof shape, "%.0fx%.0fx%.0f", number(result, "m"), number(result, "n"), number(result, "k"));
    snprintf(variant, sizeof variant, "%s/%.0f", text(result, "variant"), number(result, "split_k"));
    printf("%-5s %-6s %-18s %-24s %9.4g %8.1e", text(result, "type"), text(result, "layout"), shape, variant,
           number(result, "tflops"), number(result, "error"));
    if (text(result, "peer"))
        printf(" %9.4g %8.1e %6.2f", number(result, "peer_tflops"), number(result, "peer_error"), ratio(result));
    puts(json_is_true(json_object_get(result, "correct")) ? "" : "  WRONG");
    fflush(stdout);
}

static bool sameGroup(const json_t *a, const json_t *b) {
    return b && strcmp(text(a, "type"), text(b, "type")) == 0 && strcmp(text(a, "layout"), text(b, "layout")) == 0;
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
            if (number(result, "m") >= TALL_ROWS) tallLogs += log(ratio(result)), tallCount++;
        }
        if (count < 2 || isnan(logs)) continue;
        printf("%s%-5s %-6s %.2f over %d shapes", lead, text(first, "type"), text(first, "layout"), exp(logs / count),
               count);
        if (tallCount > 0 && tallCount < count)
            printf(", %.2f over the %d with m >= %d", exp(tallLogs / tallCount), tallCount, TALL_ROWS);
        putchar('\n');
        lead = "";
    }
}
