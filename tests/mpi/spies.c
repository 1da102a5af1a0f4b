/* MPI's calls are caught through its profiling names, and the others by the linker's --wrap. */
#include "spies.h"

Spies spies;

/* Returns whether to make the call. */
static bool watch(const void *buffer, int count, MPI_Datatype type) {
    ambiPointerAttributes memory;
    if (ambiPointerGetAttributes(&memory, buffer) != ambiSuccess || memory.type == ambiMemoryTypeUnregistered)
        return true;
    int elementBytes = 0;
    MPI_Type_size(type, &elementBytes);
    const size_t bytes = (size_t)count * (size_t)elementBytes;
    spies.deviceCalls += memory.type == ambiMemoryTypeDevice;
    spies.pinnedCalls += memory.type == ambiMemoryTypeHost;
    spies.movedBytes += bytes;
    spies.movedUpTo = (const char *)buffer + bytes;
    if (bytes > spies.largestChunk) spies.largestChunk = bytes;
    return !spies.dropsData;
}

/* The standard lets any send wait for its receive. */
static bool sendsNeverBuffer(void) { return getenv("SYNCHRONOUS_SENDS"); }

int MPI_Send(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm) {
    if (!watch(buf, count, datatype)) return MPI_SUCCESS;
    return (sendsNeverBuffer() ? PMPI_Ssend : PMPI_Send)(buf, count, datatype, dest, tag, comm);
}

int MPI_Isend(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm,
              MPI_Request *request) {
    return (sendsNeverBuffer() ? PMPI_Issend : PMPI_Isend)(buf, count, datatype, dest, tag, comm, request);
}

int MPI_Recv(void *buf, int count, MPI_Datatype datatype, int source, int tag, MPI_Comm comm, MPI_Status *status) {
    return watch(buf, count, datatype) ? PMPI_Recv(buf, count, datatype, source, tag, comm, status) : MPI_SUCCESS;
}

int MPI_Bcast(void *buffer, int count, MPI_Datatype datatype, int root, MPI_Comm comm) {
    return watch(buffer, count, datatype) ? PMPI_Bcast(buffer, count, datatype, root, comm) : MPI_SUCCESS;
}

int MPI_Allreduce(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm) {
    return watch(recvbuf, count, datatype) ? PMPI_Allreduce(sendbuf, recvbuf, count, datatype, op, comm) : MPI_SUCCESS;
}

__typeof__(ambiGemm) __real_ambiGemm;
__typeof__(ambiGetBuildInfo) __real_ambiGetBuildInfo;
int __real_MPIX_Query_cuda_support(void) __attribute__((weak));

ambiError_t __wrap_ambiGemm(const ambiGemmDesc *desc, const void *a, const void *b, void *c, ambiStream_t order) {
    if (++spies.gemms == spies.failingGemm) return ambiFail(ambiErrorLaunchFailure, "a planted failure");
    if (spies.beforeGemm) spies.beforeGemm();
    return __real_ambiGemm(desc, a, b, c, order);
}

/* The build names these two, since for CUDA ambiMalloc is the vendor's call. */
ambiError_t REAL_MALLOC(void **pointer, size_t bytes);
ambiError_t WRAPPED_MALLOC(void **pointer, size_t bytes) {
    spies.allocatedBytes += bytes;
    return REAL_MALLOC(pointer, ++spies.allocations == spies.failingAllocation ? (size_t)1 << 50 : bytes);
}

const ambiBuildInfo *__wrap_ambiGetBuildInfo(void) {
    static ambiBuildInfo info;
    info = *__real_ambiGetBuildInfo();
    if (spies.backend) info.backend = spies.backend;
    return &info;
}

int __wrap_MPIX_Query_cuda_support(void) {
    return spies.backend ? spies.gpuAware : __real_MPIX_Query_cuda_support && __real_MPIX_Query_cuda_support();
}

int __wrap_MPIX_Query_rocm_support(void) { return spies.backend && spies.gpuAware; }
