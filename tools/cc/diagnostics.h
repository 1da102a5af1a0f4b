/* The messages of gcc, clang and nvcc: reading them, and showing them. */
#pragma once

#include "words.h"

typedef struct {
    const char *file;    /* empty if the error names no place */
    int line, column;    /* from 1; 0 if it names none */
    const char *message; /* what follows "error: " */
    const char *whole;   /* its line of the output */
    int end;             /* the offset at which that line ends */
} CompilerError;

/* An array of CompilerError, in the order of the output. */
GArray *readErrors(const char *output);
static inline const CompilerError *errorAt(const GArray *errors, guint index) {
    return &g_array_index(errors, CompilerError, index);
}

/* The output without the escapes that a compiler was asked to put in. */
const char *withoutColour(const char *output);
/* Whether the command asks for colour, or leaves it open and the messages go to a terminal. */
bool wantsColour(const Words *command);
void showDiagnostics(const char *text, bool inColour);

/* Replaces each match of a regular expression, in which ^ and $ are the ends of a line. */
const char *replaceAll(const char *text, const char *pattern, const char *replacement);
