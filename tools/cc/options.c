#include "options.h"

#include <stdio.h>
#include <stdlib.h>

#include "toolchain.h"

static const char usage[] =
    "usage: ambicc [compiler options] FILES\n"
    "Compiles and links CUDA, HIP and ambi source for the %s back end. It takes nvcc's, hipcc's and gcc's options,\n"
    "and these:\n"
    "  --dialect=cuda|hip|ambi  in place of the one that each file's runtime header implies\n"
    "  --native-wave            CUDA source gets the hardware's wave, not 32-lane warps\n"
    "  --wave=32|64             the CPU back end's wave size\n"
    "  --check                  on the CPU back end, the program reports races, bad accesses and bad waits\n"
    "  -v                       shows what it runs; --dryrun shows it and runs nothing\n";

typedef enum {
    DROP,
    NVIDIA_ONLY,
    AMD_ONLY,
    HOST,
    HOST_LIST,
    LINKER,
    LINKER_LIST,
    LIBRARY,
    LIBRARY_FOLDER,
    INCLUDE_FOLDER,
    DEFINE,
    UNDEFINE,
    INCLUDE,
    DEPENDENCIES,
    DEPENDENCY_VALUE,
    ONLY_DEPENDENCIES,
    OUTPUT,
    LANGUAGE,
    STANDARD,
    OPTIMISATION,
    DEBUG,
    DEBUG_DEVICE,
    LINE_INFO,
    NVIDIA_ARCH,
    AMD_ARCH,
    COMPILE,
    COMPILE_RELOCATABLE,
    PREPROCESS,
    DEVICE_LINK,
    ARCHIVE,
    RELOCATABLE,
    FAST_MATH,
    DEFAULT_STREAM,
    HOST_COMPILER,
    WARNINGS_AS_ERRORS,
    RESPONSE_FILE,
    DIALECT,
    WAVE,
    NATIVE_WAVE,
    CHECK,
    LAMBDAS,
    DEVICE_OUTPUT,
    VERBOSE,
    DRY_RUN,
    HELP,
    VERSION,
} Meaning;

/* How an option takes its value: not at all; after = or as the next word; or also joined to it. */
typedef enum { FLAG, VALUE, JOINED, PREFIX } Form;

