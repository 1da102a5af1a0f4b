/* A stand-in for the few HIP calls that the back end's own logic rests on. It keeps the rules that ROCm's source
 * shows, so that a test needs no card. The program's definitions take the place of the library's. */
#pragma once

#include <stdbool.h>

#include <ambi/ambi.h>

typedef struct {
    size_t capacityBytes, usedBytes;
    int allocations, poolFrees;
    unsigned hostFlags; /* of the last hipHostMalloc */
    hipError_t launchStatus;
    int launchBound;       /* threads */
    bool hasFinishedWork;  /* so events have passed */
    hipStream_t capturing; /* with its graph in `graph` */
    hipGraph_t graph;
    unsigned long long capture;
    bool spoiltCapture;
} FakeHip;

extern FakeHip fake;

void beginFakeCapture(hipStream_t stream);
hipGraph_t endFakeCapture(void);
