#include "nvcc_host.h"

#include <glib/gstdio.h>
#include <stdio.h>
#include <stdlib.h>

#include "edits.h"
#include "process.h"
#include "syntax.h"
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

bool isCudasOwnIntrinsic(Token token) {
    if (token.kind != TOKEN_NAME || token.length < 2 || strncmp(token.start, "__", 2) != 0) return false;
    static GRegex *families;
    if (!families)
        families = g_regex_new(
            "^__(v(abs|add|avg|cmp|hadd|max|min|neg|sad|set|sub)[a-z]*[24]|h[a-z]+2_mask|dp[24]a(_lo|_hi)?)$",
            G_REGEX_RAW, 0, NULL);
    return g_regex_match_full(families, token.start, token.length, 0, 0, NULL, NULL);
}

/* nvcc would refuse such a definition, or pass it over for its own, which may compute something else. */
static void renameOwnIntrinsics(Rewrite *rewrite) {
    const Unit *unit = &rewrite->unit;
    g_autoptr(GHashTable) defined = newNameSet();
    for (int i = 0; i < (int)unit->pieces->len; i++) {
        if (pieceAt(unit, i)->inSystem || !isAt(unit, i + 1, "(")) continue;
        if (isAt(unit, acrossBrackets(unit, i + 1) + 1, "{") && isCudasOwnIntrinsic(pieceAt(unit, i)->token))
            addName(defined, unit, i);
    }
    for (int i = 0; i < (int)unit->pieces->len && g_hash_table_size(defined) > 0; i++) {
        const Piece *piece = pieceAt(unit, i);
        if (!piece->inSystem && hasName(defined, unit, i))
            replaceToken(rewrite, i, "ambiOwn%.*s", (int)piece->token.length, piece->token.start);
    }
}

static void rewriteForNvcc(const char *path) {
    const GString *text = readFile(path);
    Rewrite rewrite = startRewrite(text->str, text->len, (RewriteOptions){0});
    for (int i = 0; i < (int)rewrite.unit.pieces->len && !rewrite.unit.error; i++) {
        if (isAt(&rewrite.unit, i, "__ambi_vector_of")) rewriteVectorAsClass(&rewrite, i);
        else if (isAsm(&rewrite.unit, i)) rewriteAmdAssembly(&rewrite, i);
    }
    renameOwnIntrinsics(&rewrite);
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
            rewriteForNvcc(wordAt(command, i + 1));
    exit(status);
}
