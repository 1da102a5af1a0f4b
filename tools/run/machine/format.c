#include "format.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { WORD_BYTES = 8, MAX_WIDTH = 1 << 16 };

typedef struct {
    const char *next;
    size_t left;
    bool exhausted;
} Arguments;

static void skip(Arguments *arguments, size_t bytes) {
    const size_t padded = MIN((bytes + WORD_BYTES - 1) / WORD_BYTES * WORD_BYTES, arguments->left);
    arguments->next += padded;
    arguments->left -= padded;
}

static uint64_t takeWord(Arguments *arguments) {
    uint64_t word = 0;
    if (arguments->left < WORD_BYTES) arguments->exhausted = true;
    else memcpy(&word, arguments->next, sizeof word);
    skip(arguments, WORD_BYTES);
    return word;
}

static const char *takeString(Arguments *arguments) {
    const char *string = arguments->next, *end = memchr(string, '\0', arguments->left);
    if (end) skip(arguments, (size_t)(end - string) + 1);
    else arguments->exhausted = true;
    return end ? string : "";
}

/* A width or a precision: digits, or "*" for an argument. */
static int takeCount(const char **format, Arguments *arguments) {
    long count = 0;
    if (**format == '*') {
        count = (int32_t)takeWord(arguments);
        ++*format;
    }
    for (; g_ascii_isdigit(**format); ++*format) count = MIN(10 * MAX(count, 0) + (**format - '0'), MAX_WIDTH);
    return (int)CLAMP(count, -MAX_WIDTH, MAX_WIDTH);
}

/* Of the integer that a length modifier names. */
static int takeBits(const char **format) {
    const char *modifier = *format;
    *format += strspn(modifier, "hljztL");
    if (*format == modifier) return 32;
    return *modifier != 'h' ? 64 : modifier[1] == 'h' ? 8 : 16;
}

/* `format` is just past the percent sign. The host's printf gets a conversion that is rebuilt from checked parts. */
static bool convert(GString *text, const char **format, Arguments *arguments) {
    g_autofree char *flags = g_strndup(*format, strspn(*format, "-+ #0"));
    *format += strlen(flags);
    const int width = takeCount(format, arguments);
    int precision = -1;
    if (**format == '.') {
        ++*format;
        precision = takeCount(format, arguments);
    }
    const int unused = 64 - takeBits(format);
    const char letter = *(*format)++;
    if (!letter || !strchr("diouxXcpsfFeEgGaA", letter)) return false;

    const char *string = letter == 's' ? takeString(arguments) : NULL;
    const uint64_t word = string ? 0 : takeWord(arguments);
    if (arguments->exhausted) return false;
    g_autofree char *rebuilt = g_strdup_printf("%%%s*.*%s%c", flags, strchr("diouxX", letter) ? "ll" : "", letter);
    double real;
    memcpy(&real, &word, sizeof real);
    if (string) g_string_append_printf(text, rebuilt, width, precision, string);
    else if (letter == 'c') g_string_append_printf(text, rebuilt, width, precision, (int)(unsigned char)word);
    else if (letter == 'p')
        g_string_append_printf(text, rebuilt, width, precision,
                               (void *)(uintptr_t)word); /* NOLINT(performance-no-int-to-ptr) */
    else if (strchr("di", letter))
        g_string_append_printf(text, rebuilt, width, precision, (long long)(word << unused) >> unused);
    else if (strchr("ouxX", letter))
        g_string_append_printf(text, rebuilt, width, precision, (unsigned long long)(word << unused >> unused));
    else g_string_append_printf(text, rebuilt, width, precision, real);
    return true;
}

bool formatMessage(GString *text, const char *message, size_t bytes) {
    Arguments arguments = {message, bytes, false};
    for (const char *format = takeString(&arguments); *format;) {
        const char next = *format++;
        if (next != '%') g_string_append_c(text, next);
        else if (*format == '%') g_string_append_c(text, *format++);
        else if (!convert(text, &format, &arguments)) return false;
    }
    return !arguments.exhausted;
}
