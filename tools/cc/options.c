#include "options.h"

#include <stdio.h>
#include <stdlib.h>

#include "known_options.h"
#include "libraries.h"
#include "lists.h"
#include "toolchain.h"
#include "toolkit.h"

static const char usage[] =
    "usage: ambicc [compiler options] FILES\n"
    "Compiles and links CUDA, HIP and ambi source for the %s back end. It takes nvcc's, hipcc's and gcc's options,\n"
    "and these:\n"
    "  --dialect=cuda|hip|ambi  in place of the one that each file's runtime header implies\n"
    "  --native-wave            CUDA source gets the hardware's wave, not 32-lane warps\n"
    "  --wave=32|64             the CPU back end's wave size\n"
    "  --lockstep               on the CPU back end, a wave's lanes keep in step at each access to shared memory\n"
    "  --check                  on the CPU back end, the program reports races, bad accesses and bad waits\n"
    "  --keep-commas            -DA=1,B is one macro, as for gcc; nvcc reads two\n"
    "  --editor-flags           prints the options with which clangd reads the file, and compiles nothing\n"
    "  -v                       shows what it runs; --dryrun shows it and runs nothing\n";

typedef struct {
    Options options;
    GQueue waiting;    /* the words that are still to be read */
    Language language; /* from the last -x; LANGUAGE_LINKED for none */
    int filesRead;
} Reader;

static void addInput(Options *options, const char *text, Language language) {
    const Input input = {text, language};
    g_array_append_val(options->inputs, input);
    if (*text != '-') ADD(options->filesNamed, text);
}

static void addLinkerOption(Options *options, const char *name, const char *value) {
    addInput(options, g_strconcat(name, value, NULL), LANGUAGE_LINKED);
}

static Language languageOfFile(const char *path) {
    const char *dot = strrchr(path, '.'), *extension = g_ascii_strdown(dot ? dot + 1 : "", -1);
    if (isListed(extension, "cpp cc cxx c++") || g_str_has_suffix(path, ".C")) return LANGUAGE_CXX;
    if (isListed(extension, "c")) return LANGUAGE_C;
    if (isListed(extension, "cu")) return LANGUAGE_CUDA;
    return isListed(extension, "hip") ? LANGUAGE_HIP : LANGUAGE_LINKED;
}

/* The value's place among the choices. */
static int choose(const char *option, const char *value, const char *choices) {
    char **list = g_strsplit(choices, " ", 0);
    for (int i = 0; list[i]; i++)
        if (strcmp(list[i], value) == 0) return i;
    fail("%s cannot be '%s'. Choose from: %s", option, value, choices);
}

static Setting settingOf(const char *option, const char *value) {
    return choose(option, value, "false true 0 1") % 2 ? ON : OFF;
}

static Setting settingOfFlag(const char *name) { return g_str_has_prefix(name, "-fno-") ? OFF : ON; }

/* The words of the files take the option's place. */
static void readResponseFiles(Reader *reader, const Words *paths) {
    enum { MAX_FILES = 1000 };
    for (guint file = paths->len; file-- > 0;) {
        const char *path = wordAt(paths, file);
        if (++reader->filesRead > MAX_FILES)
            fail("%s: more than %d files of options, or one that names itself", path, MAX_FILES);
        ADD(reader->options.filesNamed, path);
        const Words *words = readWords(path);
        for (guint i = words->len; i-- > 0;) g_queue_push_head(&reader->waiting, (char *)wordAt(words, i));
    }
}

static Question questionOf(const char *name) {
    if (strstr(name, "code")) return ASKS_GPU_CODE;
    if (strstr(name, "arch")) return ASKS_GPU_ARCH;
    return strstr(name, "targets") ? ASKS_TARGETS : ASKS_VERSION;
}

