/* Contexts, and each thread's stack of them, over the runtime's choice of a device. */
#include <pthread.h>
#include <stdbool.h>

#include <ambi/dialect/driver.h>

enum { MAX_STACKED = 64 };

struct ambiContext {
    struct ambiContext *next;
    int device;
    unsigned flags;
    bool isPrimary, isDestroyed; /* a destroyed one stays listed, since another thread's stack may hold it */
    int holds;                   /* on a primary one */
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct ambiContext *contexts;

static _Thread_local ambiContext_t stack[MAX_STACKED];
static _Thread_local int stacked;
static _Thread_local bool hasChosen; /* so that an empty stack means no context */

static ambiError_t checkDevice(int device) {
    int same = 0;
    return ambiDeviceGet(&same, device);
}

/* A primary context is made once for each device, and the record of a destroyed one serves again. */
static ambiError_t obtain(const char *call, ambiContext_t *result, struct ambiContext wanted) {
    if (!result) return ambiFail(ambiErrorInvalidValue, "%s: context is NULL", call);
    AMBI_TRY(checkDevice(wanted.device));
    pthread_mutex_lock(&lock);
    ambiContext_t found = contexts;
    while (found && !(found->device == wanted.device && (wanted.isPrimary ? found->isPrimary : found->isDestroyed)))
        found = found->next;
    if (found && !wanted.isPrimary) {
        found->flags = wanted.flags;
        found->isDestroyed = false;
    } else if (!found && (found = malloc(sizeof *found))) {
        wanted.next = contexts;
        *found = wanted;
        contexts = found;
    }
    pthread_mutex_unlock(&lock);
    *result = found;
    return found ? ambiSuccess : ambiRecordFailure(ambiErrorMemoryAllocation, call);
}

/* Copies a live context's record. */
static ambiError_t inspect(const char *call, ambiContext_t context, struct ambiContext *copy) {
    pthread_mutex_lock(&lock);
    ambiContext_t found = contexts;
    while (found && found != context) found = found->next;
    *copy = found ? *found : (struct ambiContext){.isDestroyed = true};
    pthread_mutex_unlock(&lock);
    return copy->isDestroyed ? ambiFail(ambiErrorDeviceUninitialized, "%s: there is no such context", call)
                             : ambiSuccess;
}

ambiError_t ambiPrimaryContextOf(ambiContext_t *context, int device) {
    return obtain(__func__, context, (struct ambiContext){.device = device, .isPrimary = true});
}

ambiError_t ambiDeviceOfContext(int *device, ambiContext_t context) {
    struct ambiContext copy;
    AMBI_TRY(inspect(__func__, context, &copy));
    if (!device) return ambiFail(ambiErrorInvalidValue, "%s: device is NULL", __func__);
    *device = copy.device;
    return ambiSuccess;
}

/* The runtime's own choice of another device replaces the top of the stack. */
ambiError_t ambiCtxGetCurrent(ambiContext_t *context) {
    if (!context) return ambiFail(ambiErrorInvalidValue, "%s: context is NULL", __func__);
    int device = 0;
    AMBI_TRY(ambiGetDevice(&device));
    if (stacked == 0 && !hasChosen) return ambiPrimaryContextOf(context, device);
    if (stacked > 0 && stack[stacked - 1]->device != device)
        AMBI_TRY(ambiPrimaryContextOf(&stack[stacked - 1], device));
    *context = stacked > 0 ? stack[stacked - 1] : NULL;
    return ambiSuccess;
}

static ambiError_t push(const char *call, ambiContext_t context) {
    struct ambiContext copy;
    ambiContext_t current = NULL;
    AMBI_TRY(inspect(call, context, &copy));
    AMBI_TRY(ambiCtxGetCurrent(&current));
    if (stacked == MAX_STACKED)
        return ambiFail(ambiErrorMemoryAllocation, "%s: a thread may stack at most %d contexts", call, MAX_STACKED);
    AMBI_TRY(ambiSetDevice(copy.device));
    if (stacked == 0 && current) stack[stacked++] = current; /* so that a pop returns to the runtime's device */
    stack[stacked++] = context;
    hasChosen = true;
    return ambiSuccess;
}

ambiError_t ambiCtxPushCurrent(ambiContext_t context) { return push(__func__, context); }

ambiError_t ambiCtxPopCurrent(ambiContext_t *context) {
    ambiContext_t current = NULL;
    AMBI_TRY(ambiCtxGetCurrent(&current));
    if (!current) return ambiFail(ambiErrorDeviceUninitialized, "%s: this thread has no context", __func__);
    if (context) *context = current;
    stacked -= stacked > 0;
    hasChosen = true;
    return stacked > 0 ? ambiSetDevice(stack[stacked - 1]->device) : ambiSuccess;
}

ambiError_t ambiCtxSetCurrent(ambiContext_t context) {
    if (!context) return stacked > 0 || !hasChosen ? ambiCtxPopCurrent(NULL) : ambiSuccess;
    struct ambiContext copy;
    AMBI_TRY(inspect(__func__, context, &copy));
    AMBI_TRY(ambiSetDevice(copy.device));
    stacked += stacked == 0;
    stack[stacked - 1] = context;
    hasChosen = true;
    return ambiSuccess;
}

/* They choose how the host waits, which changes no result. */
static ambiError_t checkFlags(const char *call, unsigned flags) {
    const unsigned known = ambiDeviceScheduleSpin | ambiDeviceScheduleYield | ambiDeviceScheduleBlockingSync |
                           ambiDeviceMapHost | ambiDeviceLmemResizeToMax;
    return flags & ~known ? ambiFail(ambiErrorInvalidValue, "%s: unknown flags %#x", call, flags) : ambiSuccess;
}

static void markDestroyed(ambiContext_t context) {
    pthread_mutex_lock(&lock);
    context->isDestroyed = true;
    pthread_mutex_unlock(&lock);
}

ambiError_t ambiCtxCreate(ambiContext_t *context, unsigned flags, int device) {
    AMBI_TRY(checkFlags(__func__, flags));
    AMBI_TRY(obtain(__func__, context, (struct ambiContext){.device = device, .flags = flags}));
    const ambiError_t status = push(__func__, *context);
    if (status != ambiSuccess) markDestroyed(*context);
    return status;
}

ambiError_t ambiCtxDestroy(ambiContext_t context) {
    struct ambiContext copy;
    ambiContext_t current = NULL;
    AMBI_TRY(inspect(__func__, context, &copy));
    if (copy.isPrimary) return ambiFail(ambiErrorDeviceUninitialized, "%s: a primary context is released", __func__);
    AMBI_TRY(ambiCtxGetCurrent(&current));
    markDestroyed(context);
    return current == context ? ambiCtxPopCurrent(NULL) : ambiSuccess;
}

ambiError_t ambiCtxGetDevice(int *device) {
    ambiContext_t current = NULL;
    AMBI_TRY(ambiCtxGetCurrent(&current));
    return ambiDeviceOfContext(device, current);
}

ambiError_t ambiCtxGetFlags(unsigned *flags) {
    ambiContext_t current = NULL;
    struct ambiContext copy;
    if (!flags) return ambiFail(ambiErrorInvalidValue, "%s: flags is NULL", __func__);
    AMBI_TRY(ambiCtxGetCurrent(&current));
    AMBI_TRY(inspect(__func__, current, &copy));
    *flags = copy.flags;
    return ambiSuccess;
}

ambiError_t ambiCtxEnablePeerAccess(ambiContext_t peer, unsigned flags) {
    int device = 0;
    AMBI_TRY(ambiDeviceOfContext(&device, peer));
    return ambiDeviceEnablePeerAccess(device, flags);
}

ambiError_t ambiCtxDisablePeerAccess(ambiContext_t peer) {
    int device = 0;
    AMBI_TRY(ambiDeviceOfContext(&device, peer));
    return ambiDeviceDisablePeerAccess(device);
}

ambiError_t ambiDevicePrimaryCtxRetain(ambiContext_t *context, int device) {
    AMBI_TRY(ambiPrimaryContextOf(context, device));
    pthread_mutex_lock(&lock);
    (*context)->holds++;
    pthread_mutex_unlock(&lock);
    return ambiSuccess;
}

/* The last release resets nothing, since the runtime may be using the device too. */
ambiError_t ambiDevicePrimaryCtxRelease(int device) {
    ambiContext_t primary = NULL;
    AMBI_TRY(ambiPrimaryContextOf(&primary, device));
    pthread_mutex_lock(&lock);
    const bool isHeld = primary->holds > 0;
    primary->holds -= isHeld;
    pthread_mutex_unlock(&lock);
    return isHeld ? ambiSuccess : ambiFail(ambiErrorDeviceUninitialized, "%s: it was not retained", __func__);
}

ambiError_t ambiDevicePrimaryCtxReset(int device) {
    int current = 0;
    AMBI_TRY(checkDevice(device));
    /* The reset would take the memory of the device's other contexts too. */
    pthread_mutex_lock(&lock);
    ambiContext_t other = contexts;
    while (other && (other->device != device || other->isPrimary || other->isDestroyed)) other = other->next;
    pthread_mutex_unlock(&lock);
    if (other) return ambiFail(ambiErrorNotSupported, "%s: destroy the device's other contexts first", __func__);

    AMBI_TRY(ambiGetDevice(&current));
    AMBI_TRY(ambiSetDevice(device));
    const ambiError_t status = ambiDeviceReset();
    AMBI_TRY(ambiSetDevice(current));
    return status;
}

ambiError_t ambiDevicePrimaryCtxSetFlags(int device, unsigned flags) {
    ambiContext_t primary = NULL;
    AMBI_TRY(checkFlags(__func__, flags));
    AMBI_TRY(ambiPrimaryContextOf(&primary, device));
    pthread_mutex_lock(&lock);
    primary->flags = flags;
    pthread_mutex_unlock(&lock);
    return ambiSuccess;
}

ambiError_t ambiDevicePrimaryCtxGetState(int device, unsigned *flags, int *isActive) {
    ambiContext_t primary = NULL;
    struct ambiContext copy;
    if (!flags || !isActive) return ambiFail(ambiErrorInvalidValue, "%s: a result's place is NULL", __func__);
    AMBI_TRY(ambiPrimaryContextOf(&primary, device));
    AMBI_TRY(inspect(__func__, primary, &copy));
    *flags = copy.flags;
    *isActive = copy.holds > 0;
    return ambiSuccess;
}
