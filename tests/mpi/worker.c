/* Usage: mpi_worker SCENARIO... Each runs once for each transport that this MPI library allows. */
#include "worker.h"

#include <stdarg.h>

int rank, ranks;
ambiStream_t stream;
static ambiMpiTransport transport;

void stop(const char *file, int line, const char *format, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments); /* NOLINT(clang-analyzer-valist.Uninitialized) */
    va_end(arguments);
    fprintf(stderr, "%s:%d: rank %d of %d, transport %d: %s\n", file, line, rank, ranks, transport, text);
    _Exit(EXIT_FAILURE); /* and mpirun ends the others */
}

void expectError(const char *file, int line, ambiError_t status, ambiError_t expected, const char *words) {
    if (status != expected || !strstr(ambiGetErrorDetail(), words))
        stop(file, line, "got %s (%s), not %s (%s)", ambiGetErrorName(status), ambiGetErrorDetail(),
             ambiGetErrorName(expected), words);
}

void expectSameDetailEverywhere(void) {
    char first[512];
    snprintf(first, sizeof first, "%s", ambiGetErrorDetail());
    PMPI_Bcast(first, sizeof first, MPI_CHAR, 0, MPI_COMM_WORLD);
    EXPECT(strcmp(first, ambiGetErrorDetail()) == 0, "\"%s\", but on rank 0 \"%s\"", ambiGetErrorDetail(), first);
}

ambiMpiComm_t openComm(ambiMpiOptions options) {
    ambiMpiComm_t comm = NULL;
    if (options.transport == ambiMpiAuto) options.transport = transport;
    AMBI_CHECK(ambiMpiCommCreate(&comm, MPI_COMM_WORLD, &options));
    return comm;
}

ambiMpiInfo infoOf(ambiMpiComm_t comm) {
    ambiMpiInfo info;
    AMBI_CHECK(ambiMpiCommGetInfo(&info, comm));
    return info;
}

bool onCpu(void) { return strcmp(ambiGetBuildInfo()->backend, "cpu") == 0; }

static void copyAndWait(void *to, const void *from, size_t bytes) {
    if (bytes) AMBI_CHECK(ambiMemcpyAsync(to, from, bytes, ambiMemcpyDefault, stream));
    AMBI_CHECK(ambiStreamSynchronize(stream));
}

void *copyToDevice(const void *host, size_t bytes) {
    void *device = NULL;
    if (bytes) AMBI_CHECK(ambiMalloc(&device, bytes));
    copyAndWait(device, host, bytes);
    return device;
}

void *copyToHost(const void *device, size_t bytes) {
    void *host = malloc(bytes + 1);
    copyAndWait(host, device, bytes);
    return host;
}

enum { PERIOD = 251, PIECE = PERIOD * 4096 };

static size_t pieceAt(size_t offset, size_t bytes) { return bytes - offset < PIECE ? bytes - offset : PIECE; }

/* Each piece of a pattern is the same as its first. */
static const unsigned char *firstPiece(size_t bytes, int seed) {
    static unsigned char piece[PIECE];
    for (size_t i = 0; i < pieceAt(0, bytes); i++) piece[i] = (unsigned char)(i % PERIOD + (size_t)seed);
    return piece;
}

void *patternOnDevice(size_t bytes, int seed) {
    const unsigned char *piece = firstPiece(bytes, seed);
    char *device = NULL;
    if (bytes) AMBI_CHECK(ambiMalloc((void **)&device, bytes));
    for (size_t offset = 0; offset < bytes; offset += PIECE)
        copyAndWait(device + offset, piece, pieceAt(offset, bytes));
    return device;
}

void expectPattern(const void *device, size_t bytes, int seed) {
    const unsigned char *wanted = firstPiece(bytes, seed);
    static unsigned char got[PIECE];
    for (size_t offset = 0; offset < bytes; offset += PIECE) {
        copyAndWait(got, (const char *)device + offset, pieceAt(offset, bytes));
        EXPECT(memcmp(got, wanted, pieceAt(offset, bytes)) == 0, "%zu bytes lack pattern %d, at or after %zu", bytes,
               seed, offset);
    }
}

static size_t freeBytes(void) {
    size_t available = 0, total = 0;
    AMBI_CHECK(ambiMemGetInfo(&available, &total));
    return available;
}

static void runScenario(const char *name, ambiMpiTransport lastTransport) {
    static const struct {
        const char *name;
        void (*run)(void);
    } scenarios[] = {
        {"sizes_past_an_int_are_cut_into_chunks", sizes_past_an_int_are_cut_into_chunks},
        {"really_moves_more_than_two_gibibytes", really_moves_more_than_two_gibibytes},
#define SCENARIO(name) {#name, name},
#include "scenarios.def"
    };
    int index = 0;
    while (index < LENGTH(scenarios) && strcmp(scenarios[index].name, name) != 0) index++;
    EXPECT(index < LENGTH(scenarios), "there is no scenario %s", name);
    for (transport = ambiMpiStaged; transport <= lastTransport; transport++) {
        const size_t before = freeBytes();
        scenarios[index].run();
        AMBI_CHECK(ambiDeviceSynchronize());
        EXPECT(!onCpu() || freeBytes() == before, "%zu bytes of device memory leaked", before - freeBytes());
        MPI_Barrier(MPI_COMM_WORLD);
        if (rank == 0)
            printf("passed %s: %d ranks, %s\n", name, ranks, transport == ambiMpiStaged ? "staged" : "direct");
    }
}

int main(int argc, char **argv) {
    ambiMpiComm_t comm = NULL;
    EXPECT_ERROR(ambiErrorInitializationError, "MPI_Init", ambiMpiCommCreate(&comm, MPI_COMM_WORLD, NULL));
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    comm = openComm((ambiMpiOptions){0});
    /* The checker does not see what MPI writes straight to device memory. */
    const ambiMpiTransport lastTransport = onCpu() && !CHECKED ? ambiMpiDirect : infoOf(comm).transport;
    AMBI_CHECK(ambiMpiCommDestroy(comm));

    AMBI_CHECK(ambiStreamCreateWithFlags(&stream, ambiStreamNonBlocking));
    for (int i = 1; i < argc; i++) runScenario(argv[i], lastTransport);
    AMBI_CHECK(ambiStreamDestroy(stream));
    MPI_Finalize();
    return argc > 1 ? EXIT_SUCCESS : EXIT_FAILURE;
}