static void readOwnOption(Reader *reader, Meaning meaning, const char *name, const char *value) {
    Options *options = &reader->options;
    switch (meaning) {
    case DIALECT: options->dialect = (Dialect)(DIALECT_AMBI + choose(name, value, "ambi cuda hip")); break;
    case WAVE:
        if (toolchain.vendor != VENDOR_NONE) fail("--wave is for the CPU back end; a card's wave size is fixed");
        options->waveSize = choose(name, value, "32 64") ? 64 : 32;
        break;
    case NATIVE_WAVE: options->nativeWave = true; break;
    case LOCKSTEP:
        if (toolchain.vendor != VENDOR_NONE) fail("--lockstep is for the CPU back end");
        options->lockstep = true;
        break;
    case CHECK:
        if (toolchain.vendor != VENDOR_NONE) fail("--check is for the CPU back end");
        if (!*toolchain.checkLibraries)
            fail("this ambi was built without the checker, which needs libbacktrace, Jansson and no sanitizer");
        options->check = true;
        break;
    case KEEP_COMMAS: options->keepsCommas = true; break;
    case VERBOSE: isVerbose = true; break;
    case DRY_RUN: isVerbose = isDryRun = true; break;
    case HELP: printf(usage, toolchain.backend); exit(EXIT_SUCCESS);
    case QUESTION: options->question = questionOf(name); break;
    case POSE:
        options->pose = choose(name, value, "nvcc hipcc") ? DIALECT_HIP : DIALECT_CUDA;
        options->keepsCommas |= options->pose == DIALECT_HIP;
        break;
    case RESPONSE_FILE: readResponseFiles(reader, splitPaths(value)); break;
    default: g_assert_not_reached();
    }
}

static ModuleForm moduleFormOf(const char *name) {
    if (strstr(name, "ptx")) return MODULE_PTX;
    if (strstr(name, "cubin")) return MODULE_CUBIN;
    return strstr(name, "fatbin") ? MODULE_FATBIN : MODULE_BUNDLE;
}

static void readGoal(Options *options, Meaning meaning, const char *name, const char *value) {
    switch (meaning) {
    case COMPILE_RELOCATABLE:
    case COMPILE:
        options->relocatable |= meaning == COMPILE_RELOCATABLE;
        if (links(options)) options->goal = GOAL_OBJECT; /* -E and -fsyntax-only stop sooner */
        break;
    case COMPILE_MODULE:
        options->moduleForm = moduleFormOf(name);
        if (links(options) || options->goal == GOAL_OBJECT) options->goal = GOAL_MODULE;
        break;
    case CHECK_SYNTAX: options->goal = GOAL_SYNTAX; break;
    case EDITOR_FLAGS: options->goal = GOAL_EDITOR_FLAGS; break;
    case PREPROCESS: options->goal = GOAL_PREPROCESSED; break;
    case DEVICE_LINK: options->goal = GOAL_DEVICE_LINK; break;
    case ARCHIVE: options->goal = GOAL_ARCHIVE; break;
    case RUN: options->runs = true; break;
    case RUN_ARGUMENTS: addList(options->runArguments, (const char *const *)g_strsplit(value, ",", 0)); break;
    case OUTPUT: options->output = value; break;
    case OUTPUT_FOLDER: options->outputFolder = value; break;
    default: g_assert_not_reached();
    }
}

