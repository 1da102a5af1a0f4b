#include "module.h"

#include "commands.h"
#include "target.h"
#include "toolchain.h"

/* No name is exported, so each load has its own variables, whatever names the program has. The loader reads the
 * symbol table instead. Kernels and variables stay, since they register themselves, and unused host code goes. */
static const char versionScript[] = "{ local: *; };\n";

/* clang's AddressSanitizer would count its padding in a variable's size, which the loader reports. */
static void keepVariableSizes(Words *options) {
    static const char everyVariable[] = "global:*\n";
    if (!g_str_has_prefix(toolchain.sdk, "Clang")) return;
    const char *list = temporaryPath("unpadded.txt");
    writeFile(list, everyVariable, strlen(everyVariable));
    ADD(options, g_strconcat("-fsanitize-ignorelist=", list, NULL));
}

void compileCpuModule(const Job *job, const char *output) {
    Options options = *job->options;
    options.host = newWords();
    addWords(options.host, job->options->host);
    ADD(options.host, "-fPIC", "-ffunction-sections", "-fdata-sections");
    keepVariableSizes(options.host);
    options.relocatable = false; /* nothing links to a module */
    const Job asLibrary = {&options, job->source, job->makeTarget};
    const char *object = temporaryPath("module.o"), *script = temporaryPath("module.map");
    runSteps(target.steps, &asLibrary, object);

    writeFile(script, versionScript, strlen(versionScript));
    Words *command = hostLinker(job->options);
    ADD(command, "-shared", object, "-o", output, "-Wl,--gc-sections", "-Xlinker",
        g_strconcat("--version-script=", script, NULL));
    ADD(command, g_strdup_printf("-Wl,--defsym=ambi_module_%s=0", g_strdelimit(g_strdup(toolchain.version), ".", '_')));
    /* A program with the static runtime holds only those of its files that it uses itself. */
    if (*toolchain.sharedRuntime)
        ADD(command, "-Xlinker", g_strconcat("--auxiliary=", located(*toolchain.sharedRuntime), NULL));
    else addLibraries(command);
    runCompiler(job, command);
}
