#include "timing.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>
#include <time.h>

enum { MOST_SAMPLES = 101, FEWEST_SAMPLES = 3, LARGEST_BATCH = 50 };
static const double longBatchSeconds = 2e-3; /* hides an event's own cost */

static int compareValues(const void *a, const void *b) {
    const double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

double median(double *values, int count) {
    qsort(values, (size_t)count, sizeof *values, compareValues);
    return values[count / 2];
}

static double timeBatch(const Contender *side, int calls, ambiStream_t stream, const ambiEvent_t events[2]) {
    if (!side->enqueue) return 0;
    AMBI_CHECK(ambiEventRecord(events[0], stream));
    for (int i = 0; i < calls; i++) side->enqueue(side->context);
    AMBI_CHECK(ambiEventRecord(events[1], stream));
    AMBI_CHECK(ambiEventSynchronize(events[1]));
    float milliseconds = 0;
    AMBI_CHECK(ambiEventElapsedTime(&milliseconds, events[0], events[1]));
    return milliseconds / 1e3 / calls;
}

/* After a call, a CPU library's threads may spin on the cores that the other side is about to need. */
static void awaitIdleThreads(void) {
    enum { NAP_NANOSECONDS = 5000000, MOST_NAPS = 40 };
    const double idleSeconds = NAP_NANOSECONDS / 1e9 / 10; /* of the process's CPU time, in one nap */
    for (int nap = 0; nap < MOST_NAPS; nap++) {
        const clock_t before = clock();
        nanosleep(&(struct timespec){.tv_nsec = NAP_NANOSECONDS}, NULL);
        if ((double)(clock() - before) / CLOCKS_PER_SEC < idleSeconds) return;
    }
}

void timeOnDevice(Contender sides[2], ambiStream_t stream, double budgetSeconds) {
    ambiEvent_t events[2];
    for (int i = 0; i < 2; i++) AMBI_CHECK(ambiEventCreate(&events[i]));
    double slower = 0, samples[2][MOST_SAMPLES];
    for (int warmUp = 0; warmUp < 2; warmUp++)
        slower = fmax(timeBatch(&sides[0], 1, stream, events), timeBatch(&sides[1], 1, stream, events));
    const double batchSeconds = fmin(longBatchSeconds, budgetSeconds / 10);
    const int calls = (int)fmin(ceil(batchSeconds / slower), LARGEST_BATCH);
    const int count = (int)fmax(fmin(budgetSeconds / slower / calls, MOST_SAMPLES), FEWEST_SAMPLES);
    /* A shorter call would pay more for cores that have gone to sleep than it gains. */
    const bool awaitsIdle =
        sides[1].enqueue && slower > longBatchSeconds && strcmp(ambiGetBuildInfo()->backend, "cpu") == 0;
    for (int sample = 0; sample < count; sample++) {
        for (int turn = 0; turn < 2; turn++) {
            const int side = (sample + turn) % 2; /* neither always follows the other */
            if (awaitsIdle) awaitIdleThreads();
            samples[side][sample] = timeBatch(&sides[side], calls, stream, events);
        }
    }
    for (int side = 0; side < 2; side++) {
        sides[side].seconds = median(samples[side], count);
        AMBI_CHECK(ambiEventDestroy(events[side]));
    }
}
