/* Compiling one source file, as a list of steps. Each step reads what the one before it wrote, and only the last
 * writes the object, so no earlier form can be taken for it. A new pass is one more row in a target's list. */
#pragma once

#include "survey.h"

typedef struct {
    const Options *options;
    Source source;
    const char *makeTarget; /* the name by which make knows the object */
} Job;

typedef struct {
    bool (*applies)(const Job *job);
    /* Ends ambicc if it fails. */
    void (*run)(const Job *job, const char *input, const char *output);
    const char *product; /* the name of its output where another step follows; compilers go by its extension */
} Step;

/* Runs those steps that apply. The list ends with an empty row. */
void runSteps(const Step *steps, const Job *job, const char *object);

/* For -E and -M, on every target. A NULL output is the standard one. */
void showPreprocessed(const Job *job, const char *output);

/* Parts of the targets' lists. */
bool holdsKernels(const Job *job);
bool holdsNoKernels(const Job *job);
void compileSource(const Job *job, const char *input, const char *output);
/* With another option in the place of -c. */
void compileSourceWith(const Job *job, const char *goal, const char *output);
void preprocessSource(const Job *job, const char *input, const char *output);
/* Runs a compiler, explains its errors, and ends ambicc if it fails. */
void runCompiler(const Job *job, Words *command);

typedef struct {
    int status;
    const char *messages;
    bool inColour;
} Outcome;

/* The two halves of runCompiler, for a step that may try again in another way. */
Outcome tryCompiler(const Job *job, Words *command);
void reportOutcome(const Job *job, Outcome outcome);
