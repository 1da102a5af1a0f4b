/* Lists of arguments, the programs that they start, and a folder for temporary files. ambicc is short-lived, so
 * strings are not freed. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef GPtrArray Words;

Words *newWords(void);
#define ADD(words, ...) addList(words, (const char *const[]){__VA_ARGS__, NULL})
void addList(Words *words, const char *const *list);
void addWords(Words *words, const Words *more);
bool hasWord(const Words *words, const char *word);
static inline const char *wordAt(const Words *words, guint index) { return g_ptr_array_index(words, index); }

_Noreturn void fail(const char *format, ...) G_GNUC_PRINTF(1, 2);

extern bool isVerbose, isDryRun;

/* Returns the exit status. Output that has a place to go is kept there, and not shown. */
int runProgram(Words *command, char **output, char **errors);

/* A new path in a folder of this process's own, which is removed at its end. */
char *temporaryPath(const char *name);
void writeFile(const char *path, const char *text, size_t bytes);
