/* Launches. One is checked as HIP checks it, and then becomes a piece of work in a stream of the CPU back end. */
#include <limits.h>
#include <string.h>

#include <ambi/cores.h>

#include "device.h"
#include "machine/dispatch.h"
#include "machine/start.h"
#include "modules.h"
#include "settings.h"

enum { MAX_SCRATCH_BYTES = 256 << 10, INLINE_ARGUMENT_BYTES = 3 << 10 };

typedef struct {
    dim3 grid, block;
    size_t sharedBytes;
    ambiStream_t stream; /* the CPU back end's */
    bool cooperative;
} Shape;

/* A graph may copy this and run it at any later time, so it owns nothing. */
typedef struct {
    Launch launch;
    size_t argumentBytes;
    const char *kept; /* arguments that are too large to follow, or NULL */
    char arguments[INLINE_ARGUMENT_BYTES];
} Work;

static void runWork(const void *data, size_t item, void *scratch) {
    (void)item, (void)scratch;
    const Work *work = data;
    runLaunch(&work->launch, work->kept ? work->kept : work->arguments, work->argumentBytes);
}

/* One lasting copy of each different set. */
static const char *keepArguments(const char *arguments, size_t bytes) {
    static GMutex lock;
    static GHashTable *kept;
    g_autoptr(GBytes) copy = g_bytes_new(arguments, bytes);
    g_mutex_lock(&lock);
    if (!kept) kept = g_hash_table_new(g_bytes_hash, g_bytes_equal);
    if (!g_hash_table_contains(kept, copy)) g_hash_table_add(kept, g_bytes_ref(copy));
    const char *data = g_bytes_get_data(g_hash_table_lookup(kept, copy), NULL);
    g_mutex_unlock(&lock);
    return data;
}

/* `extra` is a list of keys and values, which gives the arguments already laid out. */
static ambiError_t copyLaidOut(char *segment, size_t *bytes, const Kernel *kernel, void **extra) {
    enum { BUFFER_POINTER = 1, BUFFER_SIZE = 2 };
    if ((uintptr_t)extra[0] != BUFFER_POINTER || (uintptr_t)extra[2] != BUFFER_SIZE || !extra[1] || !extra[3])
        return ambiErrorInvalidValue;
    *bytes = MIN(*(const size_t *)extra[3], kernel->kernargBytes);
    memcpy(segment, extra[1], *bytes);
    return ambiSuccess;
}

static ambiError_t layOut(char *segment, size_t *bytes, const Kernel *kernel, void **arguments) {
    for (unsigned i = 0; i < kernel->arguments->len; i++) {
        const Argument *argument = &g_array_index(kernel->arguments, Argument, i);
        if (isHidden(argument)) continue;
        if (!arguments) return ambiErrorInvalidValue;
        if (argument->bytes > 0) memcpy(segment + argument->offset, arguments[i], argument->bytes);
        *bytes = MAX(*bytes, argument->offset + argument->bytes);
    }
    return ambiSuccess;
}

