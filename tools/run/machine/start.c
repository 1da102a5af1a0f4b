#include "start.h"

#include "allocations.h"
#include "hostcall.h"
#include "settings.h"

/* HSA's hsa_kernel_dispatch_packet_t. */
typedef struct {
    uint16_t header, dimensions, block[3], reserved0;
    uint32_t threads[3], scratchBytes, ldsBytes;
    uint64_t kernel, kernarg, reserved1, completionSignal;
} Packet;

/* Of AMD's amd_queue_t, kernels read only these. */
typedef struct {
    char before[64];
    uint32_t sharedAperture, privateAperture;
    char after[184];
} Queue;

/* What the device library's grid barrier uses, where there is no ds_gws_barrier. */
typedef struct {
    uint64_t devicesBarrier;
    uint32_t gridNumber, grids;
    uint64_t threadsBefore, threads;
    uint32_t barrier[2], workgroups;
} GridInfo;

typedef struct {
    Packet packet;
    Queue queue;
    GridInfo grid;
    _Alignas(256) char kernarg[];
} LaunchMemory;

/* A compiler may load a little past the last argument. */
enum { KERNARG_SLACK_BYTES = 64 };

static bool isAxisOf(const char *kind, const char *prefix, int *axis) {
    if (!g_str_has_prefix(kind, prefix)) return false;
    *axis = kind[strlen(prefix)] == 'x' ? 0 : kind[strlen(prefix)] == 'y' ? 1 : 2;
    return true;
}

/* Any other, such as a remainder or a global offset, is zero. */
static uint64_t hiddenValue(const Dispatch *dispatch, const char *kind, const GridInfo *grid) {
    int axis = 0;
    if (isAxisOf(kind, "hidden_block_count_", &axis)) return dispatch->grid[axis];
    if (isAxisOf(kind, "hidden_group_size_", &axis)) return dispatch->block[axis];
    if (strcmp(kind, "hidden_grid_dims") == 0) return 3;
    if (strcmp(kind, "hidden_hostcall_buffer") == 0) return (uintptr_t)hostcallBuffer();
    if (strcmp(kind, "hidden_heap_v1") == 0) return (uintptr_t)deviceHeap();
    if (strcmp(kind, "hidden_multigrid_sync_arg") == 0) return (uintptr_t)grid;
    if (strcmp(kind, "hidden_dynamic_lds_size") == 0) return dispatch->ldsBytes - dispatch->kernel->descriptor.ldsBytes;
    if (strcmp(kind, "hidden_shared_base") == 0) return SHARED_APERTURE;
    if (strcmp(kind, "hidden_private_base") == 0) return PRIVATE_APERTURE;
    if (strcmp(kind, "hidden_queue_ptr") == 0) return (uintptr_t)dispatch->queue;
    if (strcmp(kind, "hidden_printf_buffer") == 0)
        stopProgram(EXIT_REFUSED, "%s was compiled with -mprintf-kind=buffered, which is not supported",
                    dispatch->kernel->name);
    return 0;
}

void prepareArguments(Dispatch *dispatch, const void *arguments, size_t bytes, bool cooperative) {
    enum { KERNEL_DISPATCH = 2 };
    const Kernel *kernel = dispatch->kernel;
    LaunchMemory *memory =
        allocateForKernels(sizeof *memory + kernel->kernargBytes + KERNARG_SLACK_BYTES, _Alignof(LaunchMemory));
    if (!memory) stopProgram(EXIT_REFUSED, "there is no memory for the arguments of %s", kernel->name);
    dispatch->kernarg = memcpy(memory->kernarg, arguments, bytes);
    dispatch->packet = &memory->packet;
    dispatch->queue = &memory->queue;

    memory->packet = (Packet){.header = KERNEL_DISPATCH,
                              .dimensions = 3,
                              .scratchBytes = dispatch->scratchBytes,
                              .ldsBytes = dispatch->ldsBytes,
                              .kernarg = (uintptr_t)memory->kernarg};
    memory->queue.sharedAperture = SHARED_APERTURE;
    memory->queue.privateAperture = PRIVATE_APERTURE;
    memory->grid = (GridInfo){.threads = 1, .workgroups = (uint32_t)dispatch->workgroups};
    for (int axis = 0; axis < 3; axis++) {
        memory->packet.block[axis] = (uint16_t)dispatch->block[axis];
        memory->packet.threads[axis] = dispatch->grid[axis] * dispatch->block[axis];
        memory->grid.threads *= memory->packet.threads[axis];
    }
    for (unsigned i = 0; i < kernel->arguments->len; i++) {
        const Argument *argument = &g_array_index(kernel->arguments, Argument, i);
        if (!isHidden(argument)) continue;
        const uint64_t value = hiddenValue(dispatch, argument->kind, cooperative ? &memory->grid : NULL);
        memcpy(memory->kernarg + argument->offset, &value, LEAST(argument->bytes, sizeof value));
    }
}

void releaseArguments(Dispatch *dispatch) { releaseForKernels(dispatch->packet); }

