/* ambi-generate: writes every file that follows from api.def and the modules' tables. ci/generate builds and runs it.
 */
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "outputs.h"

int main(int argc, char **argv) {
    gboolean check = FALSE;
    const char *compiler = "c++", *headerNames = NULL;
    const GOptionEntry entries[] = {
        {"check", 0, 0, G_OPTION_ARG_NONE, &check, "Write nothing, and fail if a file is stale", NULL},
        {"compiler", 0, 0, G_OPTION_ARG_FILENAME, &compiler, "The C++ compiler that expands headers", "PROGRAM"},
        {"header-names", 0, 0, G_OPTION_ARG_FILENAME, &headerNames, "Write only ambi-port's list, here", "FILE"},
        G_OPTION_ENTRY_NULL};
    GOptionContext *options = g_option_context_new("SOURCE_TREE");
    g_option_context_add_main_entries(options, entries, NULL);
    GError *error = NULL;
    if (!g_option_context_parse(options, &argc, &argv, &error)) fail("%s", error->message);
    if (argc != 2) fail("name one source tree; --help lists the options");
    if (headerNames) headerNames = g_canonicalize_filename(headerNames, NULL);
    if (chdir(argv[1]) != 0) fail("%s: %s", argv[1], g_strerror(errno));
    if (check) onlyCompareOutputs();

    const Api api = readApi();
    const Modules modules = readModules();
    if (headerNames) {
        writeHeaderNames(&modules, compiler, headerNames);
    } else {
        writeBackendHeaders(&api);
        writeDialectHeaders(&api);
        writeModuleHeaders(&modules, compiler);
        writeModuleBuild(&modules);
        writeDialectSigns(&modules);
        writeLacks(&modules);
        writeExports(&api);
        writeReference(&api, &modules, compiler);
    }
    return countStaleOutputs() == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
