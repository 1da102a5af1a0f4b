#include "commands.h"

#include "toolchain.h"

static bool usesNvcc(const Source *source) { return toolchain.vendor == VENDOR_NVIDIA && source->holdsKernels; }

/* nvcc splits a value at its commas. */
static const char *forNvcc(const char *value) { return g_strjoinv("\\,", g_strsplit(value, ",", 0)); }

/* nvcc reads backslashes and double quotes itself, and gives the rest to a shell. */
static void passThroughNvcc(Words *command, const char *option) {
    const bool isPlain = g_regex_match_simple("^[-\\w+=,./:@]+$", option, G_REGEX_RAW, 0);
    GString *quoted = g_string_new(isPlain ? option : g_shell_quote(option));
    g_string_replace(quoted, "\\", "\\\\", 0);
    g_string_replace(quoted, "\"", "\\\"", 0);
    ADD(command, "-Xcompiler", forNvcc(quoted->str));
}

static void addHostOptions(Words *command, const Words *options, bool throughNvcc) {
    for (guint i = 0; i < options->len; i++) {
        const char *option = wordAt(options, i);
        if (!throughNvcc || strcmp(option, "-g") == 0 || strcmp(option, "-w") == 0) ADD(command, option);
        else if (!strstr(option, "pedantic")) passThroughNvcc(command, option); /* nvcc's own output is not pedantic */
    }
}

static void addArchs(Words *command, const Options *options) {
    addWords(command, options->archs);
    for (const char *const *arch = toolchain.archs; *arch && options->archs->len == 0; arch++) {
        if (toolchain.vendor == VENDOR_AMD) ADD(command, g_strconcat("--offload-arch=", *arch, NULL));
        if (toolchain.vendor == VENDOR_NVIDIA)
            ADD(command, "-gencode", g_strdup_printf("arch=compute_%s,code=[sm_%s,compute_%s]", *arch, *arch, *arch));
    }
}

/* ambi's headers need C++17. */
static const char *standardOf(const Options *options, bool usesAmbi) {
    const char *standard = options->cxxStandard;
    if (usesAmbi && (!standard || g_regex_match_simple("\\+\\+(98|03|0x|11|1y|14|1z)", standard, 0, 0)))
        standard = "gnu++17";
    return standard;
}

static Words *startKernelCommand(const Options *options) {
    Words *command = newWords();
    addList(command, toolchain.kernelCompiler);
    if (toolchain.vendor == VENDOR_NVIDIA && options->hostCompiler) ADD(command, "-ccbin", options->hostCompiler);
    addArchs(command, options);
    return command;
}

static void addNvccOptions(Words *command, const Options *options, const Source *source) {
    const Dialect dialect = source->dialect;
    const char *standard = standardOf(options, true);
    ADD(command, g_strconcat("-std=c", strstr(standard, "++"), NULL), "--expt-relaxed-constexpr");
    if (source->hasDeviceLambdas) ADD(command, "--extended-lambda"); /* which nearly doubles the time */
    const char *level = options->optimisation    ? options->optimisation
                        : dialect == DIALECT_HIP ? "-O3"
                                                 : NULL; /* as hipcc does */
    if (level) passThroughNvcc(command, level);
    if (options->debugDevice) ADD(command, "-G");
    if (options->fastMath) ADD(command, "--use_fast_math");
    if (options->relocatable) ADD(command, "-rdc=true");
    if (options->perThreadStream && dialect == DIALECT_CUDA) ADD(command, "--default-stream", "per-thread");
    /* <<<>>> then passes through ambi's launch, which asks for large shared memory as AMD's cards need not. */
    if (dialect == DIALECT_HIP)
        ADD(command, "-Xcompiler", "-D__NV_LEGACY_LAUNCH,-DcudaLaunchKernel=ambiLaunchFromChevrons");
}

