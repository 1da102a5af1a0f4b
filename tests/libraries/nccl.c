/* The collectives, with a rank on each device that there is. */
#ifdef AMBI_DIALECT_HIP
#include <rccl/rccl.h>
#else
#include <nccl.h>
#endif

#include "support.h"

/* COUNT values take more than one round on the CPU. */
enum { MOST_RANKS = 3, COUNT = 70001 };

static int ranks;
static ncclComm_t comms[MOST_RANKS];

#define EACH_RANK for (int rank = 0; rank < ranks; rank++)

static void openRanks(void) {
    setenv("AMBI_CPU_DEVICES", "3", true);
    requireDevice();
    ASSERT_OK(ambiGetDeviceCount(&ranks));
    if (ranks > MOST_RANKS) ranks = MOST_RANKS;
    DO(ncclCommInitAll(comms, ranks, NULL));
}

static void closeRanks(void) { EACH_RANK DO(ncclCommDestroy(comms[rank])); }

TestSuite(nccl, .init = openRanks, .fini = closeRanks);

static void awaitRanks(void) {
    EACH_RANK {
        ASSERT_OK(ambiSetDevice(rank));
        ASSERT_OK(ambiDeviceSynchronize());
    }
}

#define ON_EACH_RANK(...)                                                                                              \
    do {                                                                                                               \
        DO(ncclGroupStart());                                                                                          \
        EACH_RANK DO(__VA_ARGS__);                                                                                     \
        DO(ncclGroupEnd());                                                                                            \
        awaitRanks();                                                                                                  \
    } while (0)

static int valueOf(int rank, int i) { return i % 1000 + 7 * rank; }
static int sumOf(int i) { return ranks * valueOf(0, i) + 7 * ranks * (ranks - 1) / 2; }

static void fill(int *arrays[], int count) {
    EACH_RANK {
        arrays[rank] = managedMemory((size_t)count * sizeof(int));
        for (int i = 0; i < count; i++) arrays[rank][i] = valueOf(rank, i);
    }
}

