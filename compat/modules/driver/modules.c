/* The part of modules that is the same on every back end: telling what an image is, and reading a launch's lists. */
#include <errno.h>
#include <string.h>
#include <time.h>

#include "files.h"
#include "loader.h"

/* A program prints at most the status, which cannot give this reason. */
static ambiError_t refuseForeign(const char *call, ambiImageKind kind) {
    static const char *const names[] = {[IMAGE_PTX] = "ready-made PTX",
                                        [IMAGE_NVIDIA] = "a binary for NVIDIA's cards",
                                        [IMAGE_AMD] = "a binary for AMD's cards",
                                        [IMAGE_CPU] = "a binary for a CPU"};
    const ambiError_t status =
        ambiFail(kind == IMAGE_PTX ? ambiErrorInvalidPtx : ambiErrorNoKernelImageForDevice,
                 "%s: the module is %s, which the %s back end cannot run. Compile its source with this ambicc", call,
                 names[kind], ambiLoader.backend);
    (void)fprintf(stderr, "ambi: %s.\n", ambiGetErrorDetail());
    return status;
}

static ambiError_t loadBinary(const char *call, ambiModule_t *module, ambiImageView image, const char *path) {
    const ambiImageKind kind = ambiKindOfImage(image);
    if (kind == IMAGE_UNKNOWN || kind == IMAGE_TEXT)
        return ambiFail(ambiErrorInvalidKernelImage, "%s: the image is no module", call);
    if ((kind == IMAGE_PTX ? IMAGE_NVIDIA : kind) != ambiLoader.kind) return refuseForeign(call, kind);
    return ambiLoadImage(call, module, image, path);
}

static ambiError_t load(const char *call, ambiModule_t *module, ambiImageView image, const char *path) {
    if (!module || !image.start) return ambiFail(ambiErrorInvalidValue, "%s: the module or its image is NULL", call);
    if (ambiKindOfImage(image) != IMAGE_TEXT) return loadBinary(call, module, image, path);
    ambiImageView decoded;
    AMBI_TRY(ambiDecodeImage(call, image, &decoded));
    const ambiError_t status = loadBinary(call, module, decoded, NULL);
    free((char *)decoded.start);
    return status;
}

ambiError_t ambiModuleLoad(ambiModule_t *module, const char *path) {
    if (!path) return ambiFail(ambiErrorInvalidValue, "%s: path is NULL", __func__);
    size_t bytes = 0;
    char *contents = ambiReadWholeFile(path, &bytes);
    if (!contents) return ambiFail(ambiErrorFileNotFound, "%s: %s: %s", __func__, path, strerror(errno));
    const ambiError_t status = load(__func__, module, (ambiImageView){contents, bytes}, path);
    free(contents);
    return status;
}

ambiError_t ambiModuleLoadData(ambiModule_t *module, const void *image) {
    return load(__func__, module, (ambiImageView){image, SIZE_MAX}, NULL);
}

/* The place of an option's value, or NULL. */
static void **valueOf(ambiJitOption option, unsigned count, const ambiJitOption *options, void **values) {
    for (unsigned i = 0; i < count; i++)
        if (options[i] == option) return &values[i];
    return NULL;
}

/* A log's size is a number in a pointer's place. It gives the room, and takes the length. */
static void fillLog(void *const *buffer, void **size, const char *text) {
    if (!buffer || !*buffer || !size || (unsigned)(uintptr_t)*size == 0) return;
    (void)snprintf(*buffer, (unsigned)(uintptr_t)*size, "%s", text);
    const uintptr_t length = strlen(*buffer);
    memcpy((void *)size, &length, sizeof length);
}

static double millisecondsNow(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

ambiError_t ambiModuleLoadDataEx(ambiModule_t *module, const void *image, unsigned count, const ambiJitOption *options,
                                 void **values) {
    if (!ambiHasLists(count, options, values)) return ambiFail(ambiErrorInvalidValue, "%s: a list is NULL", __func__);
    for (unsigned i = 0; i < count; i++)
        if (options[i] > ambiJitCacheMode)
            return ambiFail(ambiErrorNotSupported, "%s: option %d is left out", __func__, (int)options[i]);
    const double start = millisecondsNow();
    const ambiError_t status = ambiModuleLoadData(module, image);
    const float elapsed = (float)(millisecondsNow() - start);
#define VALUE(option) valueOf(option, count, options, values)
    void **wallTime = VALUE(ambiJitWallTime);
    if (wallTime) memcpy((void *)wallTime, &elapsed, sizeof elapsed);
    fillLog(VALUE(ambiJitInfoLog), VALUE(ambiJitInfoLogBytes), "");
    fillLog(VALUE(ambiJitErrorLog), VALUE(ambiJitErrorLogBytes), status == ambiSuccess ? "" : ambiGetErrorDetail());
#undef VALUE
    return status;
}

ambiError_t ambiLaunchFunction(ambiFunction_t function, const ambiFunctionLaunch *launch, void **arguments,
                               void **extra) {
    if (!function) return ambiFail(ambiErrorInvalidResourceHandle, "%s: function is NULL", __func__);
    ambiFunctionArguments given = {arguments, NULL, 0};
    for (; extra && extra[0] && extra[0] != AMBI_LAUNCH_HIP_END; extra += 2) {
        if (extra[0] == AMBI_LAUNCH_BUFFER_POINTER) given.buffer = extra[1];
        else if (extra[0] == AMBI_LAUNCH_BUFFER_SIZE && extra[1]) given.bufferBytes = *(const size_t *)extra[1];
        else return ambiFail(ambiErrorInvalidValue, "%s: %p means nothing in the extra list", __func__, extra[0]);
    }
    if (given.addresses && given.buffer)
        return ambiFail(ambiErrorInvalidValue, "%s: the arguments are given twice, by address and in a buffer",
                        __func__);
    return ambiStartFunction(function, launch, given);
}
