#include "nvcc_host.h"

#include <glib/gstdio.h>
#include <stdio.h>
#include <stdlib.h>

#include "edits.h"
#include "process.h"
#include "toolchain.h"

#define POSE_OPTION "--pose=nvcc-host"

const char *writeHostCompiler(const char *compiler) {
    if (!compiler) compiler = g_getenv("NVCC_CCBIN") ? g_getenv("NVCC_CCBIN") : "g++";
    if (g_file_test(compiler, G_FILE_TEST_IS_DIR)) compiler = g_build_filename(compiler, "g++", NULL);
    const char *path = temporaryPath("host-compiler");
    const char *script = g_strdup_printf("#!/bin/sh\nexec %s " POSE_OPTION " %s \"$@\"\n",
                                         g_shell_quote(siblingProgram("ambicc")), g_shell_quote(compiler));
    writeFile(path, script, strlen(script));
    g_chmod(path, S_IRWXU);
    return path;
}

static void rewriteVectors(const char *path) {
    const GString *text = readFile(path);
    Rewrite rewrite = startRewrite(text->str, text->len, (RewriteOptions){0});
    for (int i = 0; i < (int)rewrite.unit.pieces->len && !rewrite.unit.error; i++)
        if (isAt(&rewrite.unit, i, "__ambi_vector_of")) rewriteVectorAsClass(&rewrite, i);
    if (rewrite.unit.error) {
        fprintf(stderr, "%s\n", rewrite.unit.error);
        exit(EXIT_FAILURE);
    }
    const GString *result = applyEdits(&rewrite);
    writeFile(path, result->str, result->len);
}

void poseAsHostCompiler(int count, char **arguments) {
    if (count < 3 || strcmp(arguments[1], POSE_OPTION) != 0) return;
    Words *command = newWords();
    addList(command, (const char *const *)arguments + 2);
    const int status = runProgram(command, NULL, NULL);
    for (guint i = 0; status == 0 && hasWord(command, "-E") && i + 1 < command->len; i++)
        if (strcmp(wordAt(command, i), "-o") == 0 && g_str_has_suffix(wordAt(command, i + 1), ".ii"))
            rewriteVectors(wordAt(command, i + 1));
    exit(status);
}
