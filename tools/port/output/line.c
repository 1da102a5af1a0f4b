#include "line.h"

void printLine(FILE *to, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    for (const char *at = text; *at; at++) {
        if (g_ascii_iscntrl(*at)) fprintf(to, "\\x%02x", *at);
        else putc_unlocked(*at, to);
    }
    putc_unlocked('\n', to);
}
