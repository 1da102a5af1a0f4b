/* All that ambicc does differently for each back end. The build picks one target_*.c, which defines `target`. */
#pragma once

#include "steps.h"

typedef struct {
    const Step *steps;
    Dialect ownDialect;                        /* DIALECT_AMBI where it is neither vendor's */
    const char *kernelLanguage;                /* for -x */
    const char *hostPassOnly, *devicePassOnly; /* options, where -E must choose one of several passes */

    /* The kernel compiler, with all but the goal, the input and the output. `preprocessor` is as gcc takes it. */
    Words *(*kernelCommand)(const Options *options, const Source *source, const Words *preprocessor);
    /* The same for a file with no kernels. */
    Words *(*hostCommand)(const Options *options, const Source *source, const Words *preprocessor);
    /* Appends -MD and its kin to the first, if it does not take them as gcc does; else NULL. */
    void (*addDependencyOptions)(Words *command, const Words *options);
    /* Compiles a file's device code alone. Ends ambicc if it fails. */
    void (*compileModule)(const Job *job, const char *output);
    /* All but the output. `inputs` are files and linker options, in order. */
    Words *(*linkCommand)(const Options *options, const Words *inputs);
    /* The same for -dlink, whose object lets any linker link relocatable ones. It may run other programs first. */
    Words *(*deviceLinkCommand)(const Options *options, const Words *inputs);
} Target;

extern const Target target;
