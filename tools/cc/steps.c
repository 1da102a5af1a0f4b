#include "steps.h"

#include <stdio.h>
#include <stdlib.h>

#include "commands.h"
#include "explain.h"
#include "outputs.h"
#include "ptx/steps.h"
#include "target.h"
#include "toolchain.h"

bool holdsKernels(const Job *job) { return job->source.holdsKernels; }
bool holdsNoKernels(const Job *job) { return !job->source.holdsKernels; }

static void addSource(Words *command, const Job *job) {
    const char *hostLanguage = job->source.language == LANGUAGE_C ? "c" : "c++";
    ADD(command, "-x", holdsKernels(job) ? target.kernelLanguage : hostLanguage, job->source.path);
}

static const char *deviceText(const Job *job) {
    Words *command = compileCommand(job->options, &job->source, newWords());
    ADD(command, "-E", holdsKernels(job) ? target.devicePassOnly : NULL);
    addSource(command, job);
    char *text = NULL, *errors = NULL;
    runProgram(command, &text, &errors);
    return withPtxLowered(job, text);
}

void runCompiler(const Job *job, Words *command) {
    char *errors = NULL;
    const int status = runProgram(command, NULL, &errors);
    if (status == 0) {
        fputs(errors, stderr);
        return;
    }
    const bool isOwnDialect = job->source.dialect == target.ownDialect;
    fputs(explainErrors(errors, blamesAssembly(errors) ? deviceText(job) : NULL, isOwnDialect), stderr);
    exit(status);
}

/* The compiler would name its own output, which may be a temporary file, so the defaults are spelt out. */
static Words *dependencyOptions(const Job *job) {
    Words *words = newWords();
    addWords(words, job->options->dependencies);
    const char *file = dependencyOutput(job->options, job->makeTarget);
    if (file) ADD(words, "-MF", file);
    const bool comesWithObject = hasWord(words, "-MD") || hasWord(words, "-MMD");
    const bool isInFolder = words->len > 0 && job->options->outputFolder && !job->options->output;
    if ((comesWithObject || isInFolder) && !hasWord(words, "-MT") && !hasWord(words, "-MQ"))
        ADD(words, "-MQ", job->makeTarget);
    return words;
}

/* `goal` and `pass` are options, or NULL. */
static void runOnSource(const Job *job, const char *goal, const char *pass, const char *output) {
    Words *command = compileCommand(job->options, &job->source, dependencyOptions(job));
    ADD(command, goal);
    ADD(command, pass);
    addSource(command, job);
    if (output) ADD(command, "-o", output);
    runCompiler(job, command);
}

void compileSource(const Job *job, const char *input, const char *output) {
    (void)input;
    runOnSource(job, "-c", NULL, output);
}

void preprocessSource(const Job *job, const char *input, const char *output) {
    (void)input;
    runOnSource(job, "-E", NULL, output);
}

void showPreprocessed(const Job *job, const char *output) {
    const Words *dependencies = job->options->dependencies;
    const bool onlyLists = hasWord(dependencies, "-M") || hasWord(dependencies, "-MM");
    setUnfinishedOutput(output);
    runOnSource(job, onlyLists ? NULL : "-E", holdsKernels(job) ? target.hostPassOnly : NULL, output);
    setUnfinishedOutput(NULL);
}

static const Step *firstThatApplies(const Step *step, const Job *job) {
    while (step->run && !step->applies(job)) step++;
    return step->run ? step : NULL;
}

void runSteps(const Step *steps, const Job *job, const char *object) {
    const char *input = job->source.path;
    for (const Step *step = firstThatApplies(steps, job), *next; step; step = next) {
        next = firstThatApplies(step + 1, job);
        const char *output = next ? temporaryPath(step->product) : object;
        setUnfinishedOutput(output);
        step->run(job, input, output);
        setUnfinishedOutput(NULL);
        input = output;
    }
}
