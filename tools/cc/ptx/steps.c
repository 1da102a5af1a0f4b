#include "steps.h"

#include <stdio.h>
#include <stdlib.h>

#include "cc/target.h"
#include "cc/toolchain.h"
#include "lower.h"

/* On the CPU, HIP source has CCCL's PTX too. */
bool hasPtxLowered(const Job *job) {
    const bool hasCccl =
        job->source.dialect == DIALECT_HIP && job->source.mayUseCccl && toolchain.vendor == VENDOR_NONE;
    return holdsKernels(job) && (job->source.dialect == DIALECT_CUDA || hasCccl);
}

/* Returns whether there was any PTX. */
static bool appendLowered(GString *output, const Job *job, const char *text, size_t bytes, bool isAmdDevicePass) {
    const PtxOptions options = {.backend = toolchain.backend,
                                .marksDeviceCode = toolchain.vendor == VENDOR_AMD,
                                .isAmdDevicePass = isAmdDevicePass,
                                .isForSystemHeadersOnly = job->source.dialect != DIALECT_CUDA,
                                .isRelocatable = job->options->relocatable};
    char *problem = NULL;
    g_autoptr(GString) lowered = lowerPtx(text, bytes, options, &problem);
    if (problem) {
        fprintf(stderr, "%s\n", problem);
        exit(EXIT_FAILURE);
    }
    g_string_append_len(output, lowered ? lowered->str : text, (gssize)(lowered ? lowered->len : bytes));
    return lowered != NULL;
}

const char *withPtxLowered(const Job *job, const char *text) {
    if (!text || !hasPtxLowered(job) || toolchain.vendor == VENDOR_NVIDIA) return text;
    GString *lowered = g_string_new(NULL);
    appendLowered(lowered, job, text, strlen(text), false);
    return lowered->str;
}

void lowerPtxInText(const Job *job, const char *input, const char *output) {
    if (isDryRun) return;
    g_autoptr(GString) text = readFile(input);
    g_autoptr(GString) lowered = g_string_new(NULL);
    appendLowered(lowered, job, text->str, text->len, false);
    writeFile(output, lowered->str, lowered->len);
}

static bool mentionsAssembly(const char *path) {
    if (matches("/include/(ambi|hip)/", path)) return false; /* which hold AMD's own */
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    if (!file || g_mapped_file_get_length(file) == 0) return false;
    Lexer lexer = startLexer(g_mapped_file_get_contents(file), g_mapped_file_get_length(file));
    for (Token token; (token = nextToken(&lexer)).kind != TOKEN_END;)
        if (isTokenAmong(token, "asm __asm __asm__")) return true;
    return false;
}

/* This spares most files a run of the preprocessor. */
static bool mayHoldPtx(const Job *job) {
    if (!hasPtxLowered(job)) return false;
    if (job->source.mayUseCccl) return true;
    for (guint i = 0; i < job->source.files->len; i++)
        if (mentionsAssembly(wordAt(job->source.files, i))) return true;
    return hasWord(job->options->preprocessor, "-include");
}

/* The macro that clang defines in the pass of that name, such as hip-amdgcn-amd-amdhsa--gfx90a:xnack-. */
static char *conditionOfPass(const char *name) {
    const char *processor = strstr(name, "gfx");
    if (g_str_has_prefix(name, "host")) return "!defined __HIP_DEVICE_COMPILE__";
    if (!processor) return "defined __HIP_DEVICE_COMPILE__";
    char *macro = g_strndup(processor, strcspn(processor, ":"));
    return g_strdup_printf("defined __%s__", g_strdelimit(macro, "-", '_'));
}

/* clang writes every pass's text into one file, between marks. Older ones cannot compile that form, so the marks
 * become the branches of an #if. Returns NULL if there is no PTX. */
static GString *lowerPasses(const Job *job, const GString *bundle) {
    static const char opening[] = "\n// __CLANG_OFFLOAD_BUNDLE____START__ ";
    static const char closing[] = "\n// __CLANG_OFFLOAD_BUNDLE____END__ ";
    GString *source = g_string_new("#if 0\n");
    bool hasPtx = false;
    for (const char *name = bundle->str; (name = strstr(name, opening));) {
        name += strlen(opening);
        const char *text = name + strcspn(name, "\n"), *end = strstr(text, closing);
        if (!end) fail("%s left its preprocessed output unfinished", *toolchain.kernelCompiler);
        g_string_append_printf(source, "#elif %s", conditionOfPass(g_strndup(name, (size_t)(text - name))));
        hasPtx |= appendLowered(source, job, text, (size_t)(end - text), !g_str_has_prefix(name, "host"));
        g_string_append_c(source, '\n');
    }
    g_string_append(source, "#else\n#error ambi: the file was not preprocessed for this architecture\n#endif\n");
    return hasPtx ? source : NULL;
}

static const char *writeLoweredSource(const Job *job) {
    const char *preprocessed = temporaryPath("preprocessed.ii"), *path = temporaryPath("lowered.hip");
    preprocessSource(job, job->source.path, preprocessed);
    const GString *source = isDryRun ? NULL : lowerPasses(job, readFile(preprocessed));
    if (source) writeFile(path, source->str, source->len);
    return source ? path : NULL;
}

void compileLoweringPtx(const Job *job, const char *input, const char *output) {
    const char *lowered = mayHoldPtx(job) ? writeLoweredSource(job) : NULL;
    if (!lowered) {
        compileSource(job, input, output);
        return;
    }
    /* No header and no macro may come in a second time. The warnings are those that clang withholds within macros. */
    Words *command = target.kernelCommand(job->options, &job->source, newWords());
    ADD(command, "-nogpuinc", "-Ulinux", "-Uunix");
    ADD(command, "-Wno-gnu-line-marker", "-Wno-parentheses-equality", "-Wno-constant-logical-operand",
        "-Wno-tautological-compare", "-Wno-self-assign");
    if (job->source.mayUseCccl) ADD(command, "-Wno-pass-failed"); /* CUB asks to unroll loops of unknown length */
    ADD(command, "-c", "-x", target.kernelLanguage, lowered, "-o", output);
    runCompiler(job, command);
}
