/* ambiRunOnCores: a host function over work items, as one task of a stream. */
#include <ambi/cores.h>

#include <string.h>

#include "backend.h"
#include "enqueue.h"
#include "observer.h"
#include "scheduler/fault.h"
#include "scheduler/pool.h"

/* A task's data. The pointers within `work` are the caller's, and are not used. */
typedef struct {
    ambiCoreWork work;
    ambiFootprint footprints[AMBI_MAX_FOOTPRINTS];
    _Alignas(AMBI_TASK_ALIGNMENT) char arguments[];
} CoreTask;

static size_t roundUp(size_t bytes, size_t unit) { return (bytes + unit - 1) / unit * unit; }

/* One core's share. */
static void runItems(ambiItems *items, const void *data) {
    const CoreTask *task = data;
    const size_t scratchBytes = roundUp(task->work.scratchBytes, AMBI_SCRATCH_ALIGNMENT);
    void *scratch = scratchBytes ? aligned_alloc(AMBI_SCRATCH_ALIGNMENT, scratchBytes) : NULL;
    if (scratchBytes && !scratch)
        ambiRaiseFault(ambiErrorLaunchOutOfResources, "%s: no memory for %zu bytes of scratch", task->work.name,
                       scratchBytes);
    for (ambiItemRange range; ambiClaimItems(items, &range);)
        for (uint64_t item = range.first; item < range.end; item++) task->work.run(task->arguments, item, scratch);
    free(scratch);
}

static void tellChecker(const ambiFootprint *footprint) {
    if (!ambiHasFaulted()) AMBI_TELL(ambiRuntimeChecker, uses(footprint));
}

static void runTask(void *data, ambiPlace place) {
    (void)place;
    const CoreTask *task = data;
    for (size_t i = 0; i < task->work.footprintCount; i++) tellChecker(&task->footprints[i]);
    if (&ambiRuntimeChecker && task->work.listFootprints) task->work.listFootprints(task->arguments, tellChecker);
    ambiSpreadItems(task->work.items, ambiCoreCount(), runItems, task);
}

ambiError_t ambiRunOnCores(const ambiCoreWork *work, ambiStream_t stream) {
    enum { MAX_ARGUMENT_BYTES = 4096 };
    AMBI_REQUIRE(work);
    AMBI_REQUIRE(work->name);
    AMBI_REQUIRE(work->run);
    if (work->argumentBytes > 0) AMBI_REQUIRE(work->arguments);
    if (work->footprintCount > 0) AMBI_REQUIRE(work->footprints);
    if (work->argumentBytes > MAX_ARGUMENT_BYTES || work->footprintCount > AMBI_MAX_FOOTPRINTS ||
        work->scratchBytes > PTRDIFF_MAX)
        return ambiFail(ambiErrorInvalidValue,
                        "%s: %s has too many bytes of arguments or scratch, or over %d footprints", __func__,
                        work->name, AMBI_MAX_FOOTPRINTS);
    union {
        CoreTask task;
        char room[sizeof(CoreTask) + MAX_ARGUMENT_BYTES];
    } copy;
    memset(&copy.task, 0, sizeof copy.task);
    copy.task.work = *work;
    for (size_t i = 0; i < work->footprintCount; i++) copy.task.footprints[i] = work->footprints[i];
    if (work->argumentBytes > 0) memcpy(copy.task.arguments, work->arguments, work->argumentBytes);
    const bool hasFootprints = work->footprintCount > 0 || work->listFootprints;
    const ambiWork task = {.type = ambiGraphNodeTypeKernel,
                           .run = runTask,
                           .data = &copy,
                           .bytes = sizeof(CoreTask) + work->argumentBytes,
                           .dataKind = hasFootprints ? ambiDataFootprints : ambiDataOpaque};
    return ambiEnqueue(work->name, stream, task, NULL);
}

void ambiFailOnCores(ambiError_t status, const char *cause) { ambiRaiseFault(status, "%s", cause); }
