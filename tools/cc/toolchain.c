#include "toolchain.h"

bool isClang(void) { return toolchain.vendor == VENDOR_AMD || strstr(toolchain.sdk, "Clang"); }

const char *siblingProgram(const char *name) {
    GError *error = NULL;
    const char *program = g_file_read_link("/proc/self/exe", &error);
    if (!program) fail("cannot tell where ambi is installed: %s", error->message);
    return g_canonicalize_filename(name, g_path_get_dirname(program));
}

const char *defineRtcCompiler(const char *path) {
    return g_strdup_printf("-DAMBI_RTC_COMPILER=\"%s\"", g_strescape(path, NULL));
}

const char *located(const char *word) {
    return strstr(word, "$PREFIX")
               ? g_strjoinv(siblingProgram(toolchain.prefixFromProgram), g_strsplit(word, "$PREFIX", 2))
               : word;
}

void addLocated(Words *words, const char *const *list) {
    for (; *list; list++) ADD(words, located(*list));
}

void addLibraries(Words *command) {
    for (const char *const *library = toolchain.kernelLibraries; *library; library++)
        if (g_file_test(located(*library), G_FILE_TEST_EXISTS)) ADD(command, located(*library));
    addLocated(command, toolchain.libraries);
}
