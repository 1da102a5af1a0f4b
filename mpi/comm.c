/* Communicators: the device, the transport and the grid. */
#include "comm.h"

#include <inttypes.h>
#include <string.h>

enum { STAGED_CHUNK_BYTES = 2 << 20, LARGEST_CHUNK_BYTES = 1 << 30 };

/* Extensions, so an MPI library may lack any of them. For AMD, Open MPI has the second and MPICH the third. */
int MPIX_Query_cuda_support(void) __attribute__((weak));
int MPIX_Query_rocm_support(void) __attribute__((weak));
int MPIX_Query_hip_support(void) __attribute__((weak));

static bool builtFor(const char *backend) { return strcmp(ambiGetBuildInfo()->backend, backend) == 0; }
static bool affirms(int (*query)(void)) { return query && query(); }

static bool isGpuAware(void) {
    if (builtFor("cuda")) return affirms(MPIX_Query_cuda_support);
    return builtFor("hip") && (affirms(MPIX_Query_rocm_support) || affirms(MPIX_Query_hip_support));
}

static ambiError_t checkRanks(MPI_Comm ranks) {
    int begun = 0, ended = 0, joinsTwoGroups = 0;
    MPI_Initialized(&begun);
    MPI_Finalized(&ended);
    if (!begun || ended)
        return ambiFail(ambiErrorInitializationError, "ambiMpiCommCreate: call it between MPI_Init and MPI_Finalize");
    if (ranks == MPI_COMM_NULL) return AMBI_MPI_REFUSE("ambiMpiCommCreate: ranks is MPI_COMM_NULL");
    AMBI_TRY(ambiMpiStatusOf(MPI_Comm_test_inter(ranks, &joinsTwoGroups)));
    return joinsTwoGroups ? AMBI_MPI_REFUSE("ambiMpiCommCreate: ranks is an intercommunicator") : ambiSuccess;
}

/* All that needs the other ranks, done before anything that can fail on one alone. */
static ambiError_t survey(ambiMpiComm_t comm, int *gpuAware) {
    MPI_Comm node;
    MPI_Comm_rank(comm->all, &comm->info.rank);
    MPI_Comm_size(comm->all, &comm->info.size);
    AMBI_TRY(ambiMpiStatusOf(MPI_Comm_split_type(comm->all, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node)));
    MPI_Comm_rank(node, &comm->info.nodeRank);
    MPI_Comm_free(&node);
    *gpuAware = isGpuAware();
    AMBI_TRY(ambiMpiStatusOf(MPI_Allreduce(MPI_IN_PLACE, gpuAware, 1, MPI_INT, MPI_LAND, comm->all)));
    return ambiMpiOpenChannel(&comm->channel, comm->all);
}

static ambiError_t chooseGrid(ambiMpiInfo *info, int rows, int columns) {
    const int64_t given = (int64_t)(rows ? rows : 1) * (columns ? columns : 1);
    if (rows < 0 || columns < 0 || info->size % given || (rows && columns && given != info->size))
        return AMBI_MPI_REFUSE("gridRows, %d, and gridColumns, %d, make no grid of %d ranks", rows, columns,
                               info->size);
    int sides[] = {rows, columns};
    AMBI_TRY(ambiMpiStatusOf(MPI_Dims_create(info->size, 2, sides)));
    info->gridRows = sides[0];
    info->gridColumns = sides[1];
    info->row = info->rank / info->gridColumns;
    info->column = info->rank % info->gridColumns;
    return ambiSuccess;
}

static ambiError_t chooseTransport(ambiMpiInfo *info, const ambiMpiOptions *options, bool gpuAware) {
    if ((unsigned)options->transport > ambiMpiDirect)
        return AMBI_MPI_REFUSE("transport, %d, is no ambiMpiTransport", (int)options->transport);
    if (options->transport == ambiMpiDirect && !gpuAware && !builtFor("cpu"))
        return ambiFail(ambiErrorNotSupported, "transport is ambiMpiDirect, but the MPI library is not GPU-aware");
    if (options->chunkBytes % 8 || options->chunkBytes > LARGEST_CHUNK_BYTES)
        return AMBI_MPI_REFUSE("chunkBytes is %zu, but must be a multiple of 8, and at most %d", options->chunkBytes,
                               LARGEST_CHUNK_BYTES);
    info->transport = options->transport;
    if (info->transport == ambiMpiAuto) info->transport = gpuAware ? ambiMpiDirect : ambiMpiStaged;
    const size_t usual = info->transport == ambiMpiDirect ? LARGEST_CHUNK_BYTES : STAGED_CHUNK_BYTES;
    info->chunkBytes = options->chunkBytes ? options->chunkBytes : usual;
    return ambiSuccess;
}

