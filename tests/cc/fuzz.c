/* libFuzzer's target for all that reads a user's source. */
#include <stdint.h>
#include <stdlib.h>

#include "cc/respace.h"
#include "cc/rewrite.h"

static size_t countLines(const char *text, size_t bytes) {
    size_t lines = 0;
    for (size_t i = 0; i < bytes; i++) lines += text[i] == '\n';
    return lines;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t bytes) {
    const char *text = (const char *)data;
    g_autofree char *error = NULL;
    g_autoptr(GString) rewritten =
        rewriteForCpu(text, bytes, (RewriteOptions){.forChecker = bytes & 1, .lockstep = bytes & 2}, &error);
    g_autoptr(GString) respaced = respaceChevrons(text, bytes);
    if (!rewritten == !error) abort();
    if (respaced && countLines(respaced->str, respaced->len) != countLines(text, bytes)) abort();
    return 0;
}