static void readArithmetic(Options *options, Meaning meaning, const char *name, const char *value) {
    Arithmetic *arithmetic = &options->arithmetic;
    switch (meaning) {
    case FAST_MATH: arithmetic->fastMath = true; break;
    case FAST_MATH_EVERYWHERE:
        arithmetic->fastMath = settingOfFlag(name) == ON;
        if (isListed(name, "-Ofast")) options->optimisation = "-O3";
        ADD(options->hostArithmetic, arithmetic->fastMath ? "-ffast-math" : name);
        break;
    case FMAD: arithmetic->contracts = settingOf(name, value); break;
    case FP_CONTRACT: {
        /* "on" contracts only within a statement. nvcc and gcc know no such limit, and contracting nothing keeps it. */
        enum { NEVER, WITHIN_STATEMENTS };
        const int reach = choose(name, value, "off on fast fast-honor-pragmas");
        arithmetic->contracts = reach > WITHIN_STATEMENTS ? ON : OFF;
        ADD(options->hostArithmetic, arithmetic->contracts == ON ? "-ffp-contract=fast" : "-ffp-contract=off");
        break;
    }
    case FTZ: arithmetic->flushes = settingOf(name, value); break;
    case FLUSH_DENORMALS: arithmetic->flushes = settingOfFlag(name); break;
    case PREC_DIV: arithmetic->exactDivision = settingOf(name, value); break;
    case PREC_SQRT: arithmetic->exactRoot = settingOf(name, value); break;
    case ROUNDED_DIVIDE_SQRT: arithmetic->exactDivision = arithmetic->exactRoot = settingOfFlag(name); break;
    case DEFAULT_STREAM: options->perThreadStream = choose(name, value, "per-thread legacy null") == 0; break;
    case WAVEFRONT_64:
        if (toolchain.vendor == VENDOR_NVIDIA) fail("%s cannot be obeyed: NVIDIA's warps have 32 lanes", name);
        if (toolchain.vendor == VENDOR_AMD) ADD(options->vendor, name);
        else if (!options->waveSize) options->waveSize = 64;
        break;
    default: g_assert_not_reached();
    }
}

/* Another SDK's headers must stay out of reach, and this back end's are on the path already. */
static bool isSdkFolder(const char *folder) {
    return isInToolkit(folder) ||
           g_file_test(g_build_filename(folder, "crt", "host_defines.h", NULL), G_FILE_TEST_EXISTS) ||
           g_file_test(g_build_filename(folder, "hip", "hip_version.h", NULL), G_FILE_TEST_EXISTS) ||
           g_file_test(g_build_filename(folder, "hip_version.h", NULL), G_FILE_TEST_EXISTS);
}

static void addIncludeFolders(Options *options, const char *name, const Words *folders) {
    if (isListed(name, "--include-path --include-directory")) name = "-I";
    if (isListed(name, "--system-include")) name = "-isystem";
    for (guint i = 0; i < folders->len; i++) {
        if (isSdkFolder(wordAt(folders, i))) continue;
        ADD(options->includeFolders, wordAt(folders, i));
        ADD(options->preprocessor, name, wordAt(folders, i));
    }
}

static void addIncludes(Options *options, const char *name, const Words *files) {
    addWords(options->filesNamed, files);
    for (guint i = 0; i < files->len; i++)
        ADD(options->preprocessor, g_str_has_suffix(name, "imacros") ? "-imacros" : "-include", wordAt(files, i));
}

/* The name that gcc gives to an option of nvcc's about dependencies. */
static const char *dependencyOption(const char *name) {
    if (name[1] != '-') return name;
    if (isListed(name, "--generate-dependency-targets")) return "-MP";
    if (isListed(name, "--dependency-target-name")) return "-MT";
    return g_strconcat("-M", strstr(name, "nonsystem") ? "M" : "", strstr(name, "with-compile") ? "D" : "", NULL);
}

static void readPreprocessorOption(Options *options, Meaning meaning, const char *name, const char *value) {
    switch (meaning) {
    case INCLUDE_FOLDER: addIncludeFolders(options, name, splitPaths(value)); break;
    case DEFINE: ADD(options->preprocessor, "-D", value); break;
    case UNDEFINE: ADD(options->preprocessor, "-U", value); break;
    case INCLUDE: addIncludes(options, name, splitPaths(value)); break;
    case DEPENDENCIES: ADD(options->dependencies, dependencyOption(name)); break;
    case DEPENDENCY_TARGET: ADD(options->dependencies, dependencyOption(name), value); break;
    case DEPENDENCY_FILE: options->dependencyFile = value; break;
    case ONLY_DEPENDENCIES:
        options->goal = GOAL_PREPROCESSED;
        ADD(options->dependencies, dependencyOption(name));
        break;
    default: g_assert_not_reached();
    }
}

