/* The table of plans, their settings, and the checks of a transform's arguments. */
#include "plans.h"

#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Plan **plans; /* plan i is at i - 1, and a free place is NULL */
static int places;

/* `removes` frees the plan's place. */
static Plan *lookUp(ambiFftHandle number, bool removes) {
    pthread_mutex_lock(&lock);
    Plan *plan = number >= 1 && number <= places ? plans[number - 1] : NULL;
    if (plan && removes) plans[number - 1] = NULL;
    pthread_mutex_unlock(&lock);
    return plan;
}

/* Returns 0 without memory. */
static ambiFftHandle enter(Plan *plan) {
    pthread_mutex_lock(&lock);
    int place = 0;
    while (place < places && plans[place]) place++;
    Plan **grown = place == places ? realloc(plans, (size_t)(places + 1) * sizeof *plans) : NULL;
    if (grown) {
        plans = grown;
        places++;
    }
    const bool hasPlace = place < places;
    if (hasPlace) plans[place] = plan;
    pthread_mutex_unlock(&lock);
    return hasPlace ? place + 1 : 0;
}

#define FIND_PLAN(found)                                                                                               \
    Plan *found = lookUp(plan, false);                                                                                 \
    if (!found) return AMBI_FFT_INVALID_PLAN

bool ambiIsPlan(ambiFftHandle plan) { return lookUp(plan, false) != NULL; }

ambiFftResult ambiFftCreate(ambiFftHandle *plan) {
    if (!plan) return AMBI_FFT_INVALID_VALUE;
    Plan *created = malloc(sizeof *created);
    if (!created) return AMBI_FFT_ALLOC_FAILED;
    *created = (Plan){.allocatesWorkArea = true};
    *plan = enter(created);
    if (*plan) return AMBI_FFT_SUCCESS;
    free(created);
    return AMBI_FFT_ALLOC_FAILED;
}

ambiFftResult ambiFftDestroy(ambiFftHandle plan) {
    Plan *found = lookUp(plan, true);
    if (!found) return AMBI_FFT_INVALID_PLAN;
    const ambiFftResult result = found->shape.rank ? ambiBackendFftFree(found) : AMBI_FFT_SUCCESS;
    free(found);
    return result;
}

static ambiFftResult checkShape(const Shape *shape) {
    const bool isComplex = shape->type == AMBI_FFT_C2C || shape->type == AMBI_FFT_Z2Z;
    if (!isComplex && !hasRealInput(shape->type) && !hasRealOutput(shape->type)) return AMBI_FFT_INVALID_TYPE;
    if (shape->rank < 1 || shape->rank > MAX_RANK) return AMBI_FFT_INVALID_VALUE;
    if (shape->batch < 1) return AMBI_FFT_INVALID_SIZE;
    long long bytes = 0;
    bool overflows = __builtin_mul_overflow(shape->batch, sizeof(double[2]), &bytes);
    for (int i = 0; i < shape->rank; i++) {
        if (shape->n[i] < 1) return AMBI_FFT_INVALID_SIZE;
        overflows |= __builtin_mul_overflow(bytes, shape->n[i], &bytes);
    }
    if (overflows) return AMBI_FFT_INVALID_SIZE;
    const bool hasStrides = !shape->hasLayouts || (shape->in.stride > 0 && shape->out.stride > 0);
    return hasStrides ? AMBI_FFT_SUCCESS : AMBI_FFT_INVALID_VALUE;
}

static ambiFftResult make(Plan *plan, Shape shape, size_t *bytes) {
    Plan made = *plan;
    made.shape = shape;
    ambiFftResult result = checkShape(&shape);
    if (result == AMBI_FFT_SUCCESS) result = ambiBackendFftMake(&made);
    if (result != AMBI_FFT_SUCCESS) return result;
    *plan = made;
    if (bytes) *bytes = made.workBytes;
    return AMBI_FFT_SUCCESS;
}

