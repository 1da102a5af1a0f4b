#include "diagnostics.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* A terminal's escapes, in gcc's colours. */
#define BOLD "\033[01m"
#define RED "\033[01;31m"
#define GREEN "\033[01;32m"
#define MAGENTA "\033[01;35m"
#define CYAN "\033[01;36m"
#define PLAIN "\033[m"

static GRegex *byLines(const char *pattern) { return g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL); }

const char *replaceAll(const char *text, const char *pattern, const char *replacement) {
    g_autoptr(GRegex) regex = byLines(pattern);
    return g_regex_replace(regex, text, -1, 0, replacement, 0, NULL);
}

static int numberAt(const GMatchInfo *match, int group) {
    return (int)strtol(g_match_info_fetch(match, group), NULL, 10);
}

/* gcc and clang write file:line:column: error:, and nvcc file(line): error:. Quoted source is indented. */
GArray *readErrors(const char *output) {
    enum { WHOLE, FILE_NAME, LINE, COLUMN, MESSAGE };
    GArray *errors = g_array_new(FALSE, FALSE, sizeof(CompilerError));
    GRegex *pattern = byLines("^(?! )(?:(.*?)[:(](\\d+)(?::(\\d+)|\\))?: )?.*?\\b[Ee]rror(?: #[-\\w]+)? *: (.*)$");
    GMatchInfo *match = NULL;
    for (g_regex_match(pattern, output, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL)) {
        CompilerError error = {.file = g_match_info_fetch(match, FILE_NAME),
                               .line = numberAt(match, LINE),
                               .column = numberAt(match, COLUMN),
                               .message = g_match_info_fetch(match, MESSAGE),
                               .whole = g_match_info_fetch(match, WHOLE)};
        g_match_info_fetch_pos(match, WHOLE, NULL, &error.end);
        g_array_append_val(errors, error);
    }
    return errors;
}

const char *withoutColour(const char *output) {
    return strchr(output, '\033') ? replaceAll(output, "\033(\\[[0-9;]*[mK]|\\]8;;[^\a\033]*(\a|\033\\\\))", "")
                                  : output;
}

bool wantsColour(const Words *command) {
    for (guint i = command->len; i-- > 0;) { /* the last option decides */
        const char *option = wordAt(command, i);
        if (isListed(option, "-fdiagnostics-color -fdiagnostics-color=always -fcolor-diagnostics")) return true;
        if (isListed(option, "-fno-diagnostics-color -fdiagnostics-color=never -fno-color-diagnostics")) return false;
    }
    const char *refusal = g_getenv("NO_COLOR"), *terminal = g_getenv("TERM");
    return isatty(STDERR_FILENO) && !(refusal && *refusal) && terminal && strcmp(terminal, "dumb") != 0;
}

void showDiagnostics(const char *text, bool inColour) {
    if (inColour) {
        text = replaceAll(text, "^(\\S.*?:) ((?:fatal )?error(?: #[-\\w]+)?:)", BOLD "\\1 " RED "\\2" PLAIN);
        text = replaceAll(text, "^([^\\s\033].*?:) (warning(?: #[-\\w]+)?:)", BOLD "\\1 " MAGENTA "\\2" PLAIN);
        text = replaceAll(text, "^([^\\s\033].*?:) (note:)", BOLD "\\1 " CYAN "\\2" PLAIN);
        text = replaceAll(text, "^([ \t|]*)([~ ]*\\^[~ ]*)$", "\\1" GREEN "\\2" PLAIN);
    }
    fputs(text, stderr);
}
