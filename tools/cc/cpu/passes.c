#include "passes.h"

#include <stdio.h>
#include <stdlib.h>

#include "clang_casts.h"
#include "join_sides.h"
#include "outputs.h"
#include "rewrite.h"
#include "shared_sizes.h"
#include "toolchain.h"

static bool mentionsSide(const char *text, size_t bytes) {
    static const char *const macros[] = {"__CUDA_ARCH__", "__HIP_DEVICE_COMPILE__", "__HIP_ARCH_HAS_"};
    for (size_t i = 0; i < G_N_ELEMENTS(macros) && bytes > 0; i++)
        if (memmem(text, bytes, macros[i], strlen(macros[i]))) return true;
    return false;
}

static bool fileMentionsSide(const char *path) {
    if (strstr(path, "/ambi/dialect/")) return false; /* which defines them */
    g_autoptr(GMappedFile) file =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new(path, FALSE, NULL) : NULL;
    return file && mentionsSide(g_mapped_file_get_contents(file), g_mapped_file_get_length(file));
}

/* False if no option and no file that the preprocessor read spells a macro by which the sides differ. */
static bool mayTellSides(const Job *job, const GString *deviceText) {
    if (job->source.dialect < DIALECT_CUDA) return false;
    if (job->source.insistsOnAmd) return true; /* only the device's side has an architecture's macros */
    const Words *options = job->options->preprocessor;
    for (guint i = 0; i < options->len; i++)
        if (mentionsSide(wordAt(options, i), strlen(wordAt(options, i)))) return true;
    GHashTable *files = g_hash_table_new(g_str_hash, g_str_equal);
    for (const char *marker = deviceText->str; (marker = strstr(marker + 1, "\n# "));) {
        const char *end = strchrnul(marker + 1, '\n');
        const char *opening = memchr(marker, '"', (size_t)(end - marker)),
                   *closing = memrchr(marker, '"', (size_t)(end - marker));
        if (opening == closing) continue;
        char *quoted = g_strndup(opening + 1, (size_t)(closing - opening - 1));
        if (g_hash_table_add(files, quoted) && fileMentionsSide(g_strcompress(quoted))) return true;
    }
    return g_hash_table_size(files) == 0;
}

static GString *textFor(const Passes *passes, const Job *job) {
    const char *path = temporaryPath("text.ii");
    runSteps(passes->textSteps, job, path);
    return isDryRun ? g_string_new(NULL) : readFile(path);
}

/* The object depends on the headers of both sides. */
static GString *textForHost(const Passes *passes, const Job *job) {
    Options options = *job->options;
    options.preprocessor = newWords();
    addWords(options.preprocessor, job->options->preprocessor);
    ADD(options.preprocessor, "-D", "AMBI_HOST_PASS");
    options.unknown = newWords();
    addWords(options.unknown, job->options->unknown);
    ADD(options.unknown, "-w"); /* the device's pass has given the warnings */
    Job hostJob = *job;
    hostJob.options = &options;

    const char *rules = dependencyOutput(&options, job->makeTarget);
    const GString *deviceRules = rules && g_file_test(rules, G_FILE_TEST_IS_REGULAR) ? readFile(rules) : NULL;
    GString *text = textFor(passes, &hostJob);
    GString *hostRules = deviceRules ? readFile(rules) : NULL;
    if (hostRules && !g_string_equal(hostRules, deviceRules)) {
        g_string_append(hostRules, deviceRules->str);
        writeFile(rules, hostRules->str, hostRules->len);
    }
    return text;
}

/* Returns the path of the C++. */
static const char *rewrite(const GString *text, RewriteOptions options) {
    char *problem = NULL;
    const GString *rewritten = rewriteForCpu(text->str, text->len, options, &problem);
    if (!rewritten) {
        fprintf(stderr, "%s\n", problem);
        exit(EXIT_FAILURE);
    }
    const char *path = temporaryPath("kernels.ii");
    writeFile(path, rewritten->str, rewritten->len);
    return path;
}

/* For an object that ambicc reads: each symbol gets a section of its own. */
static void addSectionOptions(Words *command) {
    ADD(command, "-ffunction-sections", "-fdata-sections", "-fno-lto", isClang() ? NULL : "-fno-section-anchors");
}

/* The sides meet by their symbols, which must have no padding of AddressSanitizer's. clang numbers lambdas in the
 * order in which it emits them, unless it is told that another compilation must agree with it. */
static void addSideOptions(Words *command, Side side) {
    if (side == HOST_SIDE) ADD(command, "-w");
    if (isClang()) ADD(command, "-mllvm", "-asan-globals=0", "-fno-addrsig", "-Xclang", "-fsycl-is-host");
    else ADD(command, "--param=asan-globals=0");
}

/* `more` ends with NULL. */
static Outcome tryWith(const Job *job, const Words *compiler, const char *const *more) {
    Words *command = newWords();
    addWords(command, compiler);
    addList(command, more);
    return tryCompiler(job, command);
}

#define TRY_WITH(job, compiler, ...) tryWith(job, compiler, (const char *const[]){__VA_ARGS__, NULL})

/* The plugin is absent without gcc's headers, and does not load into another gcc than it was built for. The runtime
 * then warns of a cast that needs it. */
