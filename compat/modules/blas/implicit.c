/* The handle behind cublas.h, which has none of its own. Each device has one, from the first call that needs it. */
#include <pthread.h>

#include "context.h"

enum { MOST_DEVICES = 64 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static ambiBlasHandle_t handles[MOST_DEVICES];
static _Thread_local ambiBlasStatus_t lastStatus;

static ambiBlasHandle_t *placeOfHandle(void) {
    int device = 0;
    return ambiGetDevice(&device) == ambiSuccess && device < MOST_DEVICES ? &handles[device] : NULL;
}

ambiBlasHandle_t ambiImplicitBlas(void) {
    ambiBlasHandle_t *place = placeOfHandle();
    if (!place) return NULL;
    pthread_mutex_lock(&lock);
    if (!*place) (void)ambiBlasCreate(place);
    ambiBlasHandle_t handle = *place;
    pthread_mutex_unlock(&lock);
    return handle;
}

ambiBlasStatus_t ambiCloseImplicitBlas(void) {
    ambiBlasHandle_t *place = placeOfHandle();
    if (!place) return AMBI_BLAS_STATUS_NOT_INITIALIZED;
    pthread_mutex_lock(&lock);
    ambiBlasHandle_t handle = *place;
    *place = NULL;
    pthread_mutex_unlock(&lock);
    return ambiBlasDestroy(handle);
}

ambiBlasStatus_t ambiSwapImplicitStatus(ambiBlasStatus_t status) {
    const ambiBlasStatus_t earlier = lastStatus;
    lastStatus = status;
    return earlier;
}
