/* Kernels for the tests of the host API. */
#pragma once

#include "support/verdict.h"

typedef struct {
    int *target;
    int multiplier, addend;
} Update;

/* Each thread's element becomes element * multiplier + addend, so the order of launches shows. */
AMBI_DECLARE_KERNEL(update, Update);
AMBI_DECLARE_KERNEL(updateInSmallBlocks, Update); /* at most 64 threads */

typedef struct {
    volatile int *flag;
} Gate;

/* Holds its stream until the flag is set. */
AMBI_DECLARE_KERNEL(waitAtGate, Gate);
AMBI_DECLARE_KERNEL(openGate, Gate);
/* The block's last wave sets the flag, and the others spin on it with no call. */
AMBI_DECLARE_KERNEL(spinOnVolatile, Gate);
/* Each block adds one to the flag, and waits until all have. */
AMBI_DECLARE_KERNEL(meetByAtomics, Gate);
AMBI_DECLARE_KERNEL(meetByVolatile, Gate);
AMBI_DECLARE_KERNEL(trapAtOnce, int);

DECLARE_CHECKS(countVisits);     /* data: an int for each thread of the grid */
DECLARE_CHECKS(reverseInShared); /* data: the int count of dynamic shared memory */
DECLARE_CHECKS(omitOwnLane);
DECLARE_CHECKS(waitForAbsentLane);
DECLARE_CHECKS(useLargeStack);
DECLARE_CHECKS(overflowStack);
DECLARE_CHECKS(writeNowhere);
DECLARE_CHECKS(failAssertion);
DECLARE_CHECKS(divideByZero); /* data: two zeroed long longs */

/* The C++ forms, called from kernel source. Each returns its first failure. */
AMBI_BEGIN_C
ambiError_t launchVariadic(double *results, bool byTemplate);
ambiError_t roundTripSymbols(int doubled[4]);
ambiError_t overrunSymbol(void);
ambiError_t useTypedOverloads(int *blockSize);
AMBI_END_C
