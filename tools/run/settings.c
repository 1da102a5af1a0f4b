#include "settings.h"

#include <glib.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { DEFAULT_PATIENCE_SECONDS = 10 };

static Settings chosen;

bool parseTraceChoice(const char *text, TraceChoice *choice) {
    g_auto(GStrv) fields = g_strsplit(text, ",", 3);
    const unsigned count = g_strv_length(fields);
    guint64 block = 0, wave = 0;
    if (count > 1 && !g_ascii_string_to_unsigned(fields[1], 10, 0, G_MAXUINT64, &block, NULL)) return false;
    if (count > 2 && !g_ascii_string_to_unsigned(fields[2], 10, 0, G_MAXUINT64, &wave, NULL)) return false;
    *choice = (TraceChoice){g_strdup(count > 0 ? fields[0] : ""), block, wave};
    return true;
}

static void readSettings(void) {
    const char *arch = getenv(ARCH_VARIABLE), *trace = getenv(TRACE_VARIABLE), *patience = getenv(PATIENCE_VARIABLE);
    chosen.target = arch ? findTarget(arch) : NULL;
    if (!chosen.target || (trace && !parseTraceChoice(trace, &chosen.trace)))
        stopProgram(EXIT_REFUSED, "this runtime needs the environment that ambi-run gives a program");
    chosen.countsFile = g_strdup(getenv(COUNTS_VARIABLE));
    chosen.patience = patience ? g_ascii_strtod(patience, NULL) : DEFAULT_PATIENCE_SECONDS;
}

const Settings *settings(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, readSettings);
    return &chosen;
}

static void printComplaint(const char *format, va_list arguments) {
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    fprintf(stderr, "ambi-run: %s\n", text);
}

void complain(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    printComplaint(format, arguments);
    va_end(arguments);
}

void stopProgram(int status, const char *format, ...) {
    static pthread_mutex_t first = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&first); /* for good: of several waves that fail together, one reports */
    fflush(stdout);
    va_list arguments;
    va_start(arguments, format);
    printComplaint(format, arguments);
    va_end(arguments);
    fflush(stderr);
    _exit(status);
}