Words *preprocessorOptions(const Options *options, bool isHipSource) {
    Words *words = newWords();
    for (guint i = 0; i < options->preprocessor->len; i += 2) {
        const char *name = wordAt(options->preprocessor, i), *value = wordAt(options->preprocessor, i + 1);
        const bool isMacro = isListed(name, "-D -U");
        Words *values = isMacro && !isHipSource && !options->keepsCommas ? splitMacros(value) : newWords();
        if (values->len == 0) ADD(values, value);
        for (guint j = 0; j < values->len; j++) /* the back end decides HIP's platform */
            if (!g_str_has_prefix(wordAt(values, j), "__HIP_PLATFORM_")) ADD(words, name, wordAt(values, j));
    }
    return words;
}

/* The first number is the virtual architecture, for which nvcc would compile the source. */
static void addCapability(Options *options, const char *value) {
    const char *named = strstr(value, "arch=");
    const char *digits = strpbrk(named ? named : value, "0123456789");
    if (!digits) return;
    const int capability = (int)g_ascii_strtoll(digits, NULL, 10);
    GArray *known = options->capabilities;
    guint place = 0;
    while (place < known->len && g_array_index(known, int, place) < capability) place++;
    if (place == known->len || g_array_index(known, int, place) != capability)
        g_array_insert_val(known, place, capability);
}

/* An architecture that this nvcc does not know, or `native`, leaves the choice to the build's own. */
static void addNvidiaArch(Options *options, const char *name, const char *value) {
    if (!matches("(sm|compute|lto)_\\d{2,3}(?!\\d)|^(native|all|all-major)$", value))
        fail("%s cannot be '%s'. Name an architecture such as sm_80", name, value);
    bool isKnown = strcmp(value, "native") != 0;
    for (char **number = g_regex_split_simple("\\D+", value, G_REGEX_RAW, 0); *number; number++)
        isKnown &= !**number || g_strv_contains(toolchain.knownArchs, *number);
    if (toolchain.vendor == VENDOR_NVIDIA && isKnown) ADD(options->archs, name, value);
    if (toolchain.vendor != VENDOR_NVIDIA && !isListed(name, "-code --gpu-code")) addCapability(options, value);
}

static void addAmdArchs(Options *options, const char *name, const char *list) {
    for (char **arch = g_strsplit(list, ",", 0); *arch; arch++) {
        if (!matches("^(gfx\\d|sm_\\d|native$|amdgcnspirv$)", *arch))
            fail("%s cannot be '%s'. Name an architecture such as gfx942", name, *arch);
        if (toolchain.vendor == VENDOR_AMD && !matches("^(sm_|native)", *arch))
            ADD(options->archs, g_strconcat("--offload-arch=", *arch, NULL));
    }
}

static void addHostOptions(Options *options, const Words *list) {
    static const char arithmetic[] = "^-f(no-)?(fast-math|unsafe-math-optimizations|finite-math-only|associative-math|"
                                     "reciprocal-math|signed-zeros|fp-contract=.*|fp-model=.*)$";
    for (guint i = 0; i < list->len; i++) {
        const char *option = wordAt(list, i);
        if (g_str_has_prefix(option, "-Wl,")) {
            addLinkerOption(options, option, "");
        } else if (isListed(option, "-Ofast")) {
            options->optimisation = "-O3";
            ADD(options->hostArithmetic, "-ffast-math");
        } else if (g_str_has_prefix(option, "-O")) {
            options->optimisation = option;
        } else if (g_str_has_prefix(option, "-std=")) { /* as FindCUDA passes on a project's own */
            const char **standard = strstr(option, "++") ? &options->cxxStandard : &options->cStandard;
            if (!*standard) *standard = option + strlen("-std=");
        } else {
            ADD(matches(arithmetic, option) ? options->hostArithmetic : options->host, option);
        }
    }
}

