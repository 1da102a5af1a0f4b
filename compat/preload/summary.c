#include "summary.h"

#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

#include "library.h"
#include "settings.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static struct Totals {
    unsigned long calls[OUTCOME_COUNT];
    double operations[OUTCOME_COUNT];
    unsigned long checks, failedChecks;
    double largestDifference;
} totals;

void countCall(Outcome outcome, const ambiGemmDesc *desc) {
    if (!settings()->printsSummary) return;
    pthread_mutex_lock(&lock);
    totals.calls[outcome]++;
    totals.operations[outcome] += fmax(0, operationsOf(desc));
    pthread_mutex_unlock(&lock);
}

void countCheck(double difference) {
    pthread_mutex_lock(&lock);
    totals.checks++;
    totals.failedChecks += difference > 1;
    totals.largestDifference = fmax(totals.largestDifference, difference);
    pthread_mutex_unlock(&lock);
}

static void printCalls(void) {
#define OUTCOME_WORDS(name, words) words,
    static const char *const words[] = {OUTCOMES(OUTCOME_WORDS)};
    unsigned long calls = 0;
    for (int i = 0; i < OUTCOME_COUNT; i++) calls += totals.calls[i];
    if (calls == 0 && !isCublasLoaded()) return; /* such as a shell that the program started */
    fprintf(stderr, "ambi preload: process %d made %lu matmul calls: %lu taken, %lu forwarded\n", (int)getpid(), calls,
            totals.calls[TAKEN], calls - totals.calls[TAKEN]);
    for (int i = 0; i < OUTCOME_COUNT; i++)
        if (totals.calls[i])
            fprintf(stderr, "%10lu calls %12.1f GFLOP  %s%s\n", totals.calls[i], totals.operations[i] / 1e9,
                    i == TAKEN ? "" : "forwarded: ", words[i]);
}

__attribute__((destructor)) static void printSummary(void) {
    const bool printsCalls = settings()->printsSummary;
    pthread_mutex_lock(&lock);
    if (printsCalls) printCalls();
    if (totals.checks)
        fprintf(stderr,
                "ambi preload: checked %lu calls against cuBLAS: %lu differed; the largest gap was %.2g of the limit\n",
                totals.checks, totals.failedChecks, totals.largestDifference);
    pthread_mutex_unlock(&lock);
}

/* The thread that held the lock may not be in the child. */
static void startAnew(void) {
    pthread_mutex_init(&lock, NULL);
    totals = (struct Totals){0};
}

__attribute__((constructor)) static void countForksApart(void) { pthread_atfork(NULL, NULL, startAnew); }
