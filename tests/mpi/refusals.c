/* One rank's bad argument or failure is the same error on every rank, and the communicator still works. */
#include "product.h"
#include "spies.h"

enum { BYTES = 256 };

/* The rank that errs. Each takes its turn. */
static int culprit;
#define PLANTED(bad, good) (rank == culprit ? (bad) : (good))

#define EXPECT_EVERYWHERE(status, words, ...)                                                                          \
    (EXPECT_ERROR(status, words, __VA_ARGS__), expectSameDetailEverywhere(), culprit = (culprit + 1) % ranks)
#define REFUSED_EVERYWHERE(words, ...) EXPECT_EVERYWHERE(ambiErrorInvalidValue, words, __VA_ARGS__)

static const ambiGemmDesc plainDesc = {.m = 25, .n = 26, .k = 27, .alpha = 1, .beta = 1};

static ambiError_t createWith(ambiMpiOptions planted) {
    ambiMpiComm_t comm = (ambiMpiComm_t)&comm;
    const ambiError_t status = ambiMpiCommCreate(&comm, MPI_COMM_WORLD, PLANTED(&planted, NULL));
    EXPECT_THAT(!comm);
    return status;
}

static void refuseOptions(void) {
    ambiMpiComm_t comm = NULL;
    REFUSED_EVERYWHERE("MPI_COMM_NULL", ambiMpiCommCreate(&comm, MPI_COMM_NULL, NULL));
    REFUSED_EVERYWHERE("comm is NULL", ambiMpiCommCreate(PLANTED(NULL, &comm), MPI_COMM_WORLD, NULL));
    REFUSED_EVERYWHERE("make no grid", createWith((ambiMpiOptions){.gridRows = 5}));
    REFUSED_EVERYWHERE("make no grid", createWith((ambiMpiOptions){.gridColumns = -1}));
    REFUSED_EVERYWHERE("chunkBytes is 12", createWith((ambiMpiOptions){.chunkBytes = 12}));
    REFUSED_EVERYWHERE("chunkBytes is 2147483648", createWith((ambiMpiOptions){.chunkBytes = (size_t)1 << 31}));
    REFUSED_EVERYWHERE("panelDepth is -1", createWith((ambiMpiOptions){.panelDepth = -1}));
    REFUSED_EVERYWHERE("transport, 3,", createWith((ambiMpiOptions){.transport = 3}));
    if (ranks == 1) return;
    REFUSED_EVERYWHERE("make no grid", createWith((ambiMpiOptions){.gridRows = 1, .gridColumns = 1}));
    REFUSED_EVERYWHERE("gridRows is", createWith((ambiMpiOptions){.gridRows = 1}));
    REFUSED_EVERYWHERE("chunkBytes is", createWith((ambiMpiOptions){.chunkBytes = 8}));
    REFUSED_EVERYWHERE("panelDepth is", createWith((ambiMpiOptions){.panelDepth = 8}));
}

static ambiError_t broadcastInCapture(void *buffer, ambiMpiComm_t comm) {
    ambiGraph_t graph = NULL;
    if (rank == culprit) AMBI_CHECK(ambiStreamBeginCapture(stream, ambiStreamCaptureModeThreadLocal));
    const ambiError_t status = ambiMpiBcast(buffer, BYTES, 0, comm, stream);
    if (rank == culprit) AMBI_CHECK(ambiStreamEndCapture(stream, &graph));
    if (graph) AMBI_CHECK(ambiGraphDestroy(graph));
    return status;
}

static void refuseBroadcasts(char *buffer, ambiMpiComm_t comm) {
    char host[BYTES];
    REFUSED_EVERYWHERE("comm is NULL", ambiMpiBcast(buffer, BYTES, 0, NULL, stream));
    REFUSED_EVERYWHERE("buffer is NULL", ambiMpiBcast(PLANTED(NULL, buffer), BYTES, 0, comm, stream));
    REFUSED_EVERYWHERE("is not device", ambiMpiBcast(PLANTED(host, buffer), BYTES, 0, comm, stream));
    REFUSED_EVERYWHERE("past the end", ambiMpiBcast(buffer, PLANTED((size_t)1 << 45, BYTES), 0, comm, stream));
    REFUSED_EVERYWHERE("larger than any", ambiMpiBcast(buffer, PLANTED(SIZE_MAX, BYTES), 0, comm, stream));
    REFUSED_EVERYWHERE("root is -1", ambiMpiBcast(buffer, BYTES, PLANTED(-1, 0), comm, stream));
    REFUSED_EVERYWHERE("but the ranks are", ambiMpiBcast(buffer, BYTES, PLANTED(ranks, 0), comm, stream));
    EXPECT_EVERYWHERE(ambiErrorStreamCaptureUnsupported, "captured", broadcastInCapture(buffer, comm));
    if (ranks == 1) return;
    REFUSED_EVERYWHERE("root is", ambiMpiBcast(buffer, BYTES, PLANTED(1, 0), comm, stream));
    culprit = 1;
    REFUSED_EVERYWHERE("ambiMpiBcast: bytes is 256 on rank 0, but 0 on rank 1",
                       ambiMpiBcast(buffer, PLANTED(0, BYTES), 0, comm, stream));
    REFUSED_EVERYWHERE("called ambiMpiAgree",
                       PLANTED(ambiMpiAgree(ambiSuccess, comm), ambiMpiBcast(buffer, BYTES, 0, comm, stream)));
}