/* A vendor's compiler gets its own options, and no other does. */
static void addForVendor(Options *options, Vendor vendor, const char *name, const char *value) {
    if (toolchain.vendor == vendor) ADD(options->vendor, name, *value ? value : NULL);
}

static void requireVendor(Options *options, Vendor vendor, const char *name, const char *value) {
    if (toolchain.vendor != vendor)
        fail("%s is for %s's compiler, and the %s back end cannot obey it", name,
             vendor == VENDOR_AMD ? "AMD" : "NVIDIA", toolchain.backend);
    addForVendor(options, vendor, name, value);
}

/* Of ptxas's options, only -fmad changes results. */
static void addPtxasOptions(Options *options, const char *name, const char *list) {
    if (matches("-fmad[=, ]+false", list)) options->arithmetic.contracts = OFF;
    addForVendor(options, VENDOR_NVIDIA, name, list);
}

/* clang's -Xarch_device. */
static void addDeviceOption(Options *options, const char *name, const char *option) {
    const KnownOption known = findOption(option);
    if (known.name && known.meaning >= FAST_MATH && known.meaning <= WAVEFRONT_64) {
        const guint hostOptions = options->hostArithmetic->len;
        readArithmetic(options, known.meaning, known.name, known.rest + (*known.rest == '='));
        g_ptr_array_set_size(options->hostArithmetic, (int)hostOptions);
    } else if (matches("^-([OgW]|fno-sanitize)", option) || (known.name && known.meaning == AMD_TUNING)) {
        addForVendor(options, VENDOR_AMD, name, option);
    } else {
        requireVendor(options, VENDOR_AMD, name, option);
    }
}

static void readOptimisation(Reader *reader, const char *name, const char *value) {
    const char *next = g_queue_peek_head(&reader->waiting);
    if (isListed(name, "-O") && next && matches("^\\d$", next)) value = g_queue_pop_head(&reader->waiting); /* nvcc's */
    reader->options.optimisation = *value ? g_strconcat("-O", value, NULL) : name;
}

/* gcc's name for an option that nvcc or clang has another for. */
static const char *hostSpelling(const char *name) {
    if (isListed(name, "-fcolor-diagnostics")) return "-fdiagnostics-color=always";
    if (isListed(name, "-fno-color-diagnostics")) return "-fdiagnostics-color=never";
    if (g_str_has_prefix(name, "-ferror-limit=") && !isClang())
        return g_strconcat("-fmax-errors", strchr(name, '='), NULL);
    if (isListed(name, "--profile")) return "-pg";
    if (isListed(name, "--disable-warnings")) return "-w";
    return matches("^--[Wf]", name) ? name + 1 : name;
}

static void readCompilerOption(Reader *reader, Meaning meaning, const char *name, const char *value) {
    Options *options = &reader->options;
    switch (meaning) {
    case LANGUAGE:
        reader->language = (Language)choose(name, isListed(value, "cuda") ? "cu" : value, "none c c++ cu hip");
        break;
    case STANDARD: *(strstr(value, "++") ? &options->cxxStandard : &options->cStandard) = value; break;
    case OPTIMISATION: readOptimisation(reader, name, value); break;
    case DEBUG_DEVICE:
    case DEBUG:
        options->debugDevice |= meaning == DEBUG_DEVICE;
        ADD(options->host, "-g");
        break;
    case LINE_INFO: ADD(options->vendor, toolchain.vendor == VENDOR_NVIDIA ? "-lineinfo" : "-g"); break;
    case NVIDIA_ARCH: addNvidiaArch(options, name, value); break;
    case AMD_ARCH: addAmdArchs(options, name, value); break;
    case RELOCATABLE: options->relocatable = (*value ? settingOf(name, value) : settingOfFlag(name)) == ON; break;
    case LAMBDAS: options->deviceLambdas = true; break;
    case MACHINE: choose(name, value, "64"); break;
    case HOST_COMPILER: options->hostCompiler = value; break;
    case HOST: ADD(options->host, hostSpelling(name)); break;
    case HOST_WITH_VALUE: ADD(options->host, name, value); break;
    case HOST_JOINED: ADD(options->host, g_strconcat(hostSpelling(name), "=", value, NULL)); break;
    case HOST_LIST: addHostOptions(options, splitHostOptions(value)); break;
    case PTXAS_LIST: addPtxasOptions(options, name, value); break;
    case DEVICE_OPTION: addDeviceOption(options, name, value); break;
    default: g_assert_not_reached();
    }
}

