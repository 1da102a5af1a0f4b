/* The programs that ambicc starts, and a folder for temporary files. A signal that ends ambicc also ends the running
 * program, and removes that folder and any output that is not finished. */
#pragma once

#include "words.h"

extern bool isVerbose, isDryRun;

/* Linux lets one string of a command or of the environment have 128 KiB, and gcc and nvcc each put a whole command
 * in one. Words that take more than this go through a file. */
enum { LONGEST_COMMAND_BYTES = 64 << 10 };

/* Returns the exit status. Output that has a place to go is kept there, and not shown. */
int runProgram(Words *command, char **output, char **errors);

/* Names the file that the next programs write, or NULL once it is whole. */
void setUnfinishedOutput(const char *path);
void removeUnfinishedOutput(void);

/* A new path in a folder of this process's own, which is removed at its end. */
char *temporaryPath(const char *name);
bool isTemporary(const char *path);
/* Removes that folder now, for a process that will not reach its end. */
void removeTemporaryFiles(void);
GString *readFile(const char *path);
void writeFile(const char *path, const char *text, size_t bytes);
/* Returns the path of a temporary file that holds the words from `first` on, as gcc, clang and ar read an @file. */
const char *writeResponseFile(const Words *words, guint first);