static ambiError_t reduceWith(char *input, char *output, size_t count, int type, int op, char *buffer,
                              ambiMpiComm_t comm) {
    return PLANTED(ambiMpiAllreduce(input, output, count, type, op, comm, stream),
                   ambiMpiAllreduce(buffer, buffer, 8, ambiMpiF32, ambiMpiSum, comm, stream));
}

static void refuseReductions(char *buffer, ambiMpiComm_t comm) {
    REFUSED_EVERYWHERE("input is NULL", reduceWith(NULL, buffer, 8, ambiMpiF32, ambiMpiSum, buffer, comm));
    REFUSED_EVERYWHERE("output is NULL", reduceWith(buffer, NULL, 8, ambiMpiF32, ambiMpiSum, buffer, comm));
    REFUSED_EVERYWHERE("overlap", reduceWith(buffer, buffer + 4, 8, ambiMpiF32, ambiMpiSum, buffer, comm));
    REFUSED_EVERYWHERE("aligned", reduceWith(buffer, buffer + 65, 8, ambiMpiF32, ambiMpiSum, buffer, comm));
    REFUSED_EVERYWHERE("larger", reduceWith(buffer, buffer, (size_t)1 << 62, ambiMpiF32, ambiMpiSum, buffer, comm));
    REFUSED_EVERYWHERE("type, 6,", reduceWith(buffer, buffer, 8, 6, ambiMpiSum, buffer, comm));
    REFUSED_EVERYWHERE("op, -1,", reduceWith(buffer, buffer, 8, ambiMpiF32, -1, buffer, comm));
    if (ranks == 1) return;
    REFUSED_EVERYWHERE("count is", reduceWith(buffer, buffer, 7, ambiMpiF32, ambiMpiSum, buffer, comm));
    REFUSED_EVERYWHERE("type is", reduceWith(buffer, buffer, 8, ambiMpiI32, ambiMpiSum, buffer, comm));
    REFUSED_EVERYWHERE("op is", reduceWith(buffer, buffer, 8, ambiMpiF32, ambiMpiMax, buffer, comm));
}

static void refusePairs(char *buffer, ambiMpiComm_t comm) {
    const int peer = rank ^ 1;
    const bool sends = rank % 2 == 0;
    EXPECT_REFUSAL("buffer is NULL",
                   sends ? ambiMpiSend(NULL, 8, peer, comm, stream) : ambiMpiRecv(buffer, 8, peer, comm, stream));
    EXPECT_REFUSAL("bytes is 8 on",
                   sends ? ambiMpiSend(buffer, 8, peer, comm, stream) : ambiMpiRecv(buffer, 9, peer, comm, stream));
    EXPECT_REFUSAL("called ambiMpiSend, and", ambiMpiSend(buffer, 8, peer, comm, stream));
    EXPECT_REFUSAL("called ambiMpiRecv, and", ambiMpiRecv(buffer, 8, peer, comm, stream));
}