static size_t scratchBytesOf(const Kernel *kernel) {
    enum { ALIGNMENT = 16 };
    const size_t bytes = kernel->descriptor.scratchBytes + (hasDynamicStack(kernel) ? stackLimit() : 0);
    return (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

static ambiError_t checkShape(const Kernel *kernel, Shape shape) {
    const Target *target = settings()->target;
    const dim3 grid = shape.grid, block = shape.block;
    const double threads = (double)block.x * block.y * block.z, blocks = (double)grid.x * grid.y * grid.z;
    if (threads == 0 || blocks == 0 || threads > MAX_BLOCK_THREADS) return ambiErrorInvalidConfiguration;
    if ((uint64_t)grid.x * block.x > UINT_MAX || grid.y > MAX_GRID_HEIGHT || grid.z > MAX_GRID_HEIGHT)
        return ambiErrorInvalidConfiguration;
    if (threads > kernel->maxThreads) return ambiErrorLaunchFailure;
    if ((double)shape.sharedBytes + kernel->descriptor.ldsBytes > target->ldsBytes) return ambiErrorInvalidValue;
    if (scratchBytesOf(kernel) > MAX_SCRATCH_BYTES) return ambiErrorLaunchOutOfResources;
    const int resident = target->units * workgroupsPerUnit(target, kernel, (int)threads,
                                                           shape.sharedBytes + kernel->descriptor.ldsBytes);
    return shape.cooperative && blocks > resident ? ambiErrorCooperativeLaunchTooLarge : ambiSuccess;
}

static ambiError_t launch(const void *handle, Shape shape, void **arguments, void **extra) {
    Code code;
    AMBI_TRY(findCode(handle, &code));
    AMBI_TRY(checkShape(code.kernel, shape));
    char segment[MAX_KERNARG_BYTES];
    memset(segment, 0, code.kernel->kernargBytes);
    size_t bytes = 0;
    AMBI_TRY(extra ? copyLaidOut(segment, &bytes, code.kernel, extra)
                   : layOut(segment, &bytes, code.kernel, arguments));

    Work work;
    work.launch = (Launch){code.kernel,
                           code.program,
                           {shape.grid.x, shape.grid.y, shape.grid.z},
                           {shape.block.x, shape.block.y, shape.block.z},
                           (uint32_t)shape.sharedBytes + code.kernel->descriptor.ldsBytes,
                           (uint32_t)scratchBytesOf(code.kernel),
                           shape.cooperative};
    work.argumentBytes = bytes;
    work.kept = bytes > sizeof work.arguments ? keepArguments(segment, bytes) : NULL;
    if (!work.kept) memcpy(work.arguments, segment, bytes);
    const ambiCoreWork task = {.name = "a kernel",
                               .run = runWork,
                               .arguments = &work,
                               .argumentBytes = offsetof(Work, arguments) + (work.kept ? 0 : bytes),
                               .items = 1};
    return ambiRunOnCores(&task, shape.stream);
}

/* The CPU back end records a graph's kernel node by calling ambiLaunchKernel, which the linker sends here. */
ambiError_t __wrap_ambiLaunchKernel(const void *handle, dim3 grid, dim3 block, void **arguments, size_t sharedBytes,
                                    ambiStream_t stream) {
    return launch(handle, (Shape){grid, block, sharedBytes, stream, false}, arguments, NULL);
}

static ambiError_t launchBetween(const void *handle, Shape shape, void **arguments, ambiEvent_t start,
                                 ambiEvent_t stop) {
    if (start) AMBI_TRY(ambiEventRecord(start, shape.stream));
    AMBI_TRY(launch(handle, shape, arguments, NULL));
    return stop ? ambiEventRecord(stop, shape.stream) : ambiSuccess;
}

HIP_CALL(hipLaunchKernel,
         (const void *handle, dim3 grid, dim3 block, void **arguments, size_t sharedBytes, ambiStream_t stream),
         launch(handle, (Shape){grid, block, sharedBytes, ownStream(stream), false}, arguments, NULL))
HIP_CALL(hipLaunchCooperativeKernel,
         (const void *handle, dim3 grid, dim3 block, void **arguments, unsigned sharedBytes, ambiStream_t stream),
         launch(handle, (Shape){grid, block, sharedBytes, ownStream(stream), true}, arguments, NULL))
HIP_CALL(hipExtLaunchKernel,
         (const void *handle, dim3 grid, dim3 block, void **arguments, size_t sharedBytes, ambiStream_t stream,
          ambiEvent_t start, ambiEvent_t stop),
         launchBetween(handle, (Shape){grid, block, sharedBytes, ownStream(stream), false}, arguments, start, stop))
HIP_CALL(hipModuleLaunchKernel,
         (const void *handle, unsigned gridX, unsigned gridY, unsigned gridZ, unsigned x, unsigned y, unsigned z,
          unsigned sharedBytes, ambiStream_t stream, void **arguments, void **extra),
         launch(handle, (Shape){{gridX, gridY, gridZ}, {x, y, z}, sharedBytes, ownStream(stream), false}, arguments,
                extra))
HIP_CALL(hipModuleLaunchCooperativeKernel,
         (const void *handle, unsigned gridX, unsigned gridY, unsigned gridZ, unsigned x, unsigned y, unsigned z,
          unsigned sharedBytes, ambiStream_t stream, void **arguments),
         launch(handle, (Shape){{gridX, gridY, gridZ}, {x, y, z}, sharedBytes, ownStream(stream), true}, arguments,
                NULL))

/* <<<>>> pushes its shape, evaluates the arguments, which may launch too, and calls a stub that pops the shape. */
static _Thread_local GSList *pushed;

ambiError_t __hipPushCallConfiguration(dim3 grid, dim3 block, size_t sharedBytes, ambiStream_t stream) {
    const Shape shape = {grid, block, sharedBytes, stream, false};
    pushed = g_slist_prepend(pushed, g_memdup2(&shape, sizeof shape));
    return ambiSuccess;
}

ambiError_t __hipPopCallConfiguration(dim3 *grid, dim3 *block, size_t *sharedBytes, ambiStream_t *stream) {
    const Shape shape = pushed ? *(Shape *)pushed->data : (Shape){0}; /* with none, the launch fails as empty */
    if (pushed) g_free(pushed->data);
    pushed = g_slist_delete_link(pushed, pushed);
    *grid = shape.grid;
    *block = shape.block;
    *sharedBytes = shape.sharedBytes;
    *stream = shape.stream;
    return ambiSuccess;
}
