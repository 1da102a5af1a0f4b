/* The commands for this back end's compilers. */
#pragma once

#include "survey.h"

/* All but the goal, the input and the output. */
Words *compileCommand(const Options *options, const Source *source);
/* Appends the source, with its language. */
void addSource(Words *command, const Source *source);
/* Appends options that are written as gcc takes them. */
void addPreprocessorOptions(Words *command, const Source *source, const Words *options);
/* On the CPU, for the file that the rewriter wrote. */
Words *secondPassCommand(const Options *options);

/* Makes an object of --check call the checker in place of some of the C library. */
Words *redirectCommand(const char *object);

/* `inputs` are files and linker options, in order. */
Words *linkCommand(const Options *options, const Words *inputs, bool relocatable);
