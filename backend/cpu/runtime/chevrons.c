/* Launches of the kernels that ambicc has rewritten: by <<<>>>, and by address. */
#include <pthread.h>
#include <search.h>
#include <string.h>

#include <ambi/backend/scheduler.h>

#include "backend.h"

typedef struct {
    const void *entry;
    size_t parameters;
    void (*call)(const void *entry, void **arguments);
} Registered;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *registry;
static _Thread_local ambiCpuLaunch *innermost;

void ambiCpuBeginLaunch(ambiCpuLaunch *launch) {
    launch->outer = innermost;
    innermost = launch;
}

void ambiCpuTakeLaunch(const char *name, ambiBackendKernel kernel, void *body) {
    ambiCpuLaunch *launch = innermost;
    if (!launch || launch->taken) {
        (void)ambiFail(ambiErrorMissingConfiguration, "%s is a kernel, and was called without <<<>>>", name);
        return;
    }
    launch->taken = true;
    kernel.cooperative = launch->cooperative;
    const ambiKernel described = {name, body, AMBI_MAX_BLOCK_THREADS, kernel};
    launch->status =
        ambiLaunchDescribed(&described, launch->grid, launch->block, launch->sharedBytes, launch->stream, &body);
}

void ambiCpuEndLaunch(ambiCpuLaunch *launch) {
    innermost = launch->outer;
    if (!launch->taken)
        launch->status =
            ambiFail(ambiErrorInvalidDeviceFunction, "<<<>>>: the function is no kernel that ambicc compiled");
}

static int compareEntries(const void *a, const void *b) {
    const uintptr_t left = (uintptr_t)((const Registered *)a)->entry, right = (uintptr_t)((const Registered *)b)->entry;
    return (left > right) - (left < right);
}

bool ambiCpuRegisterKernel(const void *entry, size_t parameters, void (*call)(const void *entry, void **arguments)) {
    Registered *added = malloc(sizeof *added);
    if (!added) return false;
    *added = (Registered){entry, parameters, call};
    pthread_mutex_lock(&lock);
    Registered *const *node = tsearch(added, &registry, compareEntries);
    const bool isNew = node && *node == added;
    if (node) **node = *added; /* another library may have been loaded at an unloaded one's address */
    pthread_mutex_unlock(&lock);
    if (!isNew) free(added);
    return node != NULL;
}

static ambiError_t launchByAddress(const char *call, const void *kernel, void **arguments, ambiCpuLaunch launch) {
    Registered found = {.entry = kernel};
    pthread_mutex_lock(&lock);
    Registered *const *node = tfind(&found, &registry, compareEntries);
    if (node) found = **node;
    pthread_mutex_unlock(&lock);
    if (!found.call)
        return ambiFail(
            ambiErrorInvalidDeviceFunction,
            "%s: %p is not known as a kernel; on the CPU, ambicc must compile it, and its name must not be overloaded",
            call, kernel);
    if (found.parameters > 0 && !arguments) return ambiFail(ambiErrorInvalidValue, "%s: arguments is NULL", call);
    ambiCpuBeginLaunch(&launch);
    found.call(kernel, arguments);
    ambiCpuEndLaunch(&launch);
    return launch.status;
}

ambiError_t ambiLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments, size_t sharedBytes,
                             ambiStream_t stream) {
    const ambiCpuLaunch launch = {.grid = grid, .block = block, .sharedBytes = sharedBytes, .stream = stream};
    return launchByAddress(__func__, kernel, arguments, launch);
}

ambiError_t ambiLaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 block, void **arguments, size_t sharedBytes,
                                        ambiStream_t stream) {
    const ambiCpuLaunch launch = {
        .grid = grid, .block = block, .sharedBytes = sharedBytes, .stream = stream, .cooperative = true};
    return launchByAddress(__func__, kernel, arguments, launch);
}

/* gcc and clang both write "kernel = name;" or "kernel = &name,". */
const char *ambiCpuKernelName(const char *signature) {
    const char *start = strstr(signature, "kernel = ");
    if (start) start += strlen("kernel = ") + (start[strlen("kernel = ")] == '&');
    const char *name = start ? strndup(start, strcspn(start, "<;,]")) : NULL;
    return name ? name : "kernel";
}
