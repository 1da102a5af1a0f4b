/* Communicators, and errors. */
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "calls.h"

static char lastError[CAUSE_BYTES];

ncclResult_t ambiNcclError(ncclResult_t result, const char *format, ...) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    va_list arguments;
    va_start(arguments, format);
    pthread_mutex_lock(&lock);
    vsnprintf(lastError, sizeof lastError, format, arguments);
    pthread_mutex_unlock(&lock);
    va_end(arguments);
    return result;
}

const char *ncclGetLastError(ncclComm_t comm) {
    return comm && comm->meeting->failure ? comm->meeting->cause : lastError;
}

const char *ncclGetErrorString(ncclResult_t result) {
    static const char *const meanings[] = {
        [ncclSuccess] = "no error",
        [ncclUnhandledCudaError] = "a call of the runtime failed; ncclGetLastError gives the cause",
        [ncclSystemError] = "a call of the system failed; ncclGetLastError gives the cause",
        [ncclInternalError] = "internal error",
        [ncclInvalidArgument] = "invalid argument; ncclGetLastError gives the cause",
        [ncclInvalidUsage] = "invalid usage; ncclGetLastError gives the cause",
        [ncclRemoteError] = "another rank has left",
        [ncclInProgress] = "in progress"};
    return (unsigned)result < ncclNumResults ? meanings[result] : "unknown result";
}

#define REQUIRE(condition)                                                                                             \
    if (!(condition)) return ambiNcclError(ncclInvalidArgument, "%s needs %s", __func__, #condition)

static ncclResult_t fromRuntime(ambiError_t status) {
    return status == ambiSuccess ? ncclSuccess : ambiNcclError(ncclUnhandledCudaError, "%s", ambiGetErrorDetail());
}

ncclResult_t ncclGetVersion(int *version) {
    REQUIRE(version);
    *version = NCCL_VERSION_CODE;
    return ncclSuccess;
}

void ambiFreeCommunicator(ncclComm_t comm) {
    ambiLeaveMeeting(comm);
    if (comm->idle) ambiEventDestroy(comm->idle);
    free(comm);
}

ncclResult_t ncclCommInitRank(ncclComm_t *comm, int ranks, ncclUniqueId id, int rank) {
    REQUIRE(comm);
    *comm = NULL;
    REQUIRE(rank >= 0 && rank < ranks);
    if (ranks > MAX_RANKS) return ambiNcclError(ncclInvalidArgument, "the CPU takes %d ranks at most", MAX_RANKS);
    ncclComm_t created = malloc(sizeof *created);
    if (!created) return ambiNcclError(ncclSystemError, "no memory for a communicator");
    *created = (struct ncclComm){.id = id, .rank = rank, .ranks = ranks};
    ncclResult_t result = fromRuntime(ambiGetDevice(&created->device));
    if (result == ncclSuccess) result = fromRuntime(ambiEventCreateWithFlags(&created->idle, ambiEventDisableTiming));
    if (result == ncclSuccess) result = ambiEnterMeeting(created);
    if (result != ncclSuccess) {
        ambiFreeCommunicator(created);
        return result;
    }
    *comm = created;
    return ambiSubmitNcclJoin(comm);
}

ncclResult_t ncclCommInitAll(ncclComm_t *comms, int ranks, const int *devices) {
    int current = 0, present = 0;
    ncclUniqueId id;
    REQUIRE(comms && ranks > 0);
    ncclResult_t result = fromRuntime(ambiGetDeviceCount(&present));
    if (result == ncclSuccess) result = fromRuntime(ambiGetDevice(&current));
    if (result == ncclSuccess) result = ncclGetUniqueId(&id);
    if (result != ncclSuccess) return result;
    for (int rank = 0; rank < ranks; rank++) {
        const int device = devices ? devices[rank] : rank;
        if (device < 0 || device >= present)
            return ambiNcclError(ncclInvalidArgument, "%s: there is no device %d; AMBI_CPU_DEVICES sets their number",
                                 __func__, device);
    }
    ncclGroupStart();
    for (int rank = 0; rank < ranks && result == ncclSuccess; rank++) {
        result = fromRuntime(ambiSetDevice(devices ? devices[rank] : rank));
        if (result == ncclSuccess) result = ncclCommInitRank(&comms[rank], ranks, id, rank);
        if (result != ncclSuccess && rank > 0) ambiFailMeeting(comms[0], result, "%s", lastError);
    }
    ambiSetDevice(current);
    const ncclResult_t joined = ncclGroupEnd();
    return result == ncclSuccess ? joined : result;
}

static ambiError_t awaitDevice(int device) {
    int current = 0;
    AMBI_TRY(ambiGetDevice(&current));
    AMBI_TRY(ambiSetDevice(device));
    const ambiError_t status = ambiDeviceSynchronize();
    ambiSetDevice(current);
    return status;
}

/* A graph with one of its tasks may be running in any stream. */
ncclResult_t ncclCommFinalize(ncclComm_t comm) {
    if (!comm) return ncclSuccess;
    return fromRuntime(comm->isInGraph ? awaitDevice(comm->device) : ambiEventSynchronize(comm->idle));
}

ncclResult_t ncclCommDestroy(ncclComm_t comm) {
    const ncclResult_t result = ncclCommFinalize(comm);
    if (comm) ambiFreeCommunicator(comm);
    return result;
}

ncclResult_t ncclCommAbort(ncclComm_t comm) {
    if (!comm) return ncclSuccess;
    comm->isAborted = true;
    ambiFailMeeting(comm, ncclRemoteError, "rank %d has aborted the communicator", comm->rank);
    ncclCommDestroy(comm); /* whose error is the one that the caller is recovering from */
    return ncclSuccess;
}

#define GETTER(name, Type, parameter, value)                                                                           \
    ncclResult_t ncclComm##name(ncclComm_t comm, Type *parameter) {                                                    \
        REQUIRE(comm &&parameter);                                                                                     \
        *parameter = value;                                                                                            \
        return ncclSuccess;                                                                                            \
    }

GETTER(GetAsyncError, ncclResult_t, error, comm->meeting->failure)
GETTER(Count, int, ranks, comm->ranks)
GETTER(CuDevice, int, device, comm->device)
GETTER(UserRank, int, rank, comm->rank)
