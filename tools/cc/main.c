/* ambicc: a compiler driver that builds CUDA, HIP and ambi source for this build's back end. */
#include <stdio.h>
#include <stdlib.h>

#include "commands.h"
#include "explain.h"
#include "rewrite.h"
#include "toolchain.h"

static const char *withExtension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.'), *slash = strrchr(path, '/');
    return g_strdup_printf("%.*s%s", (int)(dot && (!slash || dot > slash) ? (size_t)(dot - path) : strlen(path)), path,
                           extension);
}

static const char *preprocess(const Options *options, const Source *source) {
    Words *command = compileCommand(options, source);
    ADD(command, "-E", toolchain.vendor == VENDOR_AMD && source->holdsKernels ? "--cuda-device-only" : NULL);
    addSource(command, source);
    char *text = NULL, *errors = NULL;
    runProgram(command, &text, &errors);
    return text;
}

/* Runs one step of a compilation, and ends ambicc if it fails. */
static void runCompiler(Words *command, const Options *options, const Source *source) {
    char *errors = NULL;
    const int status = runProgram(command, NULL, &errors);
    const bool isOwnDialect = (source->dialect == DIALECT_CUDA && toolchain.vendor == VENDOR_NVIDIA) ||
                              (source->dialect == DIALECT_HIP && toolchain.vendor == VENDOR_AMD);
    fputs(status == 0
              ? errors
              : explainErrors(errors, blamesAssembly(errors) ? preprocess(options, source) : NULL, isOwnDialect),
          stderr);
    if (status != 0) exit(status);
}

/* The compiler would name its own output, which may be a temporary file, so the defaults are spelt out. */
static void addDependencyOptions(Words *command, const Options *options, const Source *source, const char *target) {
    Words *words = newWords();
    addWords(words, options->dependencies);
    if (hasWord(words, "-MD") || hasWord(words, "-MMD")) {
        if (!hasWord(words, "-MF")) ADD(words, "-MF", withExtension(target, ".d"));
        if (!hasWord(words, "-MT") && !hasWord(words, "-MQ")) ADD(words, "-MQ", target);
    }
    addPreprocessorOptions(command, source, words);
}

static void rewriteFile(const char *path, bool forChecker) {
    char *text = NULL, *problem = NULL;
    size_t bytes = 0;
    GError *error = NULL;
    if (!g_file_get_contents(path, &text, &bytes, &error)) fail("%s", error->message);
    const GString *rewritten = rewriteForCpu(text, bytes, forChecker, &problem);
    if (!rewritten) {
        fprintf(stderr, "%s\n", problem);
        exit(EXIT_FAILURE);
    }
    writeFile(path, rewritten->str, rewritten->len);
}

/* `target` is the name by which make knows the object. */
static void compile(const Options *options, Input input, const char *object, const char *target) {
    if (options->check)
        input.text = g_canonicalize_filename(input.text, NULL); /* the checker reads suppressions there */
    const Source source = surveySource(options, input);
    const bool isRewritten =
        toolchain.vendor == VENDOR_NONE && source.holdsKernels && options->goal != GOAL_PREPROCESSED;
    const char *output = isRewritten ? temporaryPath("kernels.ii") : object;
    Words *command = compileCommand(options, &source);
    addDependencyOptions(command, options, &source, target);
    if (options->goal != GOAL_PREPROCESSED) ADD(command, isRewritten ? "-E" : "-c");
    else if (!hasWord(command, "-M") && !hasWord(command, "-MM")) ADD(command, "-E");
    if (options->goal == GOAL_PREPROCESSED && toolchain.vendor == VENDOR_AMD && source.holdsKernels)
        ADD(command, "--cuda-host-only");
    addSource(command, &source);
    if (output) ADD(command, "-o", output);
    runCompiler(command, options, &source);
    if (isRewritten) {
        if (!isDryRun) rewriteFile(output, options->check);
        command = secondPassCommand(options);
        ADD(command, "-c", output, "-o", object);
        runCompiler(command, options, &source);
    }
    if (options->check && options->goal != GOAL_PREPROCESSED && g_strcmp0(object, "/dev/null") != 0)
        runCompiler(redirectCommand(object), options, &source);
}

