/* ambi-env: runs a command in an environment where CUDA and ROCm mean this ambi. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "toolchain.h"
#include "toolkit.h"

/* As env and the shells end. */
enum { USAGE_ERROR = 2, CANNOT_RUN = 126, NOT_FOUND = 127 };

static void setAll(const char *names, const char *value) {
    for (char **name = g_strsplit(names, " ", 0); *name; name++) g_setenv(*name, value, TRUE);
}

static void prepend(const char *name, const char *value, const char *separator) {
    const char *before = g_getenv(name);
    g_setenv(name, before && *before ? g_strconcat(value, separator, before, NULL) : value, TRUE);
}

/* A linker script cannot say where its shared libraries are found when the program runs. */
static void addLinkOptions(void) {
    static const char runPath[] = "-Wl,-rpath,";
    const Words *options = toolkitLinkOptions();
    for (guint i = 0; i < options->len; i++) {
        const char *option = wordAt(options, i);
        prepend("LDFLAGS", needsNoQuotes(option) ? option : g_shell_quote(option), " ");
        if (g_str_has_prefix(option, runPath)) prepend("LD_RUN_PATH", option + strlen(runPath), ":");
    }
}

/* The host's compiler then takes the folder's ld. CMake keeps its launchers, for a build outside ambi-env. */
static void chooseLinker(const char *folder) {
    prepend("COMPILER_PATH", folder, ":");
    const char *launcher = g_strconcat("env;COMPILER_PATH=", g_getenv("COMPILER_PATH"), NULL);
    g_setenv("CMAKE_C_LINKER_LAUNCHER", launcher, FALSE);
    g_setenv("CMAKE_CXX_LINKER_LAUNCHER", launcher, FALSE);
}

static void addCompilerOption(const char *option) {
    const char *before = g_getenv("AMBICC_OPTIONS");
    g_setenv("AMBICC_OPTIONS", before ? g_strconcat(before, " ", option, NULL) : option, TRUE);
}

static void enterToolkits(ToolkitOptions options) {
    leaveToolkits();
    const char *cuda = writeToolkit(DIALECT_CUDA, options), *rocm = writeToolkit(DIALECT_HIP, options);
    setAll("CUDA_HOME CUDA_PATH CUDA_BIN_PATH CUDA_TOOLKIT_ROOT CUDAToolkit_ROOT", cuda);
    setAll("ROCM_PATH ROCM_HOME HIP_PATH", rocm);
    setAll("HIPCC", g_strconcat(rocm, "/bin/hipcc", NULL));
    setAll("CUDACXX NVCC", g_strconcat(cuda, "/bin/nvcc", NULL));
    setAll("HIPCXX", g_strconcat(rocm, "/llvm/bin/clang++", NULL));
    setAll("hip_ROOT", rocm); /* which comes before any /opt/rocm that a project names */
    prepend("CMAKE_PREFIX_PATH", g_strconcat(cuda, ":", rocm, NULL), ":");
    prepend("PATH", g_strdup_printf("%s/bin:%s/bin", cuda, rocm), ":");
    addLinkOptions();
    if (*toolchain.sharedRuntime && !options.check) chooseLinker(g_strconcat(cuda, "/linker", NULL));
    prepend("COMPILER_PATH", g_strconcat(cuda, "/gcc", NULL), ":"); /* which redirects the toolkits' usual folders */

    /* For a build that was configured without them. */
    if (options.check) addCompilerOption("--check");
    if (options.lockstep) addCompilerOption("--lockstep");
    if (options.waveSize) addCompilerOption(g_strdup_printf("--wave=%d", options.waveSize));
}

static _Noreturn void refuse(const char *reason) {
    fprintf(stderr, "ambi-env: %s\n", reason);
    exit(USAGE_ERROR);
}

int main(int argc, char **argv) {
    gboolean check = FALSE, lockstep = FALSE, showsVersion = FALSE;
    int waveSize = 0;
    const GOptionEntry entries[] = {
        {"check", 0, 0, G_OPTION_ARG_NONE, &check, "On the CPU back end, build every kernel for the checker", NULL},
        {"lockstep", 0, 0, G_OPTION_ARG_NONE, &lockstep, "On the CPU back end, keep a wave in step in shared memory",
         NULL},
        {"wave", 0, 0, G_OPTION_ARG_INT, &waveSize, "The CPU back end's wave size", "32|64"},
        {"version", 0, 0, G_OPTION_ARG_NONE, &showsVersion, "Show the version", NULL},
        G_OPTION_ENTRY_NULL};
    GError *error = NULL;
    g_set_prgname("ambi-env");
    GOptionContext *context = g_option_context_new("COMMAND...");
    g_option_context_set_summary(
        context, "Runs a command for which nvcc, hipcc, CUDA_HOME, ROCM_PATH and CMake's searches mean this ambi.");
    g_option_context_set_strict_posix(context, TRUE);
    g_option_context_add_main_entries(context, entries, NULL);
    if (!g_option_context_parse(context, &argc, &argv, &error)) refuse(error->message);
    if (showsVersion) {
        printf("ambi-env %s, for the %s back end\n", toolchain.version, toolchain.backend);
        return EXIT_SUCCESS;
    }

    char **command = argv + 1 + (argc > 1 && strcmp(argv[1], "--") == 0);
    if (!*command) refuse("name a command to run; see ambi-env --help");
    if ((check || lockstep || waveSize) && toolchain.vendor != VENDOR_NONE)
        refuse("--check, --lockstep and --wave are for the CPU back end");
    if (waveSize != 0 && waveSize != 32 && waveSize != 64) refuse("--wave is 32 or 64");
    if (check && !*toolchain.checkLibraries) refuse("this ambi was built without the checker");
    enterToolkits((ToolkitOptions){check, lockstep, waveSize});

    removeTemporaryFiles();
    execvp(*command, command);
    const int cause = errno;
    fprintf(stderr, "ambi-env: %s: %s\n", *command, g_strerror(cause));
    return cause == ENOENT ? NOT_FOUND : CANNOT_RUN;
}