/* The first that fits decides. A PREFIX takes the whole word. */
static const struct {
    const char *names;
    Form form;
    Meaning meaning;
} known[] = {
    {"--dialect", VALUE, DIALECT},
    {"--check", FLAG, CHECK},
    {"--expt-extended-lambda -expt-extended-lambda --extended-lambda -extended-lambda", FLAG, LAMBDAS},
    {"-S -ptx --ptx -cubin --cubin -fatbin --fatbin --genco --cuda-device-only --offload-device-only", FLAG,
     DEVICE_OUTPUT},
    {"--wave", VALUE, WAVE},
    {"--native-wave", FLAG, NATIVE_WAVE},
    {"-v --verbose", FLAG, VERBOSE},
    {"--dryrun -dryrun -###", FLAG, DRY_RUN},
    {"--help -h", FLAG, HELP},
    {"--version -V", FLAG, VERSION},
    {"-c --compile -dw --device-w", FLAG, COMPILE},
    {"-dc --device-c", FLAG, COMPILE_RELOCATABLE},
    {"-E --preprocess", FLAG, PREPROCESS},
    {"-dlink --device-link", FLAG, DEVICE_LINK},
    {"-lib --lib --emit-static-lib", FLAG, ARCHIVE},
    {"-rdc --relocatable-device-code", VALUE, RELOCATABLE},
    {"-fgpu-rdc -fno-gpu-rdc", FLAG, RELOCATABLE},
    {"-use_fast_math --use_fast_math --use-fast-math -ffast-math", FLAG, FAST_MATH},
    {"-default-stream --default-stream -fgpu-default-stream", VALUE, DEFAULT_STREAM},
    {"-ccbin --compiler-bindir", VALUE, HOST_COMPILER},
    {"-optf --options-file", VALUE, RESPONSE_FILE},
    {"-arch --gpu-architecture -code --gpu-code -gencode --generate-code", VALUE, NVIDIA_ARCH},
    {"--offload-arch --amdgpu-target --cuda-gpu-arch", VALUE, AMD_ARCH},
    {"-std --std", VALUE, STANDARD},
    {"-g --debug", FLAG, DEBUG},
    {"-G --device-debug", FLAG, DEBUG_DEVICE},
    {"-lineinfo --generate-line-info", FLAG, LINE_INFO},
    {"-M -MM --generate-dependencies --generate-nonsystem-dependencies", FLAG, ONLY_DEPENDENCIES},
    {"-MD -MMD -MP -MG", FLAG, DEPENDENCIES},
    {"-MF -MT -MQ", JOINED, DEPENDENCY_VALUE},
    {"-Xcompiler --compiler-options -Xarch_host", VALUE, HOST_LIST},
    {"-Xlinker --linker-options", VALUE, LINKER_LIST},
    {"-include --pre-include", VALUE, INCLUDE},
    {"-Werror --Werror", VALUE, WARNINGS_AS_ERRORS},
    {"-m64 --m64 "
     "--expt-relaxed-constexpr -expt-relaxed-constexpr "
     "--forward-unknown-to-host-compiler -forward-unknown-to-host-compiler --forward-unknown-to-host-linker "
     "-forward-unknown-to-host-linker --hip-link -link --link",
     FLAG, DROP},
    {"-cudart --cudart -cudadevrt --cudadevrt -m --machine --rocm-path --hip-path --rocm-device-lib-path --cuda-path",
     VALUE, DROP},
    {"-Xptxas --ptxas-options -Xcudafe -Xnvlink --nvlink-options -Xfatbin -maxrregcount --maxrregcount -t --threads "
     "-ftz --ftz -prec-div --prec-div "
     "-prec-sqrt --prec-sqrt -fmad --fmad -diag-suppress --diag-suppress -keep-dir --keep-dir -split-compile "
     "--split-compile -dopt --dopt "
     "-compress-mode --compress-mode -static-global-template-stub --static-global-template-stub",
     VALUE, NVIDIA_ONLY},
    {"-Wno-deprecated-gpu-targets --Wno-deprecated-gpu-targets -res-usage --resource-usage -keep --keep -restrict "
     "--restrict -src-in-ptx --source-in-ptx "
     "-allow-unsupported-compiler --allow-unsupported-compiler -extra-device-vectorization "
     "--extra-device-vectorization -Wext-lambda-captures-this "
     "-display-error-number --display-error-number -dlto --dlink-time-opt",
     FLAG, NVIDIA_ONLY},
    {"-mllvm -Xclang -Xarch_device -Xoffload-linker", VALUE, AMD_ONLY},
    {"-fgpu- -fno-gpu- -fhip- -fno-hip- -fcuda- -munsafe-fp-atomics -mno-unsafe-fp-atomics -mwavefrontsize "
     "-mno-wavefrontsize -mcumode -mno-cumode "
     "-mcode-object-version -mxnack -mno-xnack -Rpass --gpu-max-threads-per-block --offload-compress -parallel-jobs "
     "--save-temps -save-temps",
     PREFIX, AMD_ONLY},
    {"-shared --shared -rdynamic -static -s", FLAG, LINKER},
    {"-Wl, -static- -fuse-ld=", PREFIX, LINKER},
    {"--include-path -isystem --system-include -iquote -idirafter -I", JOINED, INCLUDE_FOLDER},
    {"--define-macro -D", JOINED, DEFINE},
    {"--undefine-macro -U", JOINED, UNDEFINE},
    {"--library-path -L", JOINED, LIBRARY_FOLDER},
    {"--library -l", JOINED, LIBRARY},
    {"--output-file -o", JOINED, OUTPUT},
    {"--x -x", JOINED, LANGUAGE},
    {"-O", PREFIX, OPTIMISATION},
    {"-W -w -f -m -g -p -ansi --coverage --param= --sysroot=", PREFIX, HOST},
};

typedef struct {
    Options options;
    Words *words;
    guint next;
    Language language; /* from the last -x; LANGUAGE_LINKED for none */
    int filesRead;
} Reader;

static bool isAmong(const char *word, const char *list) {
    return isTokenAmong((Token){.start = word, .length = (int)strlen(word)}, list);
}

static void addInput(Options *options, const char *text, Language language) {
    const Input input = {text, language};
    g_array_append_val(options->inputs, input);
}