static bool objectHolds(const char *path, const char *marker) {
    g_autoptr(GMappedFile) file =
        g_regex_match_simple("\\.[oa]$", path, G_REGEX_RAW, 0) ? g_mapped_file_new(path, FALSE, NULL) : NULL;
    return file && g_mapped_file_get_length(file) > 0 &&
           memmem(g_mapped_file_get_contents(file), g_mapped_file_get_length(file), marker, strlen(marker));
}

static int linkInputs(const Options *options, const Words *inputs) {
    const char *output = options->output ? options->output : options->goal == GOAL_DEVICE_LINK ? "a_dlink.o" : "a.out";
    bool relocatable = options->relocatable || options->goal == GOAL_DEVICE_LINK;
    /* Objects may need the vendor's linker or the checker, though the Makefile's link does not say so. */
    Options linking = *options;
    for (guint i = 0; i < inputs->len; i++) {
        if (toolchain.vendor == VENDOR_NONE)
            linking.check |=
                objectHolds(wordAt(inputs, i), "__tsan_init") && !hasWord(options->host, "-fsanitize=thread");
        else
            relocatable |= objectHolds(wordAt(inputs, i), toolchain.vendor == VENDOR_AMD ? "__CLANG_OFFLOAD_BUNDLE__hip"
                                                                                         : "__nv_relfatbin");
    }
    Words *command = newWords();
    if (options->goal == GOAL_ARCHIVE) {
        if (!isDryRun) remove(output);
        ADD(command, "ar", "rcs", output);
        for (guint i = 0; i < inputs->len; i++)
            if (*wordAt(inputs, i) != '-') ADD(command, wordAt(inputs, i));
        return runProgram(command, NULL, NULL);
    }
    if (options->goal == GOAL_DEVICE_LINK && toolchain.vendor != VENDOR_NVIDIA) { /* the final link does that work */
        ADD(command, toolchain.hostC, "-c", "-x", "c", "/dev/null");
    } else {
        command = linkCommand(&linking, inputs, relocatable);
        if (options->goal == GOAL_DEVICE_LINK) ADD(command, "-dlink");
    }
    ADD(command, "-o", output);
    return runProgram(command, NULL, NULL);
}

int main(int argc, char **argv) {
    const Options options = readOptions(argc, argv);
    const bool links = options.goal != GOAL_OBJECT && options.goal != GOAL_PREPROCESSED;
    int files = 0, sources = 0;
    for (guint i = 0; i < options.inputs->len; i++) {
        const Input input = g_array_index(options.inputs, Input, i);
        files += *input.text != '-';
        sources += input.language != LANGUAGE_LINKED;
        if (options.output && input.language != LANGUAGE_LINKED &&
            strcmp(g_canonicalize_filename(input.text, NULL), g_canonicalize_filename(options.output, NULL)) == 0)
            fail("the output would overwrite %s", input.text);
    }
    if (files == 0 || (!links && sources == 0)) fail("no source files; see ambicc --help");
    if (!links && sources > 1 && options.output) fail("-o names one output, but there are %d source files", sources);

    Words *linked = newWords();
    for (guint i = 0; i < options.inputs->len; i++) {
        const Input input = g_array_index(options.inputs, Input, i);
        const char *name = withExtension(g_path_get_basename(input.text), ".o"),
                   *target = options.output ? options.output : name;
        const char *object = input.language == LANGUAGE_LINKED ? input.text
                             : links                           ? temporaryPath("object.o")
                             : options.goal == GOAL_OBJECT     ? target
                                                               : options.output;
        if (input.language != LANGUAGE_LINKED) compile(&options, input, object, target);
        ADD(linked, object);
    }
    return links ? linkInputs(&options, linked) : EXIT_SUCCESS;
}
