#include "context.h"

#include <pthread.h>
#include <string.h>

#include "scheduler/grid.h"

__thread Context ambiContext;

static pthread_key_t contextKey;

bool ambiHasThreadState(int rank) { return ambiContext.block.threadsInUse[rank / 64] >> rank % 64 & 1; }

ThreadState *ambiThreadState(int rank) {
    ThreadState *thread = &ambiContext.threads[rank];
    if (!ambiHasThreadState(rank)) memset(&thread->hasMet, 0, sizeof *thread - offsetof(ThreadState, hasMet));
    ambiContext.block.threadsInUse[rank / 64] |= 1ULL << rank % 64;
    return thread;
}

static void releaseContext(void *released) {
    Context *context = released;
    ambiReleaseSharedArrays();
    free(context->threads);
    free(context->waveCalls);
    *context = (Context){0};
}

static void createKey(void) { pthread_key_create(&contextKey, releaseContext); }

void ambiPrepareForBlocks(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    Context *context = &ambiContext;
    if (context->threads) return;
    context->threads = ambiOrStop(calloc(AMBI_MAX_BLOCK_THREADS, sizeof(ThreadState)));
    context->waveCalls = ambiOrStop(calloc(AMBI_MAX_BLOCK_THREADS, sizeof(uintptr_t)));
    context->dynamicShared = ambiCreateSharedArray("the dynamic array", AMBI_CPU_MAX_SHARED_BYTES);
    pthread_once(&once, createKey);
    pthread_setspecific(contextKey, context);
}
