/* For the CPU, the host's compiler preprocesses kernel source, the rewriter makes C++ of it, and the host's compiler
 * compiles that. The checker is called through ThreadSanitizer's instrumentation. */
#include "commands.h"
#include "cpu/module.h"
#include "cpu/passes.h"
#include "ptx/steps.h"
#include "target.h"
#include "toolchain.h"

/* Last, to override the user's: more optimisation would merge accesses, and lose their lines. */
static void addCheckOptions(Words *command, const Options *options) {
    if (!options->check) return;
    const bool isUnoptimised = options->debugDevice || g_strcmp0(options->optimisation, "-O0") == 0;
    ADD(command, "-fsanitize=thread,alignment", "-g", isUnoptimised ? "-O0" : "-O1", "-U_FORTIFY_SOURCE",
        "-fno-builtin-memcpy", "-fno-builtin-memmove", "-fno-builtin-memset");
    addList(command, toolchain.checkOptions);
}

/* Fast math and inexact division only permit other results, and kernels keep the exact ones. So does host code in
 * their file, since one pass may compile both. */
static void addArithmeticOptions(Words *command, const Options *options) {
    if (options->arithmetic.flushes == ON)
        fail("the CPU back end cannot flush subnormal values, as -ftz=true and -fgpu-flush-denormals-to-zero ask. "
             "Leave the option out, and kernels keep them");
    if (options->arithmetic.contracts == OFF || hasWord(options->hostArithmetic, "-ffp-contract=off"))
        ADD(command, "-ffp-contract=off");
}

static Words *kernelCompiler(const Options *options) {
    Words *command = newWords();
    addList(command, toolchain.kernelCompiler);
    ADD(command, "-falign-loops=64"); /* a short loop over threads that crosses a cache line is a third slower */
    addGccStyleOptions(command, options, "-O2");
    addArithmeticOptions(command, options);
    addCheckOptions(command, options);
    if (options->check) ADD(command, "-fno-sized-deallocation");
    return command;
}

/* The checker reads suppressions from the source, so it needs whole paths. */
static Words *withOwnDefinitions(const Options *options, const Words *given) {
    Words *words = newWords();
    for (guint i = 0; i < given->len; i++) {
        const bool isFolder = i > 0 && isListed(wordAt(given, i - 1), "-I -isystem -iquote -idirafter");
        ADD(words, options->check && isFolder ? g_canonicalize_filename(wordAt(given, i), NULL) : wordAt(given, i));
    }
    if (options->check) ADD(words, "-DAMBI_CHECKING=1");
    if (options->waveSize) /* last, since CMake passes on the build's own */
        ADD(words, "-UAMBI_CPU_WAVE_SIZE", g_strdup_printf("-DAMBI_CPU_WAVE_SIZE=%d", options->waveSize),
            g_strdup_printf("-DAMBI_CPU_PROGRAM_WAVE_SIZE=%d", options->waveSize));
    return words;
}

static Words *kernelCommand(const Options *options, const Source *source, const Words *preprocessor) {
    Words *command = kernelCompiler(options);
    ADD(command, "-DAMBI_REWRITING");
    if (source->dialect < DIALECT_CUDA) ADD(command, "-include", "ambi/launch.h");
    addPreprocessorOptions(command, withOwnDefinitions(options, preprocessor));
    return command;
}

static Words *hostCommand(const Options *options, const Source *source, const Words *preprocessor) {
    Words *command = hostCompileCommand(options, source, withOwnDefinitions(options, preprocessor));
    addCheckOptions(command, options);
    return command;
}

static const Step textSteps[] = {
    {holdsKernels, preprocessSource, "preprocessed.ii"},
    {hasPtxLowered, lowerPtxInText, "lowered.ii"},
    {0},
};

static void compileKernels(const Job *job, const char *input, const char *output) {
    (void)input;
    compilePasses(&(Passes){textSteps, kernelCompiler}, job, output);
}

static bool isChecked(const Job *job) { return job->options->check; }

/* Makes the object call the checker in place of some of the C library. */
static void redirectToChecker(const Job *job, const char *input, const char *output) {
    static const char *const names[] = {
        "memcpy=ambiCheckedMemcpy",  "memmove=ambiCheckedMemmove", "memset=ambiCheckedMemset",
        "malloc=ambiCheckedMalloc",  "free=ambiCheckedFree",       "_Znwm=ambiCheckedNew",
        "_Znam=ambiCheckedNewArray", "_ZdlPv=ambiCheckedDelete",   "_ZdaPv=ambiCheckedDeleteArray"};
    Words *command = newWords();
    ADD(command, toolchain.objcopy);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) ADD(command, "--redefine-sym", names[i]);
    ADD(command, input, output);
    runCompiler(job, command);
}

static const Step steps[] = {
    {holdsKernels, compileKernels, "kernels.o"},
    {holdsNoKernels, compileSource, "host.o"},
    {isChecked, redirectToChecker, "checked.o"},
    {0},
};

static bool mayLoadLibraries(const Words *inputs) {
    for (guint i = 0; i < inputs->len; i++)
        if (!g_str_has_suffix(wordAt(inputs, i), ".o")) return true;
    return anyObjectHolds(inputs, "dlopen");
}

/* A process must have one runtime, however many of its parts hold the static one. A library is an auxiliary filter: it
 * takes each name from the shared runtime, while that file exists. The checker cannot follow it there. A program offers
 * its own to the libraries that it may load, which costs its kernels a load at each use of an index variable. */
static void shareRuntime(Words *command, const Words *inputs, bool hasChecker) {
    static const char *const names[] = {"ambi*", "threadIdx", "blockIdx", "blockDim", "gridDim"};
    if (!*toolchain.sharedRuntime) return;
    if (hasWord(command, "-shared") || hasWord(command, "--shared")) {
        if (!hasChecker) ADD(command, "-Xlinker", g_strconcat("--auxiliary=", located(*toolchain.sharedRuntime), NULL));
    } else if (mayLoadLibraries(inputs)) {
        for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
            ADD(command, g_strconcat("-Wl,--export-dynamic-symbol=", names[i], NULL));
    }
}

/* The host's fast math stays off the link, where it would make every thread flush subnormal values. Objects may need
 * the checker, though the Makefile's link does not say so. */
static Words *linkCommand(const Options *options, const Words *inputs) {
    Words *command = hostLinker(options);
    addWords(command, inputs);
    const bool hasChecker =
        options->check || (anyObjectHolds(inputs, "__tsan_init") && !hasWord(options->host, "-fsanitize=thread"));
    if (hasChecker) addLocated(command, toolchain.checkLibraries);
    shareRuntime(command, inputs, hasChecker);
    if (anyObjectHolds(inputs, "ambiModuleLoad")) ADD(command, "-rdynamic"); /* a module uses the program's runtime */
    addLibraries(command);
    return command;
}

const Target target = {
    .steps = steps,
    .ownDialect = DIALECT_AMBI,
    .kernelLanguage = "c++",
    .kernelCommand = kernelCommand,
    .hostCommand = hostCommand,
    .compileModule = compileCpuModule,
    .linkCommand = linkCommand,
    .deviceLinkCommand = emptyObjectCommand,
};