static Language languageOfFile(const char *path) {
    const char *dot = strrchr(path, '.'), *extension = g_ascii_strdown(dot ? dot + 1 : "", -1);
    if (isAmong(extension, "cpp cc cxx c++") || g_str_has_suffix(path, ".C")) return LANGUAGE_CXX;
    return isAmong(extension, "c")     ? LANGUAGE_C
           : isAmong(extension, "cu")  ? LANGUAGE_CUDA
           : isAmong(extension, "hip") ? LANGUAGE_HIP
                                       : LANGUAGE_LINKED;
}

static int choose(const char *option, const char *value, const char *choices) {
    char **list = g_strsplit(choices, " ", 0);
    for (int i = 0; list[i]; i++)
        if (strcmp(list[i], value) == 0) return i;
    fail("%s cannot be '%s'. Choose from: %s", option, value, choices);
}

/* The words of the file take the option's place. */
static void readResponseFile(Reader *reader, const char *path) {
    enum { MAX_FILES = 1000 };
    char *text = NULL, **words = NULL;
    GError *error = NULL;
    if (++reader->filesRead > MAX_FILES)
        fail("%s: more than %d files of options, or one that names itself", path, MAX_FILES);
    if (!g_file_get_contents(path, &text, NULL, &error)) fail("%s", error->message);
    text = g_strstrip(g_strdelimit(text + (g_str_has_prefix(text, "\xEF\xBB\xBF") ? 3 : 0), "\r", ' '));
    if (*text && !g_shell_parse_argv(text, NULL, &words, &error)) fail("%s: %s", path, error->message);
    for (guint i = 0; words && words[i]; i++) g_ptr_array_insert(reader->words, (int)(reader->next + i), words[i]);
}

/* Another SDK's headers must stay out of reach, and this back end's are on the path already. */
static bool isSdkFolder(const char *folder) {
    return g_file_test(g_build_filename(folder, "crt", "host_defines.h", NULL), G_FILE_TEST_EXISTS) ||
           g_file_test(g_build_filename(folder, "hip", "hip_version.h", NULL), G_FILE_TEST_EXISTS) ||
           g_file_test(g_build_filename(folder, "hip_version.h", NULL), G_FILE_TEST_EXISTS);
}

static void addLibrary(Options *options, const char *name) {
    /* ambi links the runtime and the BLAS itself, and has the profilers' marks in headers. */
    if (isAmong(name, "cudart cudart_static cudadevrt amdhip64 hip_hcc cublas cublas_static hipblas nvToolsExt roctx64 "
                      "rocprofiler-sdk-roctx"))
        return;
    if (toolchain.vendor != VENDOR_NVIDIA && isAmong(name, "cuda culibos cublasLt cublasLt_static"))
        return; /* named from habit */
    addInput(options, g_strconcat("-l", name, NULL), LANGUAGE_LINKED);
}

/* An architecture that this nvcc does not know, or `native`, leaves the choice to the build's own. */
static void addNvidiaArch(Options *options, const char *name, const char *value) {
    char **numbers = g_regex_split_simple("\\D+", value, 0, 0);
    bool isKnown = strcmp(value, "native") != 0;
    for (char **number = numbers; *number; number++)
        isKnown &= !**number || g_strv_contains(toolchain.knownArchs, *number);
    if (toolchain.vendor == VENDOR_NVIDIA && isKnown) ADD(options->archs, name, value);
}

/* nvcc splits a list at commas and spaces, but gcc's -Wl, and -fsanitize= have commas of their own. */
static void addHostList(Options *options, const char *list) {
    for (char **item = g_regex_split_simple("[\\s\"]+|,(?=-)(?<!-Wl,)(?!-(rpath|soname|-))", list, G_REGEX_RAW, 0);
         *item; item++) {
        if (g_str_has_prefix(*item, "-Wl,")) addInput(options, *item, LANGUAGE_LINKED);
        else if (g_str_has_prefix(*item, "-O")) options->optimisation = *item;
        else if (**item) ADD(options->host, *item);
    }
}

