/* ambi-run: starts a program so that it finds the stand-in for HIP's runtime, and exits with its status. */
#include <errno.h>
#include <glib/gstdio.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include <ambi/runtime.h>

#include "isa/lookup.h"
#include "settings.h"
#include "summary.h"

enum { EXIT_CANNOT_RUN = 126, EXIT_NOT_FOUND = 127, EXIT_SIGNAL_BASE = 128 };

static struct {
    char *arch, *trace, *output;
    gboolean count, operations, list, version;
    double patience;
} options = {.patience = -1};

static const GOptionEntry entries[] = {
    {"arch", 0, 0, G_OPTION_ARG_STRING, &options.arch, "gfx90a, gfx942, gfx950, gfx1100 or gfx1201", "GFX"},
    {"trace", 0, 0, G_OPTION_ARG_FILENAME, &options.trace,
     "Print one wave's instructions and results, in each kernel whose name holds KERNEL", "KERNEL[,BLOCK[,WAVE]]"},
    {"count", 0, 0, G_OPTION_ARG_NONE, &options.count, "Print each kernel's instructions, bytes and LDS bank conflicts",
     NULL},
    {"count-operations", 0, 0, G_OPTION_ARG_NONE, &options.operations, "As --count, with a line for each operation",
     NULL},
    {"output", 0, 0, G_OPTION_ARG_FILENAME, &options.output, "Write the counts to FILE, not to stderr", "FILE"},
    {"patience", 0, 0, G_OPTION_ARG_DOUBLE, &options.patience,
     "How long every wave may spin before the program is stopped (10)", "SECONDS"},
    {"list-operations", 0, 0, G_OPTION_ARG_NONE, &options.list, "List the operations that the interpreter has", NULL},
    {"version", 0, 0, G_OPTION_ARG_NONE, &options.version, "Print the version", NULL},
    {0}};

/* `--trace` alone means every kernel, and GLib would take the program's name for its value. */
static void completeBareTrace(int argc, char **argv) {
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++) {
        if (strcmp(argv[i], "--trace") == 0) argv[i] = "--trace=";
        const bool isValue = strcmp(argv[i - 1], "--arch") == 0 || strcmp(argv[i - 1], "--output") == 0 ||
                             strcmp(argv[i - 1], "--patience") == 0;
        if (*argv[i] != '-' && !isValue) return;
    }
}

/* Returns the program and its arguments. */
static char **parseOptions(int argc, char **argv) {
    g_autoptr(GOptionContext) context = g_option_context_new("--arch=GFX PROGRAM [ARGUMENT...]");
    g_option_context_set_summary(context, "Runs a HIP program with no GPU, by interpreting its AMD machine code.");
    g_option_context_add_main_entries(context, entries, NULL);
    g_option_context_set_strict_posix(context, true);
    completeBareTrace(argc, argv);
    GError *error = NULL;
    if (!g_option_context_parse(context, &argc, &argv, &error)) stopProgram(EXIT_REFUSED, "%s", error->message);
    argv[argc] = NULL;
    return argv + 1 + (argc > 1 && strcmp(argv[1], "--") == 0);
}

static void checkOptions(char **command) {
    TraceChoice trace;
    if (!options.arch || !findTarget(options.arch))
        stopProgram(EXIT_REFUSED, "%s%s: name one of gfx90a, gfx942, gfx950, gfx1100 and gfx1201",
                    options.arch ? "cannot emulate " : "--arch is missing", options.arch ? options.arch : "");
    if (!*command) stopProgram(EXIT_REFUSED, "name the program to run, after the options");
    if (options.trace && !parseTraceChoice(options.trace, &trace))
        stopProgram(EXIT_REFUSED, "--trace=%s: the form is KERNEL[,BLOCK[,WAVE]], with whole numbers", options.trace);
    if (options.patience != -1 && !(options.patience > 0)) stopProgram(EXIT_REFUSED, "--patience must be above 0");
    if (options.output && !options.count) stopProgram(EXIT_REFUSED, "--output needs --count");
#ifdef __x86_64__
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma"))
        stopProgram(EXIT_REFUSED, "the interpreter needs a processor with AVX2 and FMA");
#endif
}

