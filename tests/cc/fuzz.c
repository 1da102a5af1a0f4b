/* libFuzzer's target for all that reads a user's source. */
#include <stdint.h>
#include <stdlib.h>

#include "cc/ptx/lower.h"
#include "cc/respace.h"
#include "cc/rewrite.h"

static size_t countLines(const char *text, size_t bytes) {
    size_t lines = 0;
    for (size_t i = 0; i < bytes; i++) lines += text[i] == '\n';
    return lines;
}

/* With no line marker in the text, lowering adds no line. Its C++ has paired brackets if the source has. */
static void lower(const char *text, size_t bytes, bool isWellFormed) {
    g_autofree char *error = NULL;
    g_autoptr(GString) lowered = lowerPtx(text, bytes, (PtxOptions){"cpu", .isAmdDevicePass = bytes & 1}, &error);
    if (!lowered) return;
    if (error || (!memchr(text, '#', bytes) && countLines(lowered->str, lowered->len) != countLines(text, bytes)))
        abort();
    Unit unit = readUnit(lowered->str, lowered->len);
    for (int i = 0; isWellFormed && i < (int)unit.pieces->len; i++)
        if (isAmong(&unit, i, "( ) { } [ ]") && acrossBrackets(&unit, i) == i) abort();
    clearUnit(&unit);
}

/* The input is the template of a statement that is otherwise sound. */
static void lowerAsTemplate(const char *text, size_t bytes) {
    g_autofree char *template = g_strndup(bytes ? text : "", bytes), *escaped = g_strescape(template, NULL);
    g_autofree char *source = g_strdup_printf(
        "__global__ void k() { asm(\"{ .reg .pred p; %s\" : \"+r\"(a), \"=f\"(b) : \"l\"(c), \"n\"(1)); }", escaped);
    lower(source, strlen(source), true);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t bytes) {
    const char *text = (const char *)data;
    if (getenv("FUZZ_PTX")) {
        lowerAsTemplate(text, bytes);
        lower(text, bytes, false);
        return 0;
    }
    g_autofree char *error = NULL;
    RewriteFindings findings = {0};
    const RewriteOptions options = {(Side)(bytes % 3), &findings, .forChecker = bytes & 1, .lockstep = bytes & 2,
                                    .isRelocatable = bytes & 4};
    g_autoptr(GString) rewritten = rewriteForCpu(text, bytes, options, &error);
    g_autoptr(GString) respaced = respaceChevrons(text, bytes);
    if (!rewritten == !error) abort();
    if (respaced && countLines(respaced->str, respaced->len) != countLines(text, bytes)) abort();
    return 0;
}
