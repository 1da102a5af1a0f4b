/* What every part of the generator uses: errors, lists of words, and the files that it writes. Paths are relative to
 * the source tree, which is the working folder. The program is brief, and frees nothing. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Prints the message as an error, and exits with status 1. */
_Noreturn void fail(const char *message, ...) G_GNUC_PRINTF(1, 2);

#define format g_strdup_printf
#define append g_string_append_printf

static inline bool isSame(const char *a, const char *b) { return strcmp(a, b) == 0; }

/* The words of a text that has spaces between them. The list ends with NULL. */
char **wordsOf(const char *text);
bool hasWord(const char *text, const char *word);

/* Sorts an array of strings, and removes repeats. */
void sortUnique(GPtrArray *strings);

/* The paths, from `folder`, of all the files under it, sorted. A folder that does not exist has none. */
GPtrArray *filesUnder(const char *folder);

/* A new file's text so far: a comment, in the style that its path implies, which names what to edit in its place. */
GString *startOutput(const char *path, const char *sources);

/* Writes the file if it differs. After onlyCompareOutputs, it names the file and counts it as stale. */
void emit(const char *path, const GString *text);
void onlyCompareOutputs(void);
int countStaleOutputs(void);