/* The changes are to the culprit's copy of `product`. */
#define REFUSED_PRODUCT(status, words, ...)                                                                            \
    do {                                                                                                               \
        Product bad = product;                                                                                         \
        if (rank == culprit) __VA_ARGS__;                                                                              \
        EXPECT_EVERYWHERE(ambiError##status, words, multiplyProduct(&bad, comm));                                      \
    } while (0)

static void refuseProducts(ambiMpiComm_t comm) {
    const Product product = openProduct(plainDesc, 2, comm);
    REFUSED_EVERYWHERE("desc is NULL",
                       PLANTED(ambiMpiGemm(NULL, NULL, NULL, NULL, comm, stream), multiplyProduct(&product, comm)));
    REFUSED_PRODUCT(InvalidValue, "m is -1", bad.desc.m = -1);
    REFUSED_PRODUCT(InvalidValue, "m and n may be at most", bad.desc.n = INT64_MAX);
    REFUSED_PRODUCT(InvalidValue, "layout is 2", bad.desc.layout = 2);
    REFUSED_PRODUCT(InvalidValue, "lda is 1,", bad.desc.lda = 1);
    REFUSED_PRODUCT(InvalidValue, "ldc is -1,", bad.desc.ldc = -1);
    REFUSED_PRODUCT(InvalidValue, "b is larger than any", bad.desc.ldb = INT64_MAX);
    REFUSED_PRODUCT(InvalidValue, "a is NULL", bad.a.device = NULL);
    REFUSED_PRODUCT(InvalidValue, "not aligned", bad.b.device = (char *)bad.b.device + 1);
    REFUSED_PRODUCT(InvalidValue, "is not device", bad.c.device = &bad);
    REFUSED_PRODUCT(InvalidValue, "not built in", bad.desc.variant = "none");
    REFUSED_PRODUCT(NotSupported, "batchCount", bad.desc.batchCount = 2);
    REFUSED_PRODUCT(NotSupported, "epilogue", bad.desc.activation = ambiActivationRelu);
    REFUSED_PRODUCT(NotSupported, "16-bit", bad.desc.input = bad.desc.output = ambiBF16);
    REFUSED_PRODUCT(NotSupported, "Reproducible", bad.desc.precision = ambiPrecisionReproducible);
    if (ranks > 1) {
        REFUSED_PRODUCT(InvalidValue, "m is", bad.desc.m = 0);
        REFUSED_PRODUCT(InvalidValue, "n is", bad.desc.n--);
        REFUSED_PRODUCT(InvalidValue, "k is", bad.desc.k--);
        REFUSED_PRODUCT(InvalidValue, "alpha is", bad.desc.alpha = 0);
        REFUSED_PRODUCT(InvalidValue, "beta is", bad.desc.beta = 0.5);
        REFUSED_PRODUCT(InvalidValue, "input is", bad.desc.input = ambiF16);
    }
    closeProduct(&product, false);
}

void bad_arguments_fail_on_every_rank(void) {
    refuseOptions();
    ambiMpiComm_t comm = openComm((ambiMpiOptions){0});
    char *buffer = patternOnDevice(BYTES, rank);
    refuseBroadcasts(buffer, comm);
    refuseReductions(buffer, comm);
    if (ranks > 1) refusePairs(buffer, comm);
    refuseProducts(comm);
    expectPattern(buffer, BYTES, rank);
    runProduct(plainDesc, 0, comm);
    AMBI_CHECK(ambiFree(buffer));
    AMBI_CHECK(ambiMpiCommDestroy(comm));
}

/* Only the CPU's devices are each a rank's own to fill. */
static void exhaustMemory(const Product *product, ambiMpiComm_t comm) {
    size_t available = 0, total = 0;
    void *everything = NULL;
    AMBI_CHECK(ambiMemGetInfo(&available, &total));
    if (rank == culprit) AMBI_CHECK(ambiMalloc(&everything, available));
    EXPECT_EVERYWHERE(ambiErrorMemoryAllocation, "out of memory", multiplyProduct(product, comm));
    AMBI_CHECK(ambiFree(everything));
}

static void failToAllocate(const Product *product, int panel) {
    ambiMpiComm_t comm = openComm((ambiMpiOptions){0});
    spies = (Spies){.failingAllocation = PLANTED(panel, 0)};
    EXPECT_EVERYWHERE(ambiErrorMemoryAllocation, "ambiMpiGemm, on rank", multiplyProduct(product, comm));
    spies = (Spies){0};
    runProduct(plainDesc, 0, comm);
    AMBI_CHECK(ambiMpiCommDestroy(comm));
}

static void useAnotherDevice(ambiMpiComm_t comm) {
    const int own = infoOf(comm).device;
    void *buffer = NULL;
    AMBI_CHECK(ambiSetDevice(PLANTED(!own, own)));
    AMBI_CHECK(ambiMalloc(&buffer, BYTES));
    EXPECT_EVERYWHERE(ambiErrorInvalidDevice, "the current device", ambiMpiBcast(buffer, BYTES, 0, comm, stream));
    AMBI_CHECK(ambiSetDevice(own));
    REFUSED_EVERYWHERE("buffer is on device", ambiMpiBcast(buffer, BYTES, 0, comm, stream));
    AMBI_CHECK(ambiFree(buffer));
}

void failures_of_one_device_reach_every_rank(void) {
    ambiMpiComm_t comm = openComm((ambiMpiOptions){.panelDepth = 4});
    const Product product = openProduct(plainDesc, 0, comm);
    int devices = 0;
    AMBI_CHECK(ambiGetDeviceCount(&devices));
    if (devices > 1) useAnotherDevice(comm);

    void *never = NULL;
    culprit = ranks - 1;
    char words[64];
    snprintf(words, sizeof words, "on rank %d: ambiMalloc", culprit);
    EXPECT_EVERYWHERE(ambiErrorMemoryAllocation, words,
                      ambiMpiAgree(PLANTED(ambiMalloc(&never, (size_t)1 << 50), ambiSuccess), comm));
    if (ranks > 1 && onCpu()) exhaustMemory(&product, comm);
    for (int panel = 1; panel <= (ranks > 2 ? 4 : ranks > 1 ? 2 : 0); panel++) failToAllocate(&product, panel);
    AMBI_CHECK(multiplyProduct(&product, comm));
    closeProduct(&product, true);

    const Product spoilt = openProduct(plainDesc, 0, comm);
    spies = (Spies){.failingGemm = PLANTED(ranks > 1 ? 2 : 1, 0)};
    EXPECT_EVERYWHERE(ambiErrorLaunchFailure, "a planted failure", multiplyProduct(&spoilt, comm));
    spies = (Spies){0};
    freeProduct(&spoilt);
    runProduct(plainDesc, 0, comm);
    AMBI_CHECK(ambiMpiCommDestroy(comm));
}