/* Open MPI's report of ROCm support covers transfers alone: its reductions would read device memory on the host. */
static ambiError_t openMovers(ambiMpiComm_t comm) {
    const bool staged = comm->info.transport == ambiMpiStaged;
    const size_t chunkBytes = comm->info.chunkBytes;
    AMBI_TRY(ambiMpiOpenMover(&comm->mover, staged, chunkBytes));
    if (staged || !builtFor("hip")) return ambiSuccess;
    return ambiMpiOpenMover(&comm->reductionMover, true,
                            chunkBytes < STAGED_CHUNK_BYTES ? chunkBytes : STAGED_CHUNK_BYTES);
}

static ambiError_t equip(ambiMpiComm_t comm, const ambiMpiOptions *options, bool gpuAware) {
    AMBI_TRY(chooseGrid(&comm->info, options->gridRows, options->gridColumns));
    AMBI_TRY(chooseTransport(&comm->info, options, gpuAware));
    if (options->panelDepth < 0)
        return AMBI_MPI_REFUSE("panelDepth is %" PRId64 ", but must not be negative", options->panelDepth);
    comm->panelDepth = options->panelDepth;

    int devices = 0;
    AMBI_TRY(ambiGetDeviceCount(&devices));
    if (!options->keepDevice) AMBI_TRY(ambiSetDevice(comm->info.nodeRank % devices));
    AMBI_TRY(ambiGetDevice(&comm->info.device));
    AMBI_TRY(ambiStreamCreateWithFlags(&comm->panelStream, ambiStreamNonBlocking));
    AMBI_TRY(ambiEventCreateWithFlags(&comm->handover, ambiEventDisableTiming));
    return openMovers(comm);
}

void ambiMpiFreePanels(ambiMpiComm_t comm, ambiMpiPanels *panels) {
    for (int i = 0; i < 2 && panels->buffers[i]; i++) {
        (void)ambiStreamSynchronize(comm->panelStream);
        (void)ambiFree(panels->buffers[i]);
    }
    *panels = (ambiMpiPanels){0};
}

/* Takes one that is partly made, too. */
static ambiError_t release(ambiMpiComm_t comm) {
    ambiMpiFreeMover(&comm->mover);
    ambiMpiFreeMover(&comm->reductionMover);
    ambiMpiFreePanels(comm, &comm->panelsOfA);
    ambiMpiFreePanels(comm, &comm->panelsOfB);
    if (comm->handover) (void)ambiEventDestroy(comm->handover);
    if (comm->panelStream) (void)ambiStreamDestroy(comm->panelStream);
    const ambiError_t status = comm->channel ? ambiMpiFreeChannel(comm->channel) : ambiSuccess;
    MPI_Comm *const groups[] = {&comm->gridRow, &comm->gridColumn, &comm->all};
    for (int i = 0; i < 3; i++)
        if (*groups[i] != MPI_COMM_NULL) MPI_Comm_free(groups[i]);
    return status;
}

static ambiError_t build(ambiMpiComm_t comm, const ambiMpiOptions *options, bool hasResult, bool hasMemory) {
    int gpuAware = 0;
    AMBI_TRY(survey(comm, &gpuAware));
    const ambiError_t status = !hasResult   ? AMBI_MPI_REFUSE("comm is NULL")
                               : !hasMemory ? ambiFail(ambiErrorMemoryAllocation, "out of host memory")
                                            : equip(comm, options, gpuAware);
    const ambiMpiInfo *info = &comm->info;
    const ambiMpiTerms terms = {"ambiMpiCommCreate",
                                {{"gridRows", info->gridRows},
                                 {"transport", info->transport},
                                 {"chunkBytes", (double)info->chunkBytes},
                                 {"panelDepth", (double)comm->panelDepth}}};
    AMBI_TRY(ambiMpiAgreeWithAll(comm->channel, &terms, status));
    AMBI_TRY(ambiMpiStatusOf(MPI_Comm_split(comm->all, info->row, info->column, &comm->gridRow)));
    return ambiMpiStatusOf(MPI_Comm_split(comm->all, info->column, info->row, &comm->gridColumn));
}

