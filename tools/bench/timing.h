/* Fair timing of two ways to do one thing. */
#pragma once

#include <ambi/runtime.h>

typedef struct {
    void (*enqueue)(const void *context); /* NULL if this side is absent */
    const void *context;
    double seconds; /* the result: the median time of one call */
} Contender;

/* Warms both up, then times batches of calls with events, taking turns. */
void timeOnDevice(Contender sides[2], ambiStream_t stream);

/* Sorts the values. */
double median(double *values, int count);
