/* The parts of commands that the targets share. */
#pragma once

#include "survey.h"

/* The preprocessor's options that give the file its dialect's headers. */
Words *ambiOptions(const Options *options, const Source *source);
/* The target's command for the file, but for the goal, the input and the output. */
Words *compileCommand(const Options *options, const Source *source, const Words *dependencyOptions);

/* C++17 at least, which ambi's headers need. */
const char *kernelStandard(const Options *options);
/* For a kernel compiler that takes gcc's options. Kernels are optimised at `defaultLevel` unless the command says
 * otherwise, as the vendors' compilers do. */
void addGccStyleOptions(Words *command, const Options *options, const char *defaultLevel);
/* Appends options for gcc's or clang's preprocessor, through a file if they are many. */
void addPreprocessorOptions(Words *command, const Words *preprocessor);

Words *hostCompileCommand(const Options *options, const Source *source, const Words *preprocessor);
/* The host's compiler as the linker, with its options and no inputs. */
Words *hostLinker(const Options *options);
/* For -dlink, where there is no device code to link. */
Words *emptyObjectCommand(const Options *options, const Words *inputs);

/* Whether an object or an archive holds the text, or any among the inputs does. */
bool objectHolds(const char *path, const char *marker);
bool anyObjectHolds(const Words *inputs, const char *marker);