ambiError_t ambiMpiCommCreate(ambiMpiComm_t *comm, MPI_Comm ranks, const ambiMpiOptions *options) {
    if (comm) *comm = NULL;
    AMBI_TRY(checkRanks(ranks));
    struct ambiMpiComm draft = {.gridRow = MPI_COMM_NULL, .gridColumn = MPI_COMM_NULL};
    AMBI_TRY(ambiMpiStatusOf(MPI_Comm_dup(ranks, &draft.all)));
    ambiMpiComm_t made = malloc(sizeof *made);
    const ambiError_t status = build(&draft, options ? options : &(ambiMpiOptions){0}, comm, made);
    if (status == ambiSuccess && comm && made) {
        *made = draft;
        *comm = made;
    } else {
        (void)release(&draft);
        free(made);
    }
    return status;
}

ambiError_t ambiMpiCommDestroy(ambiMpiComm_t comm) {
    if (!comm) return ambiSuccess;
    int ended = 0;
    MPI_Finalized(&ended);
    if (ended) return ambiFail(ambiErrorInitializationError, "ambiMpiCommDestroy: call it before MPI_Finalize");
    const ambiError_t status = release(comm);
    free(comm);
    return status;
}

ambiError_t ambiMpiCommGetInfo(ambiMpiInfo *info, ambiMpiComm_t comm) {
    AMBI_TRY(ambiMpiRequireComm(__func__, comm));
    if (!info) return AMBI_MPI_REFUSE("%s: info is NULL", __func__);
    *info = comm->info;
    return ambiSuccess;
}

ambiError_t ambiMpiAgree(ambiError_t status, ambiMpiComm_t comm) {
    AMBI_TRY(ambiMpiRequireComm(__func__, comm));
    return ambiMpiAgreeWithAll(comm->channel, &(ambiMpiTerms){.call = __func__}, status);
}

ambiError_t ambiMpiCheckStream(ambiMpiComm_t comm, ambiStream_t stream) {
    int device = 0;
    AMBI_TRY(ambiGetDevice(&device));
    if (device != comm->info.device)
        return ambiFail(ambiErrorInvalidDevice, "the current device is %d, but the communicator's is %d", device,
                        comm->info.device);
    ambiStreamCaptureStatus capture = ambiStreamCaptureStatusNone;
    AMBI_TRY(ambiStreamIsCapturing(stream, &capture));
    if (capture == ambiStreamCaptureStatusNone) return ambiSuccess;
    return ambiFail(ambiErrorStreamCaptureUnsupported, "the stream is being captured, and no graph can hold MPI calls");
}

ambiError_t ambiMpiCheckBuffer(ambiMpiComm_t comm, const char *name, const void *buffer, size_t bytes) {
    if (bytes == 0) return ambiSuccess;
    if (!buffer) return AMBI_MPI_REFUSE("%s is NULL", name);
    if (bytes > (uint64_t)AMBI_MPI_MOST_BYTES) return AMBI_MPI_REFUSE("%s is larger than any memory", name);
    ambiPointerAttributes first, last;
    AMBI_TRY(ambiPointerGetAttributes(&first, buffer));
    if (first.type == ambiMemoryTypeUnregistered)
        return AMBI_MPI_REFUSE("%s, %p, is not device, managed or pinned memory", name, buffer);
    if (first.type == ambiMemoryTypeDevice && first.device != comm->info.device)
        return AMBI_MPI_REFUSE("%s is on device %d, but the communicator's is %d", name, first.device,
                               comm->info.device);
    AMBI_TRY(ambiPointerGetAttributes(&last, (const char *)buffer + bytes - 1));
    if (last.type == first.type) return ambiSuccess;
    return AMBI_MPI_REFUSE("%s needs %zu bytes, which run past the end of its allocation", name, bytes);
}
