#include "steps.h"

#include <stdlib.h>

#include "commands.h"
#include "diagnostics.h"
#include "explain.h"
#include "mend.h"
#include "outputs.h"
#include "places.h"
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

/* Returns the exit status. */
static int runAndRead(Words *command, const char **messages) {
    char *output = NULL;
    int status = runProgram(command, NULL, &output);
    if (strstr(output, "too many errors emitted") && strstr(output, "undeclared")) { /* a lack may be among the rest */
        ADD(command, "-ferror-limit=0");
        status = runProgram(command, NULL, &output);
    }
    *messages = withoutColour(output);
    return status;
}

/* A header that is missing stops the compiler. With an empty one in its place, it goes on to whatever else is. */
static void compileWithoutHeaders(const Job *job, const Words *headers) {
    Options options = *job->options;
    options.dependencies = newWords();
    options.dependencyFile = NULL;
    Job again = *job;
    again.options = &options;
    if (!again.source.stubFolder) again.source.stubFolder = temporaryPath("include");
    for (guint i = 0; i < headers->len; i++) writeStub(again.source.stubFolder, wordAt(headers, i), "");
    removeUnfinishedOutput();
    runSteps(target.steps, &again, temporaryPath("object.o"));
}

/* Of the file that has failed. Once it is begun, any further compilation only adds to it. */
static Explanation explanation;

static _Noreturn void explainFailure(const Job *job, const char *errors, int status, bool inColour) {
    enum { MAX_LACKED_HEADERS = 32 };
    const guint headersBefore = explanation.headers ? explanation.headers->len : 0;
    noteErrors(&explanation, errors, blamesAssembly(errors) ? deviceText(job) : NULL, job->source.dialect);
    const guint headers = explanation.headers->len;
    if (headers > headersBefore && headers < MAX_LACKED_HEADERS && job->options->goal != GOAL_PREPROCESSED)
        compileWithoutHeaders(job, explanation.headers);
    showDiagnostics(explanationText(&explanation), inColour);
    exit(status);
}

static Words *mendedCommand(const Job *job, const Words *command, const char *errors) {
    if (toolchain.vendor != VENDOR_NVIDIA && !job->options->isStrictInKernels && hasOnlyFatalWarnings(errors))
        return commandForDeviceWarnings(command, errors, deviceText(job));
    return mendCommand(command, errors);
}

/* One pass's errors hide the next pass's, so it may take several rounds. On success, returns the last command and
 * replaces the messages with its own. */
static Words *mendUntilItBuilds(const Job *job, Words *command, const char **messages) {
    enum { MOST_ROUNDS = 4 };
    const char *latest = *messages;
    for (int round = 0; round < MOST_ROUNDS && (command = mendedCommand(job, command, latest)); round++) {
        const char *earlier = latest;
        if (runAndRead(command, &latest) == 0) {
            *messages = latest;
            return command;
        }
        if (strcmp(latest, earlier) == 0) break;
    }
    return NULL;
}

Outcome tryCompiler(const Job *job, Words *command) {
    const guint preprocessed = findPreprocessedInput(command);
    if (preprocessed && isClang()) ADD(command, "-fno-caret-diagnostics");
    else if (preprocessed) ADD(command, "-fno-diagnostics-show-caret", "-fdiagnostics-column-unit=byte");
    const char *messages = NULL;
    int status = runAndRead(command, &messages);

    Words *mended =
        status != 0 && job->source.dialect == DIALECT_CUDA ? mendUntilItBuilds(job, command, &messages) : NULL;
    if (mended) {
        status = 0;
        command = mended;
    }
    Words *exact =
        status != 0 && job->source.dialect == DIALECT_HIP ? commandForLargeSharedArrays(command, messages) : NULL;
    if (exact) status = runAndRead(exact, &messages);
    if (preprocessed && *messages) messages = restorePlaces(messages, wordAt(command, preprocessed));
    return (Outcome){status, messages, wantsColour(command)};
}

void reportOutcome(const Job *job, Outcome outcome) {
    if (outcome.status != 0) explainFailure(job, outcome.messages, outcome.status, outcome.inColour);
    if (!explanation.lacks) showDiagnostics(outcome.messages, outcome.inColour);
}

void runCompiler(const Job *job, Words *command) { reportOutcome(job, tryCompiler(job, command)); }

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

void compileSourceWith(const Job *job, const char *goal, const char *output) { runOnSource(job, goal, NULL, output); }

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
