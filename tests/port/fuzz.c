/* libFuzzer's target for ambi-port: any text can be checked, reported as JSON and converted. */
#include <jansson.h>
#include <stdlib.h>

#include "port/output/report.h"
#include "trees.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t bytes) {
    const char *path = bytes % 2 ? "a.cu" : "a.hip";
    g_autofree char *file = g_strdup_printf("%s\n%.*s", path, (int)bytes, (const char *)data);
    g_autoptr(Tree) tree = TREE(file, "sizes.h\n#define WARP_SIZE 32\n");
    checkTree(tree, true);

    g_autofree char *report = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&report, &length);
    printReport(tree, FORMAT_JSON, stream);
    fclose(stream);
    json_auto_t *parsed = json_loadb(report, length, 0, NULL);
    if (!parsed) abort();

    g_autofree char *converted = convertedText(tree, path);
    if (!converted == (tree->problems->len == 0)) abort();
    return 0;
}
