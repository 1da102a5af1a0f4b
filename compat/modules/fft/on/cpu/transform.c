/* A transform on the CPU. Each item gathers some members of the batch into a packed complex array in FP64, transforms
 * that along each dimension, and scatters it. The task holds all that it needs, so it outlives its plan. */
#include <stdlib.h>

#include "elements.h"
#include "footprints.h"
#include "lines.h"
#include "plans.h"

/* An item has about this many values, so that the twiddle factors cost little beside it. */
enum { ITEM_VALUES = 1 << 16 };

/* The input or the output. A lower rank has leading dimensions of length 1. */
typedef struct {
    char *start;
    ambiLibraryType type;
    long long rowLength;                 /* of the last dimension, as it is stored */
    long long pitch[MAX_RANK], distance; /* in elements */
} Side;

typedef struct {
    long long n[MAX_RANK], batch, membersInItem;
    Side in, out;
    bool isInverse;
} Task;

static Side sideOf(const Shape *shape, const Layout *layout, void *start, bool isReal, bool isInPlace) {
    const bool isHalved = hasRealInput(shape->type) || hasRealOutput(shape->type);
    const int last = shape->rank - 1;
    const long long half = shape->n[last] / 2 + 1;
    Side side = {.start = start, .rowLength = isHalved && !isReal ? half : shape->n[last]};
    if (isDouble(shape->type)) side.type = isReal ? AMBI_R_64F : AMBI_C_64F;
    else side.type = isReal ? AMBI_R_32F : AMBI_C_32F;

    const long long packedRow = isReal && isInPlace ? 2 * half : side.rowLength;
    long long pitch = shape->hasLayouts ? layout->stride : 1;
    for (int i = last; i >= 0; i--) {
        side.pitch[MAX_RANK - shape->rank + i] = pitch;
        if (!shape->hasLayouts) pitch *= i == last ? packedRow : shape->n[i];
        else if (i > 0) pitch *= layout->embed[i];
    }
    side.distance = shape->hasLayouts ? layout->distance : pitch;
    return side;
}

static long long rowsInMember(const Task *task) { return task->n[0] * task->n[1]; }

/* Rows are numbered through the whole batch. */
static char *rowOf(const Task *task, const Side *side, long long row) {
    const long long member = row / rowsInMember(task), x = row / task->n[1] % task->n[0], y = row % task->n[1];
    const long long offset = member * side->distance + x * side->pitch[0] + y * side->pitch[1];
    return side->start + offset * (long long)bytesOf(side->type);
}

/* Half a spectrum stands for its conjugate too. Counting those values twice gives the real part that the whole would.
 */
static void gatherRow(const Task *task, const char *row, double *values) {
    const Side *in = &task->in;
    const size_t components = componentsOf(in->type), step = (size_t)in->pitch[2] * components;
    const bool isHalfSpectrum = !isComplex(task->out.type);
    for (long long z = 0; z < in->rowLength; z++) {
        const double weight = isHalfSpectrum && z > 0 && 2 * z < task->n[2] ? 2 : 1;
        for (size_t part = 0; part < components; part++)
            values[2 * z + part] = weight * ambiLoadComponent(row, z * step + part, in->type);
    }
}

static void scatterRow(const Side *out, char *row, const double *values) {
    const size_t components = componentsOf(out->type), step = (size_t)out->pitch[2] * components;
    for (long long z = 0; z < out->rowLength; z++)
        for (size_t part = 0; part < components; part++)
            ambiStoreComponent(row, z * step + part, out->type, values[2 * z + part]);
}

static bool transformPacked(const Task *task, double *values, size_t count) {
    size_t inner = 1;
    for (int i = MAX_RANK - 1; i >= 0; i--) {
        const size_t length = (size_t)task->n[i];
        if (!ambiTransformLines(values, count / length / inner, length, inner, task->isInverse)) return false;
        inner *= length;
    }
    return true;
}

static void runItem(const void *arguments, size_t item, void *scratch) {
    (void)scratch;
    const Task *task = arguments;
    const long long first = (long long)item * task->membersInItem, left = task->batch - first;
    const long long firstRow = first * rowsInMember(task);
    const long long rows = (left < task->membersInItem ? left : task->membersInItem) * rowsInMember(task);
    const size_t count = (size_t)(rows * task->n[2]);
    double *values = calloc(count, sizeof(double[2]));
    for (long long i = 0; values && i < rows; i++)
        gatherRow(task, rowOf(task, &task->in, firstRow + i), values + 2 * i * task->n[2]);
    if (values && transformPacked(task, values, count))
        for (long long i = 0; i < rows; i++)
            scatterRow(&task->out, rowOf(task, &task->out, firstRow + i), values + 2 * i * task->n[2]);
    else ambiFailOnCores(ambiErrorMemoryAllocation, "FFT: no memory for the transform");
    free(values);
}

static void visitSide(ambiFootprintVisitor *visit, ambiFootprintUse use, const Task *task, const Side *side) {
    for (long long row = 0; row < task->batch * rowsInMember(task); row++)
        visitBlock(visit, use,
                   (Block){rowOf(task, side, row), 1, side->rowLength, side->pitch[2], bytesOf(side->type)});
}

/* On a GPU, a transform to real values may overwrite its input. */
static void listFootprints(const void *arguments, ambiFootprintVisitor *visit) {
    const Task *task = arguments;
    visitSide(visit, isComplex(task->out.type) ? ambiFootprintRead : ambiFootprintUpdated, task, &task->in);
    visitSide(visit, ambiFootprintWritten, task, &task->out);
}

ambiFftResult ambiBackendFftExecute(const Plan *plan, void *in, void *out, int direction) {
    const Shape *shape = &plan->shape;
    Task task = {.n = {1, 1, 1},
                 .batch = shape->batch,
                 .in = sideOf(shape, &shape->in, in, hasRealInput(shape->type), in == out),
                 .out = sideOf(shape, &shape->out, out, hasRealOutput(shape->type), in == out),
                 .isInverse = direction == ambiInverseTransform};
    for (int i = 0; i < shape->rank; i++) task.n[MAX_RANK - shape->rank + i] = shape->n[i];
    /* In place with layouts of its own, one member's output may lie on another's input. */
    const bool mayOverlap = in == out && shape->hasLayouts;
    task.membersInItem = mayOverlap ? task.batch : ITEM_VALUES / (rowsInMember(&task) * task.n[2]) + 1;
    const ambiCoreWork work = {.name = "FFT",
                               .run = runItem,
                               .arguments = &task,
                               .argumentBytes = sizeof task,
                               .items = (size_t)((task.batch - 1) / task.membersInItem + 1),
                               .listFootprints = listFootprints};
    return ambiRunOnCores(&work, plan->stream) == ambiSuccess ? AMBI_FFT_SUCCESS : AMBI_FFT_EXEC_FAILED;
}

/* A plan needs no work area, and keeps nothing. */
ambiFftResult ambiBackendFftMake(Plan *plan) {
    plan->workBytes = 0;
    return AMBI_FFT_SUCCESS;
}

ambiFftResult ambiBackendFftFree(Plan *plan) {
    (void)plan;
    return AMBI_FFT_SUCCESS;
}
