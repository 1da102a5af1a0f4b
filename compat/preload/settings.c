#include "settings.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static Settings current;

static bool isOn(const char *name) {
    const char *text = getenv(name);
    return text && *text && strcmp(text, "0") != 0;
}

static unsigned long readCount(const char *name) {
    const char *text = getenv(name);
    if (!text) return 0;
    if (text[strspn(text, "0123456789")] == '\0') return strtoul(text, NULL, 10);
    fprintf(stderr, "ambi preload: %s is ignored: it is '%s', and must be a whole number\n", name, text);
    return 0;
}

static void readSettings(void) {
    current = (Settings){.printsSummary = isOn("AMBI_PRELOAD_SUMMARY"),
                         .checkInterval = readCount("AMBI_PRELOAD_CHECK"),
                         .overridesSingle = isOn("NVIDIA_TF32_OVERRIDE") || isOn("CUBLAS_EMULATE_SINGLE_PRECISION"),
                         .overridesDouble = isOn("CUBLAS_EMULATE_DOUBLE_PRECISION")};
}

const Settings *settings(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, readSettings);
    return &current;
}