/* Device code is optimised unless the command says otherwise, as the vendors' compilers do. */
static void addGccStyleOptions(Words *command, const Options *options) {
    ADD(command, g_strconcat("-std=", standardOf(options, true), NULL), "-Wno-register", "-Wno-narrowing");
    ADD(command, options->optimisation            ? options->optimisation
                 : options->debugDevice           ? "-O0"
                 : toolchain.vendor == VENDOR_AMD ? "-O3"
                                                  : "-O2");
    if (toolchain.vendor != VENDOR_AMD) return;
    /* -ffast-math would undo the intrinsics whose rounding is exact. */
    if (options->fastMath) ADD(command, "-fgpu-flush-denormals-to-zero", "-fno-hip-fp32-correctly-rounded-divide-sqrt");
    if (options->relocatable) ADD(command, "-fgpu-rdc");
}

/* Last, to override the user's: more optimisation would merge accesses, and lose their lines. */
static void addCheckOptions(Words *command, const Options *options) {
    if (!options->check) return;
    const bool isUnoptimised = options->debugDevice || g_strcmp0(options->optimisation, "-O0") == 0;
    ADD(command, "-fsanitize=thread,alignment", "-g", isUnoptimised ? "-O0" : "-O1", "-U_FORTIFY_SOURCE",
        "-fno-builtin-memcpy", "-fno-builtin-memmove", "-fno-builtin-memset");
    addList(command, toolchain.checkOptions);
}

Words *redirectCommand(const char *object) {
    static const char *const names[] = {
        "memcpy=ambiCheckedMemcpy",  "memmove=ambiCheckedMemmove", "memset=ambiCheckedMemset",
        "malloc=ambiCheckedMalloc",  "free=ambiCheckedFree",       "_Znwm=ambiCheckedNew",
        "_Znam=ambiCheckedNewArray", "_ZdlPv=ambiCheckedDelete",   "_ZdaPv=ambiCheckedDeleteArray"};
    Words *command = newWords();
    ADD(command, toolchain.objcopy);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) ADD(command, "--redefine-sym", names[i]);
    ADD(command, object);
    return command;
}

Words *secondPassCommand(const Options *options) {
    Words *command = startKernelCommand(options);
    addGccStyleOptions(command, options);
    addWords(command, options->host);
    addWords(command, options->vendor);
    addCheckOptions(command, options);
    if (options->check) ADD(command, "-fno-sized-deallocation");
    return command;
}

void addPreprocessorOptions(Words *command, const Source *source, const Words *options) {
    for (guint i = 0; i < options->len; i++) {
        const char *word = wordAt(options, i);
        ADD(command, !usesNvcc(source) ? word : strcmp(word, "-MQ") == 0 ? "-MT" : forNvcc(word));
    }
}

static Words *ambiOptions(const Options *options, const Source *source) {
    Words *words = newWords();
    if (source->stubFolder) ADD(words, "-I", source->stubFolder);
    if (source->dialect >= DIALECT_CUDA) {
        const bool isCuda = source->dialect == DIALECT_CUDA;
        addLocated(words, isCuda ? toolchain.cudaOptions : toolchain.hipOptions);
        addLocated(words, toolchain.dialectOptions);
        ADD(words, isCuda ? "-DAMBI_DIALECT_CUDA" : "-DAMBI_DIALECT_HIP");
        if (source->holdsKernels)
            ADD(words, "-DAMBI_DIALECT_KERNELS", "-include", isCuda ? "cuda_runtime.h" : "hip/hip_runtime.h");
    }
    addLocated(words, toolchain.options);
    if (options->check) ADD(words, "-DAMBI_CHECKING=1");
    if (options->nativeWave) ADD(words, "-DAMBI_NATIVE_WAVE");
    if (toolchain.vendor == VENDOR_NONE && source->holdsKernels) ADD(words, "-DAMBI_REWRITING");
    if (toolchain.vendor == VENDOR_NONE && source->holdsKernels && source->dialect < DIALECT_CUDA)
        ADD(words, "-include", "ambi/launch.h");
    return words;
}

