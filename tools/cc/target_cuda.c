/* For NVIDIA, nvcc compiles kernel source of every dialect as CUDA. */
#include "commands.h"
#include "nvcc_host.h"
#include "target.h"
#include "toolchain.h"

/* nvcc splits a value at its commas. */
static const char *withCommasKept(const char *value) { return g_strjoinv("\\,", g_strsplit(value, ",", 0)); }

/* nvcc reads backslashes and double quotes itself, and gives the rest to a shell. */
static void passToHostCompiler(Words *command, const char *option) {
    GString *quoted = g_string_new(needsNoQuotes(option) ? option : g_shell_quote(option));
    g_string_replace(quoted, "\\", "\\\\", 0);
    g_string_replace(quoted, "\"", "\\\"", 0);
    ADD(command, "-Xcompiler", withCommasKept(quoted->str));
}

static void addHostOptions(Words *command, const Words *options) {
    for (guint i = 0; i < options->len; i++) {
        const char *option = wordAt(options, i);
        if (isListed(option, "-g -w") || matches("^-ftemplate-(depth|backtrace-limit)=", option)) ADD(command, option);
        else if (!strstr(option, "pedantic")) passToHostCompiler(command, option); /* nvcc's output is not pedantic */
    }
}

/* Translates options that are written as gcc takes them. */
static void addPreprocessorWords(Words *command, const Words *words) {
    for (guint i = 0; i < words->len; i++) {
        const char *word = wordAt(words, i);
        if (isListed(word, "-MQ")) {
            ADD(command, "-MT");
        } else if (isListed(word, "-iquote -idirafter -imacros")) {
            passToHostCompiler(command, word);
            passToHostCompiler(command, wordAt(words, ++i));
        } else if (isListed(word, "-I -isystem -include") && strchr(wordAt(words, i + 1), ',')) {
            ADD(command, word, g_strconcat("\"", wordAt(words, ++i), "\"", NULL)); /* or it would be a list */
        } else {
            ADD(command, word);
        }
    }
}

/* nvcc mangles a macro's brackets and quotes, and has room for few. The host's preprocessor runs for every pass. */
static void addMacrosAndPaths(Words *command, const Words *words) {
    Words *macros = newWords(), *paths = newWords(), *brief = newWords();
    for (guint i = 0; i < words->len; i++) {
        const char *word = wordAt(words, i);
        if (isListed(word, "-D -U")) ADD(macros, g_strconcat(word, wordAt(words, ++i), NULL));
        else ADD(paths, word);
    }
    addPreprocessorWords(command, paths);
    addPreprocessorOptions(brief, macros);
    for (guint i = 0; i < brief->len; i++) passToHostCompiler(command, wordAt(brief, i));
}

static Words *nvccWithArchs(const Options *options) {
    Words *command = newWords();
    addList(command, toolchain.kernelCompiler);
    if (options->hostCompiler) ADD(command, "-ccbin", options->hostCompiler);
    addWords(command, options->archs);
    const bool takesOne = options->goal == GOAL_MODULE && options->moduleForm < MODULE_FATBIN;
    if (takesOne && options->archs->len == 0) ADD(command, g_strconcat("-arch=sm_", *toolchain.archs, NULL));
    for (const char *const *arch = toolchain.archs; *arch && !takesOne && options->archs->len == 0; arch++)
        ADD(command, "-gencode", g_strdup_printf("arch=compute_%s,code=[sm_%s,compute_%s]", *arch, *arch, *arch));
    if (options->unknown->len > 0) ADD(command, "--forward-unknown-to-host-compiler");
    addWords(command, options->unknown);
    addWords(command, options->vendor);
    addHostOptions(command, options->host);
    return command;
}

static void addSetting(Words *command, const char *name, Setting setting) {
    if (setting != UNSAID) ADD(command, g_strconcat(name, setting == ON ? "=true" : "=false", NULL));
}

static void addArithmeticOptions(Words *command, const Options *options) {
    const Arithmetic asked = options->arithmetic;
    if (asked.fastMath) ADD(command, "--use_fast_math");
    addSetting(command, "-fmad", asked.contracts);
    addSetting(command, "-ftz", asked.flushes);
    addSetting(command, "-prec-div", asked.exactDivision);
    addSetting(command, "-prec-sqrt", asked.exactRoot);
    addHostOptions(command, options->hostArithmetic);
}

