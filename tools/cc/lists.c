#include "lists.h"

#include "process.h"

static Words *withoutEmpty(char **items) {
    Words *words = newWords();
    for (; *items; items++)
        if (**items) ADD(words, *items);
    return words;
}

Words *splitPaths(const char *list) {
    if (strchr(list, ',') && !g_file_test(list, G_FILE_TEST_EXISTS)) return withoutEmpty(g_strsplit(list, ",", 0));
    Words *one = newWords();
    ADD(one, list);
    return one;
}

static bool startsWithMacro(const char *text) {
    if (!g_ascii_isalpha(*text) && *text != '_') return false;
    while (g_ascii_isalnum(*text) || *text == '_') text++;
    return !*text || *text == '=' || *text == ',';
}

Words *splitMacros(const char *list) {
    Words *macros = newWords();
    GString *macro = g_string_new("");
    int depth = 0;
    char quote = 0;
    for (const char *at = list; *at; at++) {
        if (*at == '\\' && at[1]) {
            if (at[1] != ',') g_string_append_c(macro, *at);
            at++;
        } else if (quote) {
            if (*at == quote) quote = 0;
        } else if (*at == '"' || *at == '\'') {
            quote = *at;
        } else if (strchr("([{", *at) || (*at == '<' && strchr(at, '>'))) {
            depth++;
        } else if (strchr(")]}>", *at)) {
            depth = MAX(depth - 1, 0);
        } else if (*at == ',' && depth == 0 && startsWithMacro(at + 1)) {
            ADD(macros, macro->str);
            macro = g_string_new("");
            continue;
        }
        g_string_append_c(macro, *at);
    }
    ADD(macros, macro->str);
    return macros;
}

/* nvcc splits at commas and spaces, but gcc's -Wl, and -fsanitize= have commas of their own. */
Words *splitHostOptions(const char *list) {
    static const char separator[] = ",?[\\s\"]+,?|^,|,$|,(?=-)(?<!-W[lap],)(?!-(rpath|soname|-))";
    return withoutEmpty(g_regex_split_simple(separator, list, G_REGEX_RAW, 0));
}

Words *readWords(const char *path) {
    static const char byteOrderMark[] = "\xEF\xBB\xBF";
    char *text = readFile(path)->str, **items = NULL;
    if (g_str_has_prefix(text, byteOrderMark)) text += strlen(byteOrderMark);
    text = g_strstrip(g_strdelimit(text, "\r", ' '));
    GError *error = NULL;
    Words *words = newWords();
    if (*text && !g_shell_parse_argv(text, NULL, &items, &error)) fail("%s: %s", path, error->message);
    if (items) addList(words, (const char *const *)items);
    return words;
}