static void readLinkerOption(Options *options, Meaning meaning, const char *name, const char *value) {
    const Words *items = splitPaths(value);
    switch (meaning) {
    case LINKER: addLinkerOption(options, name + g_str_has_prefix(name, "--"), ""); break;
    case LINKER_WITH_VALUE: addLinkerOption(options, g_strconcat("-Wl,", name, ",", NULL), value); break;
    case LINKER_LIST: addLinkerOption(options, "-Wl,", value); break;
    case LIBRARY:
        for (guint i = 0; i < items->len; i++)
            if (isForLinker(options, wordAt(items, i))) addLinkerOption(options, "-l", wordAt(items, i));
        break;
    case LIBRARY_FOLDER:
        for (guint i = 0; i < items->len; i++) addLinkerOption(options, "-L", wordAt(items, i));
        break;
    default: g_assert_not_reached();
    }
}

/* The meanings come in runs, each read by one function. */
static void apply(Reader *reader, Meaning meaning, const char *name, const char *value) {
    Options *options = &reader->options;
    if (meaning < COMPILE) readOwnOption(reader, meaning, name, value);
    else if (meaning < FAST_MATH) readGoal(options, meaning, name, value);
    else if (meaning < INCLUDE_FOLDER) readArithmetic(options, meaning, name, value);
    else if (meaning < LANGUAGE) readPreprocessorOption(options, meaning, name, value);
    else if (meaning < LINKER) readCompilerOption(reader, meaning, name, value);
    else if (meaning < NO_EFFECT) readLinkerOption(options, meaning, name, value);
    else if (meaning == CLANG_TUNING && isClang()) ADD(options->vendor, name);
    else if (meaning == NVIDIA_TUNING) addForVendor(options, VENDOR_NVIDIA, name, value);
    else if (meaning == AMD_TUNING) addForVendor(options, VENDOR_AMD, name, value);
    else if (meaning == NVIDIA_ONLY) requireVendor(options, VENDOR_NVIDIA, name, value);
    else if (meaning == AMD_ONLY) requireVendor(options, VENDOR_AMD, name, value);
    else if (meaning == UNSUPPORTED)
        fail("%s is not supported: ambicc makes objects, modules, libraries and programs. -v shows its commands", name);
}

/* gcc's -Werror stands alone or names a warning of gcc's; nvcc's takes a list of kinds. */
static bool isHostWerror(Reader *reader, const char *word) {
    if (!g_str_has_prefix(word, "-Werror")) return false;
    const char *rest = word + strlen("-Werror"), *kinds = *rest ? rest + 1 : g_queue_peek_head(&reader->waiting);
    if (!*rest && kinds && matches("^(reorder|deprecated-declarations)(,|$)", kinds)) return false;
    return !kinds || !matches("^(all-warnings|cross-execution-space-call|default-stream-launch|missing-launch-bounds|"
                              "ext-lambda-captures-this)",
                              kinds);
}

