#include "meeting.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <unistd.h>

#define NAME_PREFIX "/ambi-nccl-"

ncclResult_t ncclGetUniqueId(ncclUniqueId *id) {
    unsigned long long words[2];
    if (!id) return ambiNcclError(ncclInvalidArgument, "ncclGetUniqueId: the pointer is NULL");
    if (getentropy(words, sizeof words) != 0) return ambiNcclError(ncclSystemError, "getentropy: %s", strerror(errno));
    *id = (ncclUniqueId){0};
    snprintf(id->internal, sizeof id->internal, NAME_PREFIX "%016llx%016llx", words[0], words[1]);
    return ncclSuccess;
}

bool ambiFailMeeting(ncclComm_t comm, ncclResult_t result, const char *format, ...) {
    Meeting *meeting = comm->meeting;
    if (!atomic_exchange(&meeting->isFailing, true)) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(meeting->cause, sizeof meeting->cause, format, arguments);
        va_end(arguments);
        meeting->failure = result;
    }
    while (!meeting->failure) sched_yield();
    return false;
}

/* An emulated rank may be far behind the others, so the default is generous. */
static ncclResult_t readPatience(double *seconds) {
    enum { DEFAULT_SECONDS = 120 };
    const char *text = getenv("AMBI_NCCL_TIMEOUT");
    char *end = NULL;
    *seconds = text ? strtod(text, &end) : DEFAULT_SECONDS;
    if (!text || (*seconds > 0 && !*end)) return ncclSuccess;
    return ambiNcclError(ncclInvalidArgument, "AMBI_NCCL_TIMEOUT is '%s', not a positive number of seconds", text);
}

static ncclResult_t mapMeeting(ncclComm_t comm) {
    const char *name = comm->id.internal;
    if (!memchr(name, 0, sizeof comm->id.internal) || strncmp(name, NAME_PREFIX, strlen(NAME_PREFIX)) != 0)
        return ambiNcclError(ncclInvalidArgument, "ncclCommInitRank: the ID is not one from ncclGetUniqueId");
    const int file = shm_open(name, O_RDWR | O_CREAT, S_IRUSR | S_IWUSR);
    const bool hasSize = file >= 0 && ftruncate(file, sizeof(Meeting)) == 0;
    void *memory = hasSize ? mmap(NULL, sizeof(Meeting), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0) : MAP_FAILED;
    const int error = errno;
    if (file >= 0) close(file);
    if (memory != MAP_FAILED) {
        comm->meeting = memory;
        return ncclSuccess;
    }
    shm_unlink(name);
    return ambiNcclError(ncclSystemError, "ncclCommInitRank: no shared memory: %s", strerror(error));
}

ncclResult_t ambiEnterMeeting(ncclComm_t comm) {
    ncclResult_t result = readPatience(&comm->patience);
    if (result == ncclSuccess) result = mapMeeting(comm);
    if (result != ncclSuccess) return result;
    Member *member = &comm->meeting->members[comm->rank];
    int ranks = 0, process = 0;
    if (!atomic_compare_exchange_strong(&comm->meeting->ranks, &ranks, comm->ranks) && ranks != comm->ranks) {
        ambiFailMeeting(comm, ncclInvalidUsage, "ncclCommInitRank: rank %d counts %d ranks, and another counts %d",
                        comm->rank, comm->ranks, ranks);
    } else if (!atomic_compare_exchange_strong(&member->process, &process, getpid())) {
        ambiFailMeeting(comm, ncclInvalidUsage, "ncclCommInitRank: two callers are rank %d", comm->rank);
    } else {
        member->device = comm->device;
        member->hasJoined = true;
    }
    return ncclSuccess;
}

static bool awaitRank(ncclComm_t comm, int rank) {
    const Member *member = &comm->meeting->members[rank];
    for (Wait wait = {0}; !member->hasJoined;)
        if (!ambiKeepWaiting(comm, &wait, rank, "ncclCommInitRank")) return false;
    if (rank == comm->rank || member->process != getpid() || member->device != comm->device) return true;
    return ambiFailMeeting(comm, ncclInvalidUsage, "ncclCommInitRank: ranks %d and %d are both on device %d",
                           comm->rank, rank, comm->device);
}

ncclResult_t ambiAwaitRanks(ncclComm_t comm) {
    const Meeting *meeting = comm->meeting;
    bool areAllThere = !meeting->failure;
    for (int rank = 0; rank < comm->ranks && areAllThere; rank++) areAllThere = awaitRank(comm, rank);
    shm_unlink(comm->id.internal); /* no one else needs the name */
    return areAllThere ? ncclSuccess : ambiNcclError(meeting->failure, "%s", meeting->cause);
}

void ambiLeaveMeeting(ncclComm_t comm) {
    if (!comm->meeting) return;
    comm->meeting->members[comm->rank].hasLeft = true;
    munmap(comm->meeting, sizeof(Meeting));
}

static bool hasGone(const Member *member) {
    return member->hasLeft || (member->process && kill(member->process, 0) != 0 && errno == ESRCH);
}

bool ambiKeepWaiting(ncclComm_t comm, Wait *wait, int peer, const char *call) {
    enum { YIELDS = 200, PAUSE_NANOSECONDS = 100000 };
    if (comm->meeting->failure) return false;
    if (wait->tries++ <= YIELDS) {
        clock_gettime(CLOCK_MONOTONIC, &wait->start);
        sched_yield();
        return true;
    }
    /* The peer may have done its part just before it left, so the caller looks once more. */
    if (wait->hasSeenLeaving)
        return ambiFailMeeting(comm, ncclRemoteError, "%s: rank %d waits for rank %d, which has left", call, comm->rank,
                               peer);
    wait->hasSeenLeaving = hasGone(&comm->meeting->members[peer]);
    nanosleep(&(struct timespec){.tv_nsec = PAUSE_NANOSECONDS}, NULL);
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    const double waited =
        (double)(now.tv_sec - wait->start.tv_sec) + 1e-9 * (double)(now.tv_nsec - wait->start.tv_nsec);
    return waited < comm->patience ||
           ambiFailMeeting(comm, ncclInvalidUsage,
                           "%s: rank %d has waited %g s for rank %d to make the matching call. If that rank is only "
                           "slow, raise AMBI_NCCL_TIMEOUT",
                           call, comm->rank, comm->patience, peer);
}
