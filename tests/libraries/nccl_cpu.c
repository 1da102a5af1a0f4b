/* What only the CPU's collectives promise: ranks in several processes with no card, and errors where a GPU would hang.
 */
#ifdef AMBI_DIALECT_HIP
#include <rccl/rccl.h>
#else
#include <nccl.h>
#endif

#include <sys/wait.h>
#include <unistd.h>

#include "support.h"

static ncclComm_t comms[2];
static int *values[2];

static void openPair(const char *timeout) {
    setenv("AMBI_CPU_DEVICES", "2", true);
    setenv("AMBI_NCCL_TIMEOUT", timeout, true);
    DO(ncclCommInitAll(comms, 2, NULL));
    for (int rank = 0; rank < 2; rank++) values[rank] = managedMemory(sizeof(int[8]));
}

static void expectFailure(ncclResult_t wanted, const char *words) {
    ncclResult_t error = ncclSuccess;
    ASSERT_STATUS(ambiErrorLaunchFailure, ambiDeviceSynchronize());
    ASSERT_DETAIL(words);
    DO(ncclCommGetAsyncError(comms[0], &error));
    cr_expect_eq(error, wanted);
    DO(ncclCommAbort(comms[0]) || ncclCommAbort(comms[1]));
}

Test(nccl_cpu, counts_that_differ_are_an_error) {
    openPair("100");
    DO(ncclGroupStart());
    for (int rank = 0; rank < 2; rank++)
        DO(ncclAllReduce(values[rank], values[rank], 4 + rank, ncclInt, ncclSum, comms[rank], NULL));
    ncclGroupEnd(); /* which may already see the fault */
    expectFailure(ncclInvalidUsage, "rank 0 calls ncclAllReduce on 4 values, and rank 1 calls ncclAllReduce on 5");
}

Test(nccl_cpu, a_receive_of_another_size_is_an_error) {
    openPair("100");
    DO(ncclSend(values[0], 4, ncclInt, 1, comms[0], NULL));
    ncclRecv(values[1], 3, ncclInt, 0, comms[1], NULL); /* which may already see the fault */
    expectFailure(ncclInvalidUsage, "rank 1 expects 12 bytes, and rank 0 sends 16");
}

Test(nccl_cpu, a_call_with_no_match_times_out) {
    openPair("0.2");
    ncclBcast(values[0], 1, ncclInt, 0, comms[0], NULL);
    expectFailure(ncclInvalidUsage, "ncclBroadcast: rank 0 has waited 0.2 s for rank 1");
}

Test(nccl_cpu, a_rank_that_has_left_ends_the_wait) {
    openPair("100");
    DO(ncclCommDestroy(comms[1]));
    comms[1] = NULL;
    ncclRecv(values[0], 1, ncclInt, 1, comms[0], NULL);
    expectFailure(ncclRemoteError, "waits for rank 1, which has left");
}

Test(nccl_cpu, an_abort_ends_a_wait_and_spares_the_device) {
    openPair("100");
    DO(ncclRecv(values[0], 1, ncclInt, 1, comms[0], NULL));
    DO_AND_WAIT(ncclCommAbort(comms[0]) || ncclCommAbort(comms[1]));
}

Test(nccl_cpu, two_ranks_may_not_share_a_device) {
    EXPECT_RESULT(ncclInvalidUsage, ncclCommInitAll(comms, 2, (int[]){0, 0}));
    cr_expect(strstr(ncclGetLastError(NULL), "both on device 0") && !comms[0] && !comms[1]);
}

/* Returns the sum over two ranks, taken twice by one graph, or 0 after an error. */
static int sumAsRank(ncclUniqueId id, int rank) {
    ncclComm_t comm = NULL;
    ambiStream_t stream = NULL;
    ambiGraph_t graph = NULL;
    ambiGraphExec_t ready = NULL;
    int *value = NULL, sum = rank + 1;
    const bool hasFailed =
        ncclCommInitRank(&comm, 2, id, rank) || ambiStreamCreate(&stream) || ambiMalloc((void **)&value, sizeof sum) ||
        ambiMemcpy(value, &sum, sizeof sum, ambiMemcpyDefault) ||
        ambiStreamBeginCapture(stream, ambiStreamCaptureModeGlobal) ||
        ncclAllReduce(value, value, 1, ncclInt, ncclSum, comm, stream) || ambiStreamEndCapture(stream, &graph) ||
        ambiGraphInstantiateWithFlags(&ready, graph, 0) || ambiGraphLaunch(ready, stream) ||
        ambiGraphLaunch(ready, stream) || ambiMemcpy(&sum, value, sizeof sum, ambiMemcpyDefault) ||
        ambiGraphExecDestroy(ready) || ambiGraphDestroy(graph) || ambiStreamDestroy(stream) || ambiFree(value) ||
        ncclCommDestroy(comm);
    return hasFailed ? 0 : sum;
}

Test(nccl_cpu, processes_meet_by_their_unique_id_and_replay_a_graph) {
    ncclUniqueId id;
    int status = 0;
    DO(ncclGetUniqueId(&id));
    const pid_t child = fork();
    if (child == 0) _exit(sumAsRank(id, 1));
    cr_expect_eq(sumAsRank(id, 0), 6);
    cr_assert_eq(waitpid(child, &status, 0), child);
    cr_expect(WIFEXITED(status) && WEXITSTATUS(status) == 6);
}