/* <<<>>> then passes through ambi's launch, which asks for large shared memory as AMD's cards need not. */
static void redirectLaunches(Words *command, const Options *options) {
    passToHostCompiler(command, "-D__NV_LEGACY_LAUNCH");
    passToHostCompiler(command, options->perThreadStream ? "-DcudaLaunchKernel=ambiLaunchFromChevronsPerThread"
                                                         : "-DcudaLaunchKernel=ambiLaunchFromChevrons");
}

static Words *kernelCommand(const Options *options, const Source *source, const Words *preprocessor) {
    const bool isHip = source->dialect == DIALECT_HIP;
    const bool rewrites =
        isHip && (source->hasExtendedVectors || source->hasAmdDotProducts || source->namesCudaIntrinsics);
    Options forNvcc = *options;
    if (rewrites) forNvcc.hostCompiler = writeHostCompiler(options->hostCompiler);
    Words *command = nvccWithArchs(&forNvcc);
    if (rewrites) ADD(command, "-DAMBI_REWRITES_VECTORS");
    ADD(command, g_strconcat("-std=c", strstr(kernelStandard(options), "++"), NULL), "--expt-relaxed-constexpr");
    if (source->hasDeviceLambdas) ADD(command, "--extended-lambda"); /* which nearly doubles the time */
    if (options->optimisation) passToHostCompiler(command, options->optimisation);
    else if (isHip) passToHostCompiler(command, "-O3"); /* as hipcc does */
    if (options->debugDevice) ADD(command, "-G");
    if (options->relocatable) ADD(command, "-rdc=true");
    addArithmeticOptions(command, options);
    if (isHip) redirectLaunches(command, options);
    addMacrosAndPaths(command, preprocessor);
    return command;
}

static const Step steps[] = {
    {holdsKernels, compileSource, "kernels.o"},
    {holdsNoKernels, compileSource, "host.o"},
    {0},
};

static void compileModule(const Job *job, const char *output) {
    static const char *const goals[] = {
        [MODULE_PTX] = "-ptx", [MODULE_CUBIN] = "-cubin", [MODULE_FATBIN] = "-fatbin", [MODULE_BUNDLE] = "-fatbin"};
    compileSourceWith(job, goals[job->options->moduleForm], output);
}

static Words *linkThroughNvcc(const Options *options, const Words *inputs) {
    Words *command = nvccWithArchs(options);
    /* nvcc adds libraries of its own, which a Makefile's -L must not take from another CUDA. */
    for (const char *const *word = toolchain.libraries; *word; word++)
        if (g_str_has_prefix(*word, "-L")) ADD(command, *word);
    for (guint i = 0; i < inputs->len; i++) {
        const char *word = wordAt(inputs, i);
        if (matches("^-[lL]|^-shared$|\\.[oa]$|/libambi_\\w+\\.so$", word)) ADD(command, word);
        else if (g_str_has_prefix(word, "-Wl,") && !strchr(word, ' ')) ADD(command, "-Xlinker", word + strlen("-Wl,"));
        else if (*word == '-') passToHostCompiler(command, word);
        else ADD(command, "-Xlinker", word);
    }
    return command;
}

/* Relocatable objects need nvcc, though the Makefile's link does not say so. */
static Words *linkCommand(const Options *options, const Words *inputs) {
    Words *all = newWords();
    addWords(all, inputs);
    addLibraries(all);
    if (options->relocatable || anyObjectHolds(inputs, "__nv_relfatbin")) return linkThroughNvcc(options, all);
    Words *command = hostLinker(options);
    addWords(command, all);
    return command;
}

static Words *deviceLinkCommand(const Options *options, const Words *inputs) {
    Words *command = linkThroughNvcc(options, inputs);
    ADD(command, "-dlink");
    return command;
}

const Target target = {
    .steps = steps,
    .ownDialect = DIALECT_CUDA,
    .kernelLanguage = "cu",
    .kernelCommand = kernelCommand,
    .hostCommand = hostCompileCommand,
    .addDependencyOptions = addPreprocessorWords,
    .compileModule = compileModule,
    .linkCommand = linkCommand,
    .deviceLinkCommand = deviceLinkCommand,
};