static void readOption(Reader *reader, const char *word) {
    const KnownOption known = findOption(word);
    const char *value = "";
    if (isListed(word, "-")) fail("ambicc does not read source from standard input; name a file");
    const bool isStrict = isHostWerror(reader, word);
    reader->options.isStrictInKernels |= isStrict;
    if (isStrict || !known.name) {
        ADD(known.name ? reader->options.host : reader->options.unknown, word);
        return;
    }
    if (known.form == VALUE || known.form == JOINED) {
        value = *known.rest ? known.rest + (*known.rest == '=') : g_queue_pop_head(&reader->waiting);
        if (!value) fail("%s needs a value", word);
    }
    apply(reader, known.meaning, known.name, value);
}

static void readWord(Reader *reader, const char *word) {
    if (*word == '@') {
        Words *one = newWords();
        ADD(one, word + 1);
        readResponseFiles(reader, one);
    } else if (*word == '-') {
        readOption(reader, word);
    } else if (!isToolkitRuntime(word)) {
        /* nvcc hands its words to a shell, and Meson counts on that. */
        if (*word == '"' && matches("^\".+\"$", word) && !g_file_test(word, G_FILE_TEST_EXISTS))
            word = g_strndup(word + 1, strlen(word) - 2);
        const bool followsLanguage = reader->language && !matches("\\.(o|a|so[.0-9]*)$", word);
        addInput(&reader->options, word, followsLanguage ? reader->language : languageOfFile(word));
    }
}

static void queueVariable(Reader *reader, const char *name) {
    const char *value = g_getenv(name);
    for (char **word = g_strsplit(value ? value : "", " ", 0); *word; word++)
        if (**word) g_queue_push_tail(&reader->waiting, *word);
}

/* With those of the variables that nvcc or hipcc would read. On NVIDIA, the real nvcc reads its own. */
static void queueArguments(Reader *reader, int count, char **arguments) {
    const bool isNvcc = count > 1 && strcmp(arguments[1], "--pose=nvcc") == 0 && toolchain.vendor != VENDOR_NVIDIA;
    const bool isHipcc = count > 1 && strcmp(arguments[1], "--pose=hipcc") == 0;
    if (isNvcc) queueVariable(reader, "NVCC_PREPEND_FLAGS");
    for (int i = 1; i < count; i++) g_queue_push_tail(&reader->waiting, arguments[i]);
    if (isNvcc) queueVariable(reader, "NVCC_APPEND_FLAGS");
    if (isHipcc) queueVariable(reader, "HIPCC_COMPILE_FLAGS_APPEND");
    if (isHipcc) queueVariable(reader, "HIPCC_LINK_FLAGS_APPEND");
    queueVariable(reader, "AMBICC_OPTIONS"); /* last, so that they win */
}

Options readOptions(int count, char **arguments) {
    Reader reader = {.waiting = G_QUEUE_INIT,
                     .options = {.inputs = g_array_new(FALSE, FALSE, sizeof(Input)),
                                 .runArguments = newWords(),
                                 .filesNamed = newWords(),
                                 .includeFolders = newWords(),
                                 .preprocessor = newWords(),
                                 .dependencies = newWords(),
                                 .host = newWords(),
                                 .hostArithmetic = newWords(),
                                 .vendor = newWords(),
                                 .unknown = newWords(),
                                 .archs = newWords(),
                                 .capabilities = g_array_new(FALSE, FALSE, sizeof(int))}};
    Options *options = &reader.options;
    queueArguments(&reader, count, arguments);
    bool choseCuda = false;
    while (!g_queue_is_empty(&reader.waiting)) {
        readWord(&reader, g_queue_pop_head(&reader.waiting));
        choseCuda |= reader.language == LANGUAGE_CUDA;
    }
    /* nvcc's -x cu applies to the files before it too. */
    for (guint i = 0; choseCuda && i < options->inputs->len; i++) {
        Input *input = &g_array_index(options->inputs, Input, i);
        if (input->language == LANGUAGE_C || input->language == LANGUAGE_CXX) input->language = LANGUAGE_CUDA;
    }
    return *options;
}
