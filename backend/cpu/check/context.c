/* Keeps each host thread's context as tasks and blocks start and end. */
#include <string.h>

#include "accesses.h"
#include "ordering.h"
#include "waits.h"

__thread Context ambiContext;

static void enter(Task *task, uint32_t actor) {
    Context *context = &ambiContext;
    if (context->task != task) memset(context->known, 0, sizeof context->known);
    context->task = task;
    context->actor = actor;
}

static Area *areaOfWord(const char *word) {
    const void *address;
    memcpy(&address, word, sizeof address);
    return ambiAreaNear(address);
}

/* Code that the checker cannot see may write all that its arguments point to, and what a short list there does. */
static void assumeWritten(const char *data, size_t bytes) {
    enum { LONGEST_LIST = 1 << 16 };
    for (size_t i = 0; i + sizeof(void *) <= bytes; i += sizeof(void *)) {
        Area *area = areaOfWord(data + i);
        if (area) area->isAllWritten = true;
        for (size_t j = 0; area && area->bytes <= LONGEST_LIST && j + sizeof(void *) <= area->bytes;
             j += sizeof(void *)) {
            Area *listed = areaOfWord(area->start + j);
            if (listed) listed->isAllWritten = true;
        }
    }
}

void ambiCheckRunning(ambiPlace place, ambiWork work) {
    Task *task = ambiTaskAt(place.ticket);
    ambiContext.isInStream = true;
    const bool isChecked = work.run == ambiRunLaunch && ((const ambiGrid *)work.data)->kernel.backend.checked;
    if (work.type == ambiGraphNodeTypeKernel && !isChecked) assumeWritten(work.data, work.bytes);
    /* A host function may tell the host, by means that the checker does not see, that the stream has come so far. */
    if (work.type == ambiGraphNodeTypeHost) ambiCheckHostFollows(place);
    else enter(task, task->firstActor);
}

void ambiCheckFinished(ambiPlace place) {
    ambiForgetReleases(ambiTaskAt(place.ticket));
    enter(NULL, 0);
}

void *ambiCheckBlockStarts(const ambiGrid *grid, uint64_t number) {
    Context *context = &ambiContext;
    Task *task = ambiTaskAt(grid->ticket);
    enter(task, task->firstActor + (uint32_t)(number % task->actors));
    context->isKernel = grid->kernel.backend.checked;
    context->isUnseen = !context->isKernel;
    if (!context->threads) context->threads = calloc(AMBI_MAX_BLOCK_THREADS, sizeof(ThreadState));
    if (!context->threads) abort();
    context->now = context->barrier = context->fenced[SCOPE_BLOCK] = context->fenced[SCOPE_DEVICE] =
        context->gridMeetings = 0;
    context->acquired = context->acquiredByAny = 0;
    context->spinners = context->barrierLine = 0;
    context->waveShift = __builtin_ctz((unsigned)grid->kernel.backend.waveSize);
    context->anyPartMet = false;
    context->arguments = (Range){(uintptr_t)grid->arguments, grid->kernel.backend.argumentBytes};
    context->launch.first = task->firstActor;
    context->launch.count = task->actors;
    memset(context->threadsInUse, 0, sizeof context->threadsInUse);
    memset(context->waves, 0, sizeof context->waves);
    if (!context->dynamicShared)
        context->dynamicShared = ambiAreaNear(ambiCheckedShared("the dynamic array", AMBI_CPU_MAX_SHARED_BYTES));
    context->dynamicShared->bytes = grid->sharedBytes;
    return context->dynamicShared->start;
}

void ambiCheckBlockEnds(void) {
    ambiSettleBlock();
    ambiSettleRead();
    ambiNoteProgress();
    ambiContext.isKernel = ambiContext.isUnseen = false;
}

void ambiCheckWorkerEnds(void) {
    ambiReleaseSharedAreas();
    free(ambiContext.threads);
    ambiContext = (Context){0};
}