/* Bits of the descriptor's `properties`, in the order of the registers that they ask for. */
enum {
    WANTS_SCRATCH_BUFFER,
    WANTS_PACKET,
    WANTS_QUEUE,
    WANTS_KERNARG,
    WANTS_DISPATCH_ID,
    WANTS_FLAT_SCRATCH,
    WANTS_SCRATCH_SIZE
};

static uint32_t *putPair(uint32_t *next, const void *address) {
    *next++ = (uint32_t)(uintptr_t)address;
    *next++ = (uint32_t)((uintptr_t)address >> 32);
    return next;
}

/* Scratch starts at address 0, in the descriptor as in FLAT_SCRATCH, because each wave has its own. */
static void setUserRegisters(Wave *wave) {
    enum { ADDS_LANE = 1 << 23, PRELOAD_LENGTH_BITS = 7, PRELOAD_PROLOGUE_BYTES = 256, MOST_USER_REGISTERS = 32 };
    const Dispatch *dispatch = wave->workgroup->dispatch;
    const KernelDescriptor *descriptor = &dispatch->kernel->descriptor;
    const unsigned wants = descriptor->properties;
    uint32_t *next = wave->s;
    if (wants >> WANTS_SCRATCH_BUFFER & 1) {
        next[3] = ADDS_LANE;
        next += 4;
    }
    if (wants >> WANTS_PACKET & 1) next = putPair(next, dispatch->packet);
    if (wants >> WANTS_QUEUE & 1) next = putPair(next, dispatch->queue);
    if (wants >> WANTS_KERNARG & 1) next = putPair(next, dispatch->kernarg);
    if (wants >> WANTS_DISPATCH_ID & 1) next = putPair(next, NULL);
    if (wants >> WANTS_FLAT_SCRATCH & 1) next = putPair(next, NULL);
    if (wants >> WANTS_SCRATCH_SIZE & 1) *next++ = dispatch->scratchBytes;

    const size_t length = descriptor->preload & lowBits(PRELOAD_LENGTH_BITS),
                 first = descriptor->preload >> PRELOAD_LENGTH_BITS;
    if (length == 0) return;
    if (length > MOST_USER_REGISTERS || 4 * (first + length) > dispatch->kernel->kernargBytes + KERNARG_SLACK_BYTES)
        stopWave(wave, "the kernel's descriptor preloads arguments that it does not have");
    memcpy(next, dispatch->kernarg + 4 * first, 4 * length);
    wave->pc += PRELOAD_PROLOGUE_BYTES; /* which is there for firmware that cannot preload */
}

static void setSystemRegisters(Wave *wave) {
    enum { USER_COUNT_SHIFT = 1, WANTS_X_SHIFT = 7, WANTS_INFO_SHIFT = 10, TTMP_WAVE_SHIFT = 25 };
    const Workgroup *workgroup = wave->workgroup;
    const uint32_t resources = workgroup->dispatch->kernel->descriptor.resources2;
    uint32_t *next = &wave->s[resources >> USER_COUNT_SHIFT & 31];
    for (int axis = 0; axis < 3; axis++)
        if (resources >> (WANTS_X_SHIFT + axis) & 1) *next++ = workgroup->id[axis];
    if (resources >> WANTS_INFO_SHIFT & 1)
        *next = (uint32_t)(wave->number == 0) << 31 | workgroup->dispatch->wavesPerWorkgroup;
    if (targetOf(wave)->generation != RDNA4) return;
    wave->s[TTMP0 + 7] = workgroup->id[2] << 16 | (workgroup->id[1] & 0xffff);
    wave->s[TTMP0 + 8] = (uint32_t)wave->number << TTMP_WAVE_SHIFT;
    wave->s[TTMP0 + 9] = workgroup->id[0];
}

/* v0 holds the thread's x, y and z in ten bits each. */
static void setThreadIndices(Wave *wave) {
    const uint32_t *block = wave->workgroup->dispatch->block;
    const uint32_t first = wave->number * wave->size;
    const uint32_t lanes = LEAST(block[0] * block[1] * block[2] - first, (uint32_t)wave->size);
    uint32_t x = first % block[0], y = first / block[0] % block[1], z = first / block[0] / block[1];
    for (uint32_t lane = 0; lane < lanes; lane++) {
        wave->v[0][lane] = z << 20 | y << 10 | x;
        if (++x < block[0]) continue;
        x = 0;
        if (++y == block[1]) y = 0, z++;
    }
    wave->s[EXEC] = (uint32_t)lowBits(lanes);
    wave->s[EXEC + 1] = (uint32_t)(lowBits(lanes) >> 32);
}

void setStartingState(Wave *wave) {
    enum { FLOAT_MODE_SHIFT = 12 };
    const Kernel *kernel = wave->workgroup->dispatch->kernel;
    memset(wave->s, 0, sizeof wave->s);
    wave->pc = kernel->entry;
    wave->mode = kernel->descriptor.resources1 >> FLOAT_MODE_SHIFT & (MODE_ROUNDING | MODE_SUBNORMALS);
    setUserRegisters(wave);
    setSystemRegisters(wave);
    setThreadIndices(wave);
}