static Words *hostCommand(const Options *options, const Source *source) {
    Words *command = newWords();
    const bool isC = source->language == LANGUAGE_C;
    const char *standard = isC ? options->cStandard : standardOf(options, source->dialect != DIALECT_NONE);
    ADD(command, isC ? toolchain.hostC : toolchain.hostCxx, options->optimisation);
    if (standard) ADD(command, g_strconcat("-std=", standard, NULL));
    addWords(command, options->host);
    addCheckOptions(command, options);
    return command;
}

Words *compileCommand(const Options *options, const Source *source) {
    Words *command = NULL;
    if (usesNvcc(source)) {
        command = startKernelCommand(options);
        addNvccOptions(command, options, source);
        addHostOptions(command, options->host, true);
        addWords(command, options->vendor);
    } else {
        command = source->holdsKernels ? secondPassCommand(options) : hostCommand(options, source);
    }
    if (source->holdsKernels) addWords(command, source->standIns);
    Words *all = ambiOptions(options, source);
    for (guint i = 0; i < options->preprocessor->len; i++) {
        const char *word = wordAt(options->preprocessor, i);
        ADD(all, options->check && hasWord(options->includeFolders, word) ? g_canonicalize_filename(word, NULL) : word);
    }
    if (options->waveSize) /* last, since CMake passes on the build's own */
        ADD(all, "-UAMBI_CPU_WAVE_SIZE", g_strdup_printf("-DAMBI_CPU_WAVE_SIZE=%d", options->waveSize),
            g_strdup_printf("-DAMBI_CPU_PROGRAM_WAVE_SIZE=%d", options->waveSize));
    addPreprocessorOptions(command, source, all);
    return command;
}

void addSource(Words *command, const Source *source) {
    static const char *const kernelLanguages[] = {[VENDOR_NONE] = "c++", [VENDOR_NVIDIA] = "cu", [VENDOR_AMD] = "hip"};
    ADD(command, "-x",
        source->holdsKernels             ? kernelLanguages[toolchain.vendor]
        : source->language == LANGUAGE_C ? "c"
                                         : "c++",
        source->path);
}

Words *linkCommand(const Options *options, const Words *inputs, bool relocatable) {
    /* AMD's compiler is clang, whose OpenMP library is not gcc's. */
    const bool usesOpenMp = hasWord(options->host, "-fopenmp");
    const bool needsVendor =
                   (relocatable && toolchain.vendor != VENDOR_NONE) || (usesOpenMp && toolchain.vendor == VENDOR_AMD),
               throughNvcc = needsVendor && toolchain.vendor == VENDOR_NVIDIA;
    Words *command = needsVendor ? startKernelCommand(options) : newWords(), *all = newWords();
    if (!needsVendor) ADD(command, toolchain.hostCxx);
    else if (!throughNvcc) ADD(command, "--hip-link", relocatable ? "-fgpu-rdc" : NULL);
    addHostOptions(command, options->host, throughNvcc);
    /* nvcc adds libraries of its own, which a Makefile's -L must not take from another CUDA. */
    for (const char *const *word = toolchain.libraries; throughNvcc && *word; word++)
        if (g_str_has_prefix(*word, "-L")) ADD(all, *word);
    addWords(all, inputs);
    if (options->goal != GOAL_DEVICE_LINK) {
        if (options->check) addLocated(all, toolchain.checkLibraries);
        for (const char *const *library = toolchain.kernelLibraries; *library; library++)
            if (g_file_test(located(*library), G_FILE_TEST_EXISTS)) ADD(all, located(*library));
        addLocated(all, toolchain.libraries);
    }
    for (guint i = 0; i < all->len; i++) {
        const char *word = wordAt(all, i);
        const bool suitsNvcc =
            g_regex_match_simple("^-[lL]|^-shared$|\\.[oa]$|/libambi_\\w+\\.so$", word, G_REGEX_RAW, 0);
        if (!throughNvcc || suitsNvcc) ADD(command, word);
        else if (g_str_has_prefix(word, "-Wl,") && !strchr(word, ' ')) ADD(command, "-Xlinker", word + strlen("-Wl,"));
        else if (*word == '-') passThroughNvcc(command, word);
        else ADD(command, "-Xlinker", word);
    }
    return command;
}