ambiFftResult ambiMakePlan(ambiFftHandle plan, Shape shape, size_t *bytes) {
    FIND_PLAN(found);
    return found->shape.rank ? AMBI_FFT_INVALID_PLAN : make(found, shape, bytes);
}

ambiFftResult ambiCreateMadePlan(ambiFftHandle *plan, Shape shape) {
    ambiFftResult result = ambiFftCreate(plan);
    if (result != AMBI_FFT_SUCCESS) return result;
    result = ambiMakePlan(*plan, shape, NULL);
    if (result == AMBI_FFT_SUCCESS) return result;
    ambiFftDestroy(*plan);
    *plan = 0;
    return result;
}

ambiFftResult ambiEstimatePlan(Shape shape, size_t *bytes) {
    if (!bytes) return AMBI_FFT_INVALID_VALUE;
    Plan trial = {.allocatesWorkArea = false};
    const ambiFftResult result = make(&trial, shape, bytes);
    return result == AMBI_FFT_SUCCESS ? ambiBackendFftFree(&trial) : result;
}

ambiFftResult ambiFftGetSize(ambiFftHandle plan, size_t *bytes) {
    FIND_PLAN(found);
    if (!bytes) return AMBI_FFT_INVALID_VALUE;
    *bytes = found->workBytes;
    return AMBI_FFT_SUCCESS;
}

ambiFftResult ambiFftSetAutoAllocation(ambiFftHandle plan, int allocates) {
    FIND_PLAN(found);
    found->allocatesWorkArea = allocates;
    return AMBI_FFT_SUCCESS;
}

ambiFftResult ambiFftSetWorkArea(ambiFftHandle plan, void *area) {
    FIND_PLAN(found);
    found->workArea = area;
    return AMBI_FFT_SUCCESS;
}

ambiFftResult ambiFftSetStream(ambiFftHandle plan, ambiStream_t stream) {
    FIND_PLAN(found);
    found->stream = stream;
    return AMBI_FFT_SUCCESS;
}

static ambiFftResult execute(ambiFftHandle plan, ambiFftType type, void *in, void *out, int direction) {
    FIND_PLAN(found);
    if (!found->shape.rank) return AMBI_FFT_INVALID_PLAN;
    if (found->shape.type != type) return AMBI_FFT_INVALID_TYPE;
    if (hasRealInput(type)) direction = ambiForwardTransform;
    if (hasRealOutput(type)) direction = ambiInverseTransform;
    if (!in || !out || (direction != ambiForwardTransform && direction != ambiInverseTransform))
        return AMBI_FFT_INVALID_VALUE;
    return ambiBackendFftExecute(found, in, out, direction);
}

ambiFftResult ambiFftXtExec(ambiFftHandle plan, void *in, void *out, int direction) {
    FIND_PLAN(found);
    return execute(plan, found->shape.type, in, out, direction);
}

// clang-format off
ambiFftResult ambiFftExecC2C(ambiFftHandle plan, void *in, void *out, int direction) { return execute(plan, AMBI_FFT_C2C, in, out, direction); }
ambiFftResult ambiFftExecZ2Z(ambiFftHandle plan, void *in, void *out, int direction) { return execute(plan, AMBI_FFT_Z2Z, in, out, direction); }
ambiFftResult ambiFftExecR2C(ambiFftHandle plan, float *in, void *out)  { return execute(plan, AMBI_FFT_R2C, in, out, 0); }
ambiFftResult ambiFftExecD2Z(ambiFftHandle plan, double *in, void *out) { return execute(plan, AMBI_FFT_D2Z, in, out, 0); }
ambiFftResult ambiFftExecC2R(ambiFftHandle plan, void *in, float *out)  { return execute(plan, AMBI_FFT_C2R, in, out, 0); }
ambiFftResult ambiFftExecZ2D(ambiFftHandle plan, void *in, double *out) { return execute(plan, AMBI_FFT_Z2D, in, out, 0); }
// clang-format on