static void apply(Reader *reader, Meaning meaning, const char *name, const char *value) {
    Options *options = &reader->options;
    switch (meaning) {
    case DROP: break;
    case NVIDIA_ONLY:
    case AMD_ONLY:
        if (toolchain.vendor == (meaning == AMD_ONLY ? VENDOR_AMD : VENDOR_NVIDIA))
            ADD(options->vendor, name, *value ? value : NULL);
        else if (toolchain.vendor == VENDOR_NONE && g_str_has_suffix(name, "fmad") && isAmong(value, "false"))
            ADD(options->host, "-ffp-contract=off");
        break;
    case HOST: ADD(options->host, name); break;
    case HOST_LIST: addHostList(options, value); break;
    case LINKER: addInput(options, name + g_str_has_prefix(name, "--"), LANGUAGE_LINKED); break;
    case LINKER_LIST: addInput(options, g_strconcat("-Wl,", value, NULL), LANGUAGE_LINKED); break;
    case LIBRARY:
        for (char **item = g_strsplit(value, ",", 0); *item; item++) addLibrary(options, *item);
        break;
    case LIBRARY_FOLDER: addInput(options, g_strconcat("-L", value, NULL), LANGUAGE_LINKED); break;
    case INCLUDE_FOLDER:
        if (isSdkFolder(value)) break;
        ADD(options->includeFolders, value);
        ADD(options->preprocessor, isAmong(name, "-I --include-path -iquote") ? "-I" : "-isystem", value);
        break;
    case DEFINE: /* the back end decides HIP's platform */
        if (!g_str_has_prefix(value, "__HIP_PLATFORM_")) ADD(options->preprocessor, "-D", value);
        break;
    case UNDEFINE: ADD(options->preprocessor, "-U", value); break;
    case INCLUDE: ADD(options->preprocessor, "-include", value); break;
    case ONLY_DEPENDENCIES:
        options->goal = GOAL_PREPROCESSED;
        ADD(options->dependencies, isAmong(name, "-M --generate-dependencies") ? "-M" : "-MM");
        break;
    case DEPENDENCIES:
    case DEPENDENCY_VALUE: ADD(options->dependencies, name, *value ? value : NULL); break;
    case OUTPUT: options->output = value; break;
    case LANGUAGE:
        reader->language = (Language)choose(name, isAmong(value, "cuda") ? "cu" : value, "none c c++ cu hip");
        break;
    case STANDARD: *(strstr(value, "++") ? &options->cxxStandard : &options->cStandard) = value; break;
    case OPTIMISATION: options->optimisation = name; break;
    case DEBUG_DEVICE:
    case DEBUG:
        options->debugDevice |= meaning == DEBUG_DEVICE;
        ADD(options->host, "-g");
        break;
    case LINE_INFO: ADD(options->vendor, toolchain.vendor == VENDOR_NVIDIA ? "-lineinfo" : "-g"); break;
    case NVIDIA_ARCH: addNvidiaArch(options, name, value); break;
    case AMD_ARCH:
        for (char **arch = g_strsplit(value, ",", 0); *arch && toolchain.vendor == VENDOR_AMD; arch++)
            if (g_str_has_prefix(*arch, "gfx")) ADD(options->archs, g_strconcat("--offload-arch=", *arch, NULL));
        break;
    case COMPILE_RELOCATABLE:
    case COMPILE:
        options->relocatable |= meaning == COMPILE_RELOCATABLE;
        if (options->goal != GOAL_PREPROCESSED) options->goal = GOAL_OBJECT;
        break;
    case PREPROCESS: options->goal = GOAL_PREPROCESSED; break;
    case DEVICE_LINK: options->goal = GOAL_DEVICE_LINK; break;
    case ARCHIVE: options->goal = GOAL_ARCHIVE; break;
    case RELOCATABLE:
        options->relocatable = *value ? choose(name, value, "false true") : isAmong(name, "-fgpu-rdc");
        break;
    case DEVICE_OUTPUT:
        fail("%s is not supported: ambicc makes objects, libraries and programs. -v shows its commands", name);
    case LAMBDAS: options->deviceLambdas = true; break;
    case FAST_MATH: options->fastMath = true; break;
    case DEFAULT_STREAM: options->perThreadStream = choose(name, value, "per-thread legacy null") == 0; break;
    case HOST_COMPILER: options->hostCompiler = value; break;
    case WARNINGS_AS_ERRORS:
        if (toolchain.vendor == VENDOR_NVIDIA) ADD(options->vendor, "-Werror", value);
        break;
    case RESPONSE_FILE: readResponseFile(reader, value); break;
    case DIALECT: options->dialect = (Dialect)(DIALECT_AMBI + choose(name, value, "ambi cuda hip")); break;
    case WAVE:
        if (toolchain.vendor != VENDOR_NONE) fail("--wave is for the CPU back end; a card's wave size is fixed");
        options->waveSize = 32 << choose(name, value, "32 64");
        break;
    case CHECK:
        if (toolchain.vendor != VENDOR_NONE) fail("--check is for the CPU back end");
        if (!*toolchain.checkLibraries)
            fail("this ambi was built without the checker, which needs libbacktrace, Jansson and no sanitizer");
        options->check = true;
        break;
    case NATIVE_WAVE: options->nativeWave = true; break;
    case DRY_RUN:
    case VERBOSE:
        isDryRun |= meaning == DRY_RUN;
        isVerbose = true;
        break;
    case HELP: printf(usage, toolchain.backend); exit(EXIT_SUCCESS);
    case VERSION: printf("ambicc %s, for the %s back end\n", toolchain.version, toolchain.backend); exit(EXIT_SUCCESS);
    }
}

