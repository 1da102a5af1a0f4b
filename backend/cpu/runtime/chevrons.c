/* Launches of the kernels that ambicc has rewritten: by <<<>>>, and by address. */
#include <string.h>

#include "card.h"
#include "graph/capture.h"
#include "kernels.h"

static _Thread_local ambiCpuLaunch *innermost;

void ambiCpuBeginLaunch(ambiCpuLaunch *launch) {
    launch->outer = innermost;
    innermost = launch;
}

void ambiCpuTakeLaunch(const char *name, ambiBackendKernel kernel, const ambiCpuKernelFacts *facts, void *body) {
    ambiCpuLaunch *launch = innermost;
    if (!launch || launch->taken) {
        (void)ambiFail(ambiErrorMissingConfiguration, "%s is a kernel, and was called without <<<>>>", name);
        return;
    }
    launch->taken = true;
    kernel.cooperative = launch->cooperative;
    const ambiKernel described = {name, body, facts->maxThreads, kernel};
    const size_t limit = ambiDynamicSharedLimit(facts, launch->needsOptIn, kernel.waveSize);
    launch->status = ambiCheckStreamsCapture(name, launch->stream);
    if (launch->status != ambiSuccess) return;
    if (launch->sharedBytes > limit)
        launch->status =
            ambiFail(ambiErrorInvalidValue,
                     "launch of %s: it asks for %zu bytes of dynamic shared memory, but may have at most %zu", name,
                     launch->sharedBytes, limit);
    else
        launch->status =
            ambiLaunchDescribed(&described, launch->grid, launch->block, launch->sharedBytes, launch->stream, &body);
    if (launch->status != ambiSuccess) ambiSpoilCaptureOf(launch->stream);
}

void ambiCpuConfirmLaunch(void) {
    if (innermost->taken) return;
    innermost->status =
        ambiFail(ambiErrorInvalidDeviceFunction, "<<<>>>: the function is no kernel that ambicc compiled");
}

void ambiCpuEndLaunch(const ambiCpuLaunch *launch) { innermost = launch->outer; }

static ambiError_t launchByAddress(const char *call, const void *kernel, void **arguments, ambiCpuLaunch launch) {
    const ambiRegisteredKernel found = ambiFindKernel(kernel);
    if (!found.call)
        return ambiFail(ambiErrorInvalidDeviceFunction,
                        "%s: %p is not known as a kernel; on the CPU, ambicc must compile it, and an overloaded one "
                        "must name its parameters",
                        call, kernel);
    if (found.parameters[0].bytes > 0 && !arguments)
        return ambiFail(ambiErrorInvalidValue, "%s: arguments is NULL", call);
    launch.needsOptIn = found.facts->needsOptIn;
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