/* The build tree and an installation each keep the libraries at a known place from the program. */
static char *findRedirector(void) {
    static const char *const folders[] = {AMBI_RUN_BUILD_FOLDER, AMBI_RUN_INSTALL_FOLDER};
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *home = g_path_get_dirname(self ? self : ".");
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        g_autofree char *folder = g_canonicalize_filename(folders[i], home);
        g_autofree char *path = g_build_filename(folder, "libambi_run_redirect.so", NULL);
        if (access(path, R_OK) != 0) continue;
        if (strchr(path, ':')) stopProgram(EXIT_REFUSED, "the loader cannot use %s, whose path has a colon", path);
        return g_steal_pointer(&path);
    }
    stopProgram(EXIT_REFUSED, "its libraries are not in %s/%s", home, AMBI_RUN_INSTALL_FOLDER);
}

/* An ambi-run within another keeps the outer one's other options. */
static void setEnvironment(void) {
    g_autofree char *redirector = findRedirector();
    const char *others = g_getenv("LD_AUDIT");
    if (!others || !strstr(others, redirector)) {
        g_autofree char *auditors = g_strjoin(":", redirector, others && *others ? others : NULL, NULL);
        g_setenv("LD_AUDIT", auditors, true);
    }
    g_setenv(ARCH_VARIABLE, options.arch, true);
    if (options.trace) g_setenv(TRACE_VARIABLE, options.trace, true);
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    if (options.patience > 0)
        g_setenv(PATIENCE_VARIABLE, g_ascii_dtostr(number, sizeof number, options.patience), true);
}

static _Noreturn void execute(char **command) {
    execvp(*command, command);
    stopProgram(errno == ENOENT ? EXIT_NOT_FOUND : EXIT_CANNOT_RUN, "cannot run %s: %s", *command, g_strerror(errno));
}

static pid_t child;
static void passOn(int number) { kill(child, number); }

/* The counts so far are printed even if the program is interrupted. */
static int executeAndCount(char **command) {
    FILE *output = options.output ? fopen(options.output, "we") : stderr;
    if (!output) stopProgram(EXIT_REFUSED, "cannot write %s: %s", options.output, g_strerror(errno));
    GError *error = NULL;
    g_autofree char *path = NULL;
    const int descriptor = g_file_open_tmp("ambi-run-XXXXXX", &path, &error);
    if (descriptor < 0) stopProgram(EXIT_REFUSED, "%s", error->message);
    FILE *records = fdopen(descriptor, "r");
    g_setenv(COUNTS_VARIABLE, path, true);

    child = fork();
    if (child == 0) execute(command);
    signal(SIGINT, passOn);
    signal(SIGTERM, passOn);
    int status = 0;
    const bool ended = child > 0 && waitpid(child, &status, 0) == child;
    g_unlink(path);
    if (!ended) stopProgram(EXIT_REFUSED, "cannot run %s: %s", *command, g_strerror(errno));
    printSummary(records, output, options.operations);
    if (fflush(output) != 0 || ferror(output))
        stopProgram(EXIT_REFUSED, "cannot write the counts: %s", g_strerror(errno));
    return WIFEXITED(status) ? WEXITSTATUS(status) : EXIT_SIGNAL_BASE + WTERMSIG(status);
}

int main(int argc, char **argv) {
    setlocale(LC_CTYPE, "");
    char **command = parseOptions(argc, argv);
    if (options.version) printf("ambi-run %d.%d.%d\n", AMBI_VERSION_MAJOR, AMBI_VERSION_MINOR, AMBI_VERSION_PATCH);
    for (size_t i = 0; options.list && i < definitionCount(); i++) puts(definitionAt(i)->name);
    if (options.version || options.list) return 0;
    options.count |= options.operations;
    checkOptions(command);
    setEnvironment();
    if (options.count) return executeAndCount(command);
    execute(command);
}