#define EXPECT_VALUES(count, got, wanted)                                                                              \
    EACH_RANK for (int i = 0; i < (count); i++) if ((got) != (wanted))                                                 \
        cr_assert_fail("rank %d, value %d: %s is %d, not %d", rank, i, #got, got, wanted)

Test(nccl, a_communicator_knows_its_rank_and_device) {
    EACH_RANK {
        int count = 0, own = -1, device = -1;
        ncclResult_t error = ncclInternalError;
        DO(ncclCommCount(comms[rank], &count) || ncclCommUserRank(comms[rank], &own) ||
           ncclCommCuDevice(comms[rank], &device));
        DO(ncclCommGetAsyncError(comms[rank], &error));
        cr_expect(count == ranks && own == rank && device == rank && error == ncclSuccess);
    }
}

Test(nccl, the_five_collectives_move_each_ranks_share) {
    int *from[MOST_RANKS], *to[MOST_RANKS];
    const int last = ranks - 1;
    fill(from, ranks * COUNT);
    fill(to, ranks * COUNT);
    ON_EACH_RANK(
        ncclReduce(from[rank], rank == last ? to[rank] : NULL, COUNT, ncclInt, ncclSum, last, comms[rank], NULL));
    EXPECT_VALUES(COUNT, to[rank][i], rank == last ? sumOf(i) : valueOf(rank, i));
    ON_EACH_RANK(ncclBroadcast(from[rank], to[rank], COUNT, ncclInt, last, comms[rank], NULL));
    EXPECT_VALUES(COUNT, to[rank][i], valueOf(last, i));
    ON_EACH_RANK(ncclAllGather(from[rank], to[rank], COUNT, ncclInt, comms[rank], NULL));
    EXPECT_VALUES(ranks * COUNT, to[rank][i], valueOf(i / COUNT, i % COUNT));
    ON_EACH_RANK(ncclAllReduce(from[rank], to[rank], COUNT, ncclInt, ncclSum, comms[rank], NULL));
    EXPECT_VALUES(COUNT, to[rank][i], sumOf(i));
    ON_EACH_RANK(ncclReduceScatter(from[rank], from[rank] + rank * COUNT, COUNT, ncclInt, ncclSum, comms[rank], NULL));
    EXPECT_VALUES(COUNT, from[rank][rank * COUNT + i], sumOf(rank * COUNT + i));
}

Test(nccl, each_reduction_takes_integers_and_reals) {
    static const struct {
        ncclDataType_t name;
        ambiLibraryType type;
    } types[] = {{ncclInt32, AMBI_R_32I}, {ncclHalf, AMBI_R_16F}, {ncclFloat, AMBI_R_32F}, {ncclDouble, AMBI_R_64F}};
    const ncclRedOp_t reductions[] = {ncclSum, ncclProd, ncclMax, ncclMin, ncclAvg};
    const double given[MOST_RANKS] = {6, -12, 24};
    const double wanted[MOST_RANKS][LENGTH(reductions)] = {
        {6, 6, 6, 6, 6}, {-6, -72, 6, -12, -3}, {18, -1728, 24, -12, 6}};
    void *values[MOST_RANKS];
    EACH_RANK values[rank] = managedMemory(sizeof(double));
    for (int t = 0; t < LENGTH(types); t++)
        for (int r = 0; r < LENGTH(reductions); r++) {
            EACH_RANK ambiStoreComponent(values[rank], 0, types[t].type, given[rank]);
            ON_EACH_RANK(ncclAllReduce(values[rank], values[rank], 1, types[t].name, reductions[r], comms[rank], NULL));
            EACH_RANK cr_expect_eq(ambiLoadComponent(values[rank], 0, types[t].type), wanted[ranks - 1][r],
                                   "type %d, reduction %d", t, r);
        }
}

Test(nccl, grouped_sends_go_round_a_ring_in_their_order_and_their_streams) {
    enum { FIRST = 5 };
    int *late[MOST_RANKS], *from[MOST_RANKS], *to[MOST_RANKS];
    ambiStream_t streams[MOST_RANKS];
    fill(late, COUNT);
    EACH_RANK {
        from[rank] = managedMemory(sizeof(int[COUNT]));
        to[rank] = managedMemory(sizeof(int[COUNT]));
        ASSERT_OK(ambiSetDevice(rank));
        streams[rank] = lateCopy(from[rank], late[rank], sizeof(int[COUNT]));
    }
#define NEXT ((rank + 1) % ranks)
#define BEFORE ((rank + ranks - 1) % ranks)
    ON_EACH_RANK(ncclSend(from[rank], FIRST, ncclInt, NEXT, comms[rank], streams[rank]) ||
                 ncclSend(from[rank] + FIRST, COUNT - FIRST, ncclInt, NEXT, comms[rank], streams[rank]) ||
                 ncclRecv(to[rank], FIRST, ncclInt, BEFORE, comms[rank], streams[rank]) ||
                 ncclRecv(to[rank] + FIRST, COUNT - FIRST, ncclInt, BEFORE, comms[rank], streams[rank]));
    EXPECT_VALUES(COUNT, to[rank][i], valueOf(BEFORE, i));
    EACH_RANK ASSERT_OK(ambiStreamDestroy(streams[rank]));
}

Test(nccl, bad_arguments_give_the_vendors_results) {
    int *values = managedMemory(sizeof(int));
    ncclComm_t comm = NULL;
    ncclUniqueId id;
    DO(ncclGetUniqueId(&id));
    EXPECT_RESULT(ncclInvalidArgument, ncclCommInitRank(&comm, 2, id, 2));
    EXPECT_RESULT(ncclInvalidArgument, ncclBcast(values, 1, ncclInt, ranks, comms[0], NULL));
    EXPECT_RESULT(ncclInvalidArgument, ncclAllReduce(values, values, 1, (ncclDataType_t)99, ncclSum, comms[0], NULL));
    EXPECT_RESULT(ncclInvalidArgument, ncclAllReduce(values, values, 1, ncclInt, ncclSum, NULL, NULL));
    EXPECT_RESULT(ncclInvalidUsage, ncclGroupEnd());
}
