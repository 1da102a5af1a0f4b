/* ambicc: a compiler driver that builds CUDA, HIP and ambi source for this build's back end. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "editor.h"
#include "module.h"
#include "nvcc_host.h"
#include "outputs.h"
#include "pose.h"
#include "target.h"
#include "toolkit.h"

static void checkInputs(const Options *options) {
    int files = 0, sources = 0;
    for (guint i = 0; i < options->inputs->len; i++) {
        const Input input = g_array_index(options->inputs, Input, i);
        if (*input.text == '-') continue;
        files++;
        sources += input.language != LANGUAGE_LINKED;
        if (!links(options) && input.language == LANGUAGE_LINKED)
            fprintf(stderr, "ambicc: warning: %s is not used, since it is no source and nothing is linked\n",
                    input.text);
    }
    if (files == 0 || (!links(options) && sources == 0)) fail("no source files; see ambicc --help");
    if (!links(options) && sources > 1 && options->output)
        fail("-o names one output, but there are %d source files", sources);
    if (options->runs && options->goal != GOAL_PROGRAM) fail("--run needs a program, and this command makes none");
    if (links(options)) refuseOverwritingSource(linkedOutput(options), options->filesNamed);
}

static void checkOutputs(const Job *job) {
    const Options *options = job->options;
    Words *read = newWords();
    addWords(read, options->filesNamed);
    addWords(read, job->source.files);
    refuseOverwritingSource(dependencyOutput(options, job->makeTarget), read);
    if (options->goal == GOAL_PREPROCESSED) refuseOverwriting(options->output, read); /* which is source itself */
    else if (options->goal == GOAL_OBJECT || options->goal == GOAL_MODULE)
        refuseOverwritingSource(job->makeTarget, read);
    else if (options->goal == GOAL_EDITOR_FLAGS) refuseOverwritingSource(options->output, read);
    else if (links(options)) refuseOverwriting(linkedOutput(options), read);
}

/* Returns the object, if it makes one. */
static const char *compile(const Options *options, Input input) {
    const bool isModule = options->goal == GOAL_MODULE;
    const char *makeTarget = outputNamed(options, isModule ? moduleName(options, input.text)
                                                           : withExtension(g_path_get_basename(input.text), ".o"));
    if (isModule && input.language < LANGUAGE_CUDA)
        input.language = options->moduleForm == MODULE_BUNDLE ? LANGUAGE_HIP : LANGUAGE_CUDA;
    if (options->check) input.text = g_canonicalize_filename(input.text, NULL); /* it reads suppressions there */
    const Job job = {options, surveySource(options, input), makeTarget};
    checkOutputs(&job);
    if (options->goal == GOAL_PREPROCESSED) {
        showPreprocessed(&job, options->output);
        return NULL;
    }
    if (options->goal == GOAL_EDITOR_FLAGS) {
        showEditorFlags(options, &job.source);
        return NULL;
    }
    if (isModule) {
        writeModule(&job);
        return NULL;
    }
    /* Not every tool can write to a device. */
    const bool isKept = options->goal == GOAL_OBJECT && strcmp(makeTarget, "/dev/null") != 0;
    const char *object = isKept ? makeTarget : temporaryPath("object.o");
    runSteps(target.steps, &job, object);
    return object;
}

static Words *archiveCommand(const Options *options, const Words *inputs, const char *output) {
    if (options->unknown->len > 0) fail("%s is not an option for making a library", wordAt(options->unknown, 0));
    if (!isDryRun && g_file_test(output, G_FILE_TEST_IS_REGULAR)) remove(output); /* ar would keep its old members */
    Words *command = newWords();
    ADD(command, "ar", "rcs", output);
    for (guint i = 0; i < inputs->len; i++)
        if (*wordAt(inputs, i) != '-') ADD(command, wordAt(inputs, i));
    return command;
}

/* nvcc links each -l after all the files, wherever it was given. It also stays in its place here, where an option such
 * as -Bstatic may apply to it. */
static Words *withLibrariesLast(const Words *inputs) {
    Words *all = newWords();
    addWords(all, inputs);
    guint lastFile = 0;
    for (guint i = 0; i < inputs->len; i++)
        if (*wordAt(inputs, i) != '-') lastFile = i;
    for (guint i = 0; i < lastFile; i++)
        if (g_str_has_prefix(wordAt(inputs, i), "-l")) ADD(all, wordAt(inputs, i));
    return all;
}

static void linkInputs(const Options *options, const Words *inputs) {
    const char *output = linkedOutput(options);
    Words *command = NULL;
    if (options->goal == GOAL_ARCHIVE) {
        command = archiveCommand(options, inputs, output);
    } else {
        command = (options->goal == GOAL_DEVICE_LINK ? target.deviceLinkCommand
                                                     : target.linkCommand)(options, withLibrariesLast(inputs));
        ADD(command, "-o", output);
    }
    setUnfinishedOutput(output);
    const int status = runProgram(command, NULL, NULL);
    if (status != 0) exit(status);
    setUnfinishedOutput(NULL);
}

static bool isProgram(const char *path) {
    return !matches("\\.(o|a|so[.0-9]*)$", path) && g_file_test(path, G_FILE_TEST_IS_EXECUTABLE);
}

/* For nvcc's --run. The program takes ambicc's place, and so its terminal. */
static int runLinked(const Options *options, const char *program) {
    Words *command = newWords();
    ADD(command, program);
    addWords(command, options->runArguments);
    if (isDryRun) return EXIT_SUCCESS;
    removeTemporaryFiles();
    execv(program, (char **)command->pdata);
    fail("%s: %s", program, g_strerror(errno));
}

int main(int argc, char **argv) {
    g_set_prgname("ambicc");
    poseAsHostCompiler(argc, argv);
    leaveToolkits();
    const Options options = readOptions(argc, argv);
    if (answerProbe(&options)) return EXIT_SUCCESS;
    prepareProbe(&options);
    checkInputs(&options);
    Words *linked = newWords();
    for (guint i = 0; i < options.inputs->len; i++) {
        const Input input = g_array_index(options.inputs, Input, i);
        ADD(linked, input.language == LANGUAGE_LINKED ? input.text : compile(&options, input));
    }
    if (options.runs && linked->len == 1 && isProgram(wordAt(linked, 0))) return runLinked(&options, wordAt(linked, 0));
    if (links(&options)) linkInputs(&options, linked);
    return options.runs ? runLinked(&options, linkedOutput(&options)) : EXIT_SUCCESS;
}