static Outcome tryGcc(const Job *job, const Words *compiler, const char *input, const char *output) {
    if (*toolchain.gccPlugin) {
        const char *plugin = located(*toolchain.gccPlugin);
        const Outcome outcome =
            TRY_WITH(job, compiler, g_strconcat("-fplugin=", plugin, NULL), "-c", input, "-o", output);
        if (outcome.status == 0 || !strstr(outcome.messages, g_path_get_basename(plugin))) return outcome;
    }
    return TRY_WITH(job, compiler, "-fsanitize=float-cast-overflow", "-c", input, "-o", output);
}

/* clang stops at its IR, for the casts to be changed. Errors after that have no place in the source, so a compilation
 * in one step gives them again. */
static Outcome tryClang(const Job *job, const Words *compiler, const char *input, const char *output) {
    const char *module = temporaryPath("kernels.ll");
    const Outcome parsed =
        TRY_WITH(job, compiler, "-S", "-emit-llvm", "-Xclang", "-disable-llvm-passes", input, "-o", module);
    if (parsed.status != 0) return parsed;
    if (!isDryRun) {
        const GString *changed = withGpuCasts(readFile(module));
        writeFile(module, changed->str, changed->len);
    }
    const Outcome compiled = TRY_WITH(job, compiler, "-w", "-c", module, "-o", output);
    if (compiled.status == 0) return parsed;
    const Outcome direct = TRY_WITH(job, compiler, "-c", input, "-o", output);
    return direct.status != 0 ? direct : compiled;
}

static Outcome tryCompiling(const Passes *passes, const Job *job, RewriteOptions options, const char *input,
                            const char *output) {
    Words *compiler = passes->compiler(job->options);
    if (options.side != BOTH_SIDES || options.findings->hasSharedArrays) addSectionOptions(compiler);
    if (options.side != BOTH_SIDES) addSideOptions(compiler, options.side);
    /* CUB names members after the templates that they alias, which nvcc and clang allow. Its loops mislead gcc's search
     * for uninitialised values, which warns of a system header too. */
    if (job->source.mayUseCccl && !isClang()) ADD(compiler, "-fpermissive", "-Wno-maybe-uninitialized");
    return (isClang() ? tryClang : tryGcc)(job, compiler, input, output);
}

/* `rewritten` is what the options have made of the text. Tokens do not show which classes can be copied, nor always
 * what a name means, so errors may call for another try. Those that are shown are of the plainest form. */
static void compileSide(const Passes *passes, const Job *job, const GString *text, RewriteOptions options,
                        const char *rewritten, const char *output) {
    Outcome outcome = tryCompiling(passes, job, options, rewritten, output);
    if (outcome.status != 0 && options.side != HOST_SIDE && strstr(outcome.messages, "deleted")) {
        options.movesArguments = true;
        const Outcome moved = tryCompiling(passes, job, options, rewrite(text, options), output);
        options.movesArguments = moved.status == 0 || !strstr(moved.messages, "deleted");
        if (options.movesArguments) outcome = moved;
    }
    options.sharesVariables = outcome.status != 0 && options.side != HOST_SIDE && options.findings->usesVariables;
    if (options.sharesVariables) outcome = tryCompiling(passes, job, options, rewrite(text, options), output);
    reportOutcome(job, outcome);
    if (options.findings->hasSharedArrays && g_file_test(output, G_FILE_TEST_IS_REGULAR)) sumSharedArrays(output);
    if (options.sharesVariables)
        fprintf(stderr,
                "ambicc: warning: %s: a __device__ or __constant__ variable has the name of a type or the like. So all "
                "devices share this file's variables, and a reset leaves them as they are. Rename it.\n",
                job->source.path);
}

static void compileBothSides(const Passes *passes, const Job *job, const GString *deviceText, const GString *hostText,
                             RewriteOptions options, const char *output) {
    const char *device = temporaryPath("device.o"), *host = temporaryPath("host.o");
    options.side = DEVICE_SIDE;
    compileSide(passes, job, deviceText, options, rewrite(deviceText, options), device);
    options.side = HOST_SIDE;
    compileSide(passes, job, hostText, options, rewrite(hostText, options), host);
    joinSides(job, host, device, options.isRelocatable ? listDevicePrototypes(deviceText) : NULL, output);
}

void compilePasses(const Passes *passes, const Job *job, const char *output) {
    RewriteFindings findings = {0};
    RewriteOptions options = {.findings = &findings,
                              .forChecker = job->options->check,
                              .isModule = job->options->goal == GOAL_MODULE,
                              .isRelocatable = job->options->relocatable,
                              .lockstep = job->options->lockstep};
    const GString *deviceText = textFor(passes, job);
    const GString *hostText = !isDryRun && mayTellSides(job, deviceText) ? textForHost(passes, job) : deviceText;
    const char *rewritten = differsForHost(deviceText, hostText) ? NULL : rewrite(deviceText, options);
    setUnfinishedOutput(output);
    if (rewritten && !findings.needsTwoPasses) compileSide(passes, job, deviceText, options, rewritten, output);
    else compileBothSides(passes, job, deviceText, hostText, options, output);
    if (findings.exportsSharedArray)
        fprintf(stderr,
                "ambicc: warning: %s: a __device__ function declares a __shared__ array. It counts towards the shared "
                "memory of this file's kernels, but not of another's. Make the function static or inline.\n",
                job->source.path);
}
