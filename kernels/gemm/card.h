/* What the planner needs to know of the current device. */
#pragma once

#include "variant.h"

typedef struct {
    char arch[32];
    int units, waveSize;
    bool emulates; /* the CPU runs every variant that is built in */
} ambiCard;

ambiError_t ambiDescribeCard(ambiCard *card);
bool ambiRunsOn(const ambiVariant *variant, const ambiCard *card);
