/* Fair timing of two ways to do one thing. */
#pragma once

#include <ambi/runtime.h>

typedef struct {
    void (*enqueue)(const void *context); /* NULL if this side is absent */
    const void *context;
    double seconds; /* the result: the median time of one call */
} Contender;

/* For each side, in seconds: long enough for a card to reach its power limit, and short enough for long lists. */
#define SUSTAINED_BUDGET 0.3
#define QUICK_BUDGET 0.01

/* Warms both up, then times batches of calls with events, taking turns. */
void timeOnDevice(Contender sides[2], ambiStream_t stream, double budgetSeconds);

/* Sorts the values. */
double median(double *values, int count);
