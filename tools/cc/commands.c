#include "commands.h"

#include "cccl.h"
#include "references.h"
#include "target.h"
#include "toolchain.h"

static bool definesMacro(const Options *options, const char *name) {
    for (guint i = 0; i < options->preprocessor->len; i++)
        if (strstr(wordAt(options->preprocessor, i), g_strconcat(name, "=", NULL))) return true;
    return false;
}

/* One pass stands for all of nvcc's, and it is the newest architecture's. */
static void addCapabilities(Words *words, const Options *options) {
    const GArray *capabilities = options->capabilities;
    if (capabilities->len == 0 || definesMacro(options, "AMBI_CUDA_ARCH")) return;
    GString *list = g_string_new("-DAMBI_CUDA_ARCH_LIST=");
    for (guint i = 0; i < capabilities->len; i++)
        g_string_append_printf(list, "%s%d0", i > 0 ? "," : "", g_array_index(capabilities, int, i));
    ADD(words, list->str,
        g_strdup_printf("-DAMBI_CUDA_ARCH=%d0", g_array_index(capabilities, int, capabilities->len - 1)));
}

/* On NVIDIA, CUDA's headers, on which HIP's rest, must be read before the program defines CUDA's names as its own
 * macros. */
static void poseAsAmd(Words *words, const Source *source) {
    ADD(words, "-DAMBI_POSES_AS_AMD");
    if (toolchain.vendor != VENDOR_NVIDIA) return;
    for (guint i = 0; i < source->libraryHeaders->len; i++) ADD(words, "-include", wordAt(source->libraryHeaders, i));
    ADD(words, "-include", "ambi/on/as_amd.h");
}

Words *ambiOptions(const Options *options, const Source *source) {
    Words *words = newWords();
    if (source->stubFolder) ADD(words, "-I", source->stubFolder);
    if (source->dialect >= DIALECT_CUDA) {
        const bool isCuda = source->dialect == DIALECT_CUDA;
        addLocated(words, isCuda ? toolchain.cudaOptions : toolchain.hipOptions);
        addLocated(words, toolchain.dialectOptions);
        if (isCuda) addCapabilities(words, options);
        ADD(words, isCuda ? "-DAMBI_DIALECT_CUDA" : "-DAMBI_DIALECT_HIP");
        if (source->holdsKernels)
            ADD(words, "-DAMBI_DIALECT_KERNELS", "-include", isCuda ? "cuda_runtime.h" : "hip/hip_runtime.h");
        if (source->definesMath) ADD(words, "-DAMBI_SOURCE_DEFINES_MATH");
        if (source->insistsOnAmd) poseAsAmd(words, source);
    }
    addCcclOptions(words, options, source);
    if (source->compilesAtRunTime) ADD(words, defineRtcCompiler(siblingProgram("ambicc")));
    addReferenceOptions(words, source);
    addLocated(words, toolchain.options);
    if (options->nativeWave) ADD(words, "-DAMBI_NATIVE_WAVE");
    if (options->perThreadStream) /* the vendors' own macros, which ambi's headers obey too */
        ADD(words, source->dialect == DIALECT_HIP ? "-DHIP_API_PER_THREAD_DEFAULT_STREAM=1"
                                                  : "-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1");
    return words;
}

Words *compileCommand(const Options *options, const Source *source, const Words *dependencyOptions) {
    Words *preprocessor = ambiOptions(options, source);
    addWords(preprocessor, preprocessorOptions(options, source->dialect == DIALECT_HIP));
    Words *command = (source->holdsKernels ? target.kernelCommand : target.hostCommand)(options, source, preprocessor);
    if (source->holdsKernels && target.addDependencyOptions) target.addDependencyOptions(command, dependencyOptions);
    else addWords(command, dependencyOptions);
    return command;
}

const char *kernelStandard(const Options *options) {
    const char *standard = options->cxxStandard;
    return !standard || matches("\\+\\+(98|03|0x|11|1y|14|1z)", standard) ? "gnu++17" : standard;
}

void addGccStyleOptions(Words *command, const Options *options, const char *defaultLevel) {
    if (options->debugDevice) defaultLevel = "-O0";
    ADD(command, g_strconcat("-std=", kernelStandard(options), NULL), "-Wno-register", "-Wno-narrowing");
    ADD(command, options->optimisation ? options->optimisation : defaultLevel);
    addWords(command, options->host);
    addWords(command, options->vendor);
    addWords(command, options->unknown);
}

/* gcc copies the options of an @file to its environment, where they may not fit. Its preprocessor reads one itself. */
void addPreprocessorOptions(Words *command, const Words *preprocessor) {
    if (bytesOf(preprocessor) <= LONGEST_COMMAND_BYTES / 2) addWords(command, preprocessor);
    else ADD(command, g_strconcat("-Wp,@", writeResponseFile(preprocessor, 0), NULL));
}

Words *hostCompileCommand(const Options *options, const Source *source, const Words *preprocessor) {
    Words *command = newWords();
    const bool isC = source->language == LANGUAGE_C;
    const char *cxxStandard = source->dialect == DIALECT_NONE ? options->cxxStandard : kernelStandard(options);
    const char *standard = isC ? options->cStandard : cxxStandard;
    ADD(command, isC ? toolchain.hostC : toolchain.hostCxx, options->optimisation);
    if (standard) ADD(command, g_strconcat("-std=", standard, NULL));
    addWords(command, options->host);
    addWords(command, options->hostArithmetic);
    addWords(command, options->unknown);
    addPreprocessorOptions(command, preprocessor);
    return command;
}

Words *hostLinker(const Options *options) {
    Words *command = newWords();
    ADD(command, toolchain.hostCxx);
    addWords(command, options->host);
    addWords(command, options->unknown);
    return command;
}

Words *emptyObjectCommand(const Options *options, const Words *inputs) {
    for (guint i = 0; i < inputs->len && !isDryRun; i++) {
        const char *input = wordAt(inputs, i);
        if (*input != '-' && !g_file_test(input, G_FILE_TEST_EXISTS)) fail("%s: no such file", input);
    }
    Words *command = newWords();
    ADD(command, toolchain.hostC, "-c", "-x", "c", "/dev/null");
    addWords(command, options->unknown);
    return command;
}

bool objectHolds(const char *path, const char *marker) {
    if (!g_str_has_suffix(path, ".o") && !g_str_has_suffix(path, ".a")) return false;
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    return file && g_mapped_file_get_length(file) > 0 &&
           memmem(g_mapped_file_get_contents(file), g_mapped_file_get_length(file), marker, strlen(marker));
}

bool anyObjectHolds(const Words *inputs, const char *marker) {
    for (guint i = 0; i < inputs->len; i++)
        if (objectHolds(wordAt(inputs, i), marker)) return true;
    return false;
}