static bool readKnown(Reader *reader, const char *word) {
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++) {
        const Form form = known[i].form;
        for (char **name = g_strsplit(known[i].names, " ", 0); *name; name++) {
            if (!g_str_has_prefix(word, *name)) continue;
            const char *rest = word + strlen(*name), *value = "";
            if (*rest && (form == FLAG || (form == VALUE && *rest != '='))) continue;
            if (form == VALUE || form == JOINED) {
                if (!*rest && reader->next == reader->words->len) fail("%s needs a value", word);
                value = *rest ? rest + (*rest == '=') : wordAt(reader->words, reader->next++);
            }
            apply(reader, known[i].meaning, form == PREFIX ? word : *name, value);
            return true;
        }
    }
    return false;
}

/* gcc's -Werror stands alone or names a warning of gcc's; nvcc's takes a list of kinds. */
static bool isHostWerror(const Reader *reader, const char *word) {
    if (!g_str_has_prefix(word, "-Werror")) return false;
    const char *kinds = word[strlen("-Werror")]             ? word + strlen("-Werror=")
                        : reader->next < reader->words->len ? wordAt(reader->words, reader->next)
                                                            : "";
    return !g_regex_match_simple("^(all-warnings|cross-execution-space-call|default-stream-launch|missing-launch-"
                                 "bounds|ext-lambda-captures-this)",
                                 kinds, G_REGEX_RAW, 0);
}

Options readOptions(int count, char **arguments) {
    Reader reader = {.words = newWords(),
                     .options = {.inputs = g_array_new(FALSE, FALSE, sizeof(Input)),
                                 .includeFolders = newWords(),
                                 .preprocessor = newWords(),
                                 .dependencies = newWords(),
                                 .host = newWords(),
                                 .vendor = newWords(),
                                 .archs = newWords()}};
    Options *options = &reader.options;
    for (int i = 1; i < count; i++) ADD(reader.words, arguments[i]);
    Language anyChosen = LANGUAGE_LINKED;
    while (reader.next < reader.words->len) {
        const char *word = wordAt(reader.words, reader.next++);
        const bool isBinary = g_regex_match_simple("\\.(o|a|so[.0-9]*)$", word, G_REGEX_RAW, 0);
        if (*word == '@') readResponseFile(&reader, word + 1);
        else if (*word != '-')
            addInput(options, word, reader.language && !isBinary ? reader.language : languageOfFile(word));
        else if (isHostWerror(&reader, word)) ADD(options->host, word);
        else if (!readKnown(&reader, word)) ADD(options->vendor, word); /* whose compiler will name it if it is wrong */
        if (reader.language == LANGUAGE_CUDA) anyChosen = LANGUAGE_CUDA;
    }
    /* nvcc's -x cu applies to the files before it too. */
    for (guint i = 0; anyChosen && i < options->inputs->len; i++) {
        Input *input = &g_array_index(options->inputs, Input, i);
        if (input->language == LANGUAGE_C || input->language == LANGUAGE_CXX) input->language = anyChosen;
    }
    return *options;
}
