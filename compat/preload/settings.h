/* What the environment asks for. It is read once, when first needed. */
#pragma once

#include <stdbool.h>

typedef struct {
    bool printsSummary;
    unsigned long checkInterval;           /* one of this many taken calls is checked; 0 for none */
    bool overridesSingle, overridesDouble; /* cuBLAS has been told to use other arithmetic for the type */
} Settings;

const Settings *settings(void);
