/* Lists of arguments, and ambicc's own errors. ambicc is short-lived, so strings are not freed. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef GPtrArray Words;

Words *newWords(void);
/* A NULL among the arguments ends them, so the last may be optional. */
#define ADD(words, ...) addList(words, (const char *const[]){__VA_ARGS__, NULL})
void addList(Words *words, const char *const *list);
void addWords(Words *words, const Words *more);
bool hasWord(const Words *words, const char *word);
static inline const char *wordAt(const Words *words, guint index) { return g_ptr_array_index(words, index); }

/* The room that the words take on a command line. */
size_t bytesOf(const Words *words);

/* Whether a list that spaces separate holds the word. */
bool isListed(const char *word, const char *list);
/* Whether a regular expression matches any part of the text, which need not be UTF-8. */
bool matches(const char *pattern, const char *text);
/* Whether a shell would take the word as it stands. */
bool needsNoQuotes(const char *word);

_Noreturn void fail(const char *format, ...) G_GNUC_PRINTF(1, 2);
