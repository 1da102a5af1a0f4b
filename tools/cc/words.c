#include "words.h"

#include <stdio.h>
#include <stdlib.h>

#include "source/lexer.h"

/* LeakSanitizer asks this. */
int __lsan_is_turned_off(void) { return 1; }

Words *newWords(void) { return g_ptr_array_new_null_terminated(0, NULL, TRUE); }

void addList(Words *words, const char *const *list) {
    for (; *list; list++) g_ptr_array_add(words, (char *)*list);
}

void addWords(Words *words, const Words *more) { g_ptr_array_extend(words, (Words *)more, NULL, NULL); }

bool hasWord(const Words *words, const char *word) {
    return g_ptr_array_find_with_equal_func((Words *)words, word, g_str_equal, NULL);
}

size_t bytesOf(const Words *words) {
    size_t bytes = 0;
    for (guint i = 0; i < words->len; i++) bytes += strlen(wordAt(words, i)) + 1 + sizeof(char *);
    return bytes;
}

bool isListed(const char *word, const char *list) {
    return isTokenAmong((Token){.start = word, .length = (int)strlen(word)}, list);
}

bool matches(const char *pattern, const char *text) { return g_regex_match_simple(pattern, text, G_REGEX_RAW, 0); }

bool needsNoQuotes(const char *word) { return matches("^[-\\w+=,./:@]+\\z", word); }

void fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s: error: %s\n", g_get_prgname(), g_strdup_vprintf(format, arguments));
    va_end(arguments);
    exit(EXIT_FAILURE);
}
