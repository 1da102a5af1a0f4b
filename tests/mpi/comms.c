/* What a new communicator chooses. */
#include "spies.h"

static int currentDevice(void) {
    int device = -1;
    AMBI_CHECK(ambiGetDevice(&device));
    return device;
}

static void expectPlace(MPI_Comm group, ambiMpiOptions options, int place, int device) {
    ambiMpiComm_t comm = NULL;
    AMBI_CHECK(ambiMpiCommCreate(&comm, group, &options));
    EXPECT_THAT(infoOf(comm).nodeRank == place && infoOf(comm).device == device && currentDevice() == device);
    AMBI_CHECK(ambiMpiCommDestroy(comm));
}

static void expectGrid(ambiMpiOptions options, int rows) {
    ambiMpiComm_t comm = openComm(options);
    const ambiMpiInfo info = infoOf(comm);
    EXPECT_THAT(info.rank == rank && info.size == ranks && info.gridRows == rows && info.gridColumns == ranks / rows);
    EXPECT_THAT(info.column < info.gridColumns && info.row * info.gridColumns + info.column == rank);
    AMBI_CHECK(ambiMpiCommDestroy(comm));
}

static void expectPartsToTile(int64_t total, int parts) {
    int64_t next = 0;
    for (int index = 0; index < parts; index++) {
        const ambiMpiRange part = ambiMpiPart(total, parts, index);
        EXPECT_THAT(part.first == next && part.count == total / parts + (index < total % parts));
        next += part.count;
    }
    EXPECT_THAT(next == total && ambiMpiPart(total, parts, parts).count == 0 && ambiMpiPart(total, 0, 0).count == 0);
}

void binds_by_place_and_lays_out_the_grid(void) {
    int devices = 0;
    AMBI_CHECK(ambiGetDeviceCount(&devices));
    MPI_Comm reversed;
    MPI_Comm_split(MPI_COMM_WORLD, 0, -rank, &reversed);
    expectPlace(reversed, (ambiMpiOptions){0}, ranks - 1 - rank, (ranks - 1 - rank) % devices);
    MPI_Comm_free(&reversed);
    expectPlace(MPI_COMM_WORLD, (ambiMpiOptions){0}, rank, rank % devices);
    expectPlace(MPI_COMM_SELF, (ambiMpiOptions){.keepDevice = 1}, 0, rank % devices);

    expectGrid((ambiMpiOptions){0}, ranks == 4 ? 2 : ranks == 6 ? 3 : ranks);
    expectGrid((ambiMpiOptions){.gridRows = 1}, 1);
    expectGrid((ambiMpiOptions){.gridColumns = 1}, ranks);
    for (int64_t total = 0; total < 20; total++) expectPartsToTile(total, ranks);
    expectPartsToTile(INT64_MAX, ranks);
}

static void expectChoice(const char *backend, bool gpuAware, ambiMpiTransport expected) {
    spies = (Spies){.backend = backend, .gpuAware = gpuAware};
    ambiMpiComm_t comm = NULL;
    AMBI_CHECK(ambiMpiCommCreate(&comm, MPI_COMM_WORLD, NULL));
    EXPECT(infoOf(comm).transport == expected, "on %s the transport is %d", backend, infoOf(comm).transport);
    AMBI_CHECK(ambiMpiCommDestroy(comm));
}

static void expectStagedReductionsOnHip(void) {
    spies = (Spies){.backend = "hip", .gpuAware = true};
    ambiMpiComm_t comm = openComm((ambiMpiOptions){.transport = ambiMpiDirect});
    int *value = copyToDevice(&(int){1}, sizeof *value);
    AMBI_CHECK(ambiMpiAllreduce(value, value, 1, ambiMpiI32, ambiMpiSum, comm, stream));
    int *sum = copyToHost(value, sizeof *sum);
    EXPECT_THAT(*sum == ranks && spies.deviceCalls == 0 && spies.pinnedCalls == (ranks > 1));
    free(sum);
    AMBI_CHECK(ambiFree(value));
    AMBI_CHECK(ambiMpiCommDestroy(comm));
}

void goes_direct_only_where_mpi_is_gpu_aware(void) {
    expectStagedReductionsOnHip();
    expectChoice("cuda", true, ambiMpiDirect);
    expectChoice("hip", true, ambiMpiDirect);
    expectChoice("cpu", true, ambiMpiStaged);
    expectChoice("hip", false, ambiMpiStaged);
    expectChoice("cuda", rank != ranks - 1, ambiMpiStaged);
    ambiMpiComm_t comm = NULL;
    EXPECT_ERROR(ambiErrorNotSupported, "not GPU-aware",
                 ambiMpiCommCreate(&comm, MPI_COMM_WORLD, &(ambiMpiOptions){.transport = ambiMpiDirect}));

    spies = (Spies){0};
    comm = openComm((ambiMpiOptions){.chunkBytes = 64});
    void *buffer = patternOnDevice(200, rank);
    AMBI_CHECK(ambiMpiBcast(buffer, 200, 0, comm, stream));
    const int calls = ranks > 1 ? 4 : 0;
    const bool direct = infoOf(comm).transport == ambiMpiDirect;
    EXPECT_THAT(spies.deviceCalls == (direct ? calls : 0) && spies.pinnedCalls == (direct ? 0 : calls));
    AMBI_CHECK(ambiMpiCommDestroy(comm));
    AMBI_CHECK(ambiFree(buffer));
}
