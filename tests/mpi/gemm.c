/* The distributed matmul, on good arguments. */
#include <semaphore.h>
#include <time.h>

#include "product.h"
#include "spies.h"

/* Every rank draws the same numbers. */
static int pick(int count) {
    static unsigned short seed[3] = {1, 2, 3};
    return (int)(nrand48(seed) % count);
}

static ambiGemmDesc randomDesc(int64_t m, int64_t n, int64_t k, int layoutBits) {
    static const struct {
        ambiDataType input, output;
        ambiPrecision precision;
    } modes[] = {{ambiF32, ambiF32, ambiPrecisionDefault}, {ambiF64, ambiF64, ambiPrecisionDefault},
                 {ambiF16, ambiF32, ambiPrecisionDefault}, {ambiBF16, ambiF32, ambiPrecisionDefault},
                 {ambiF32, ambiF32, ambiPrecisionSplit},   {ambiF32, ambiF32, ambiPrecisionTF32}};
    static const double alphas[] = {1, -2, 0.5}, betas[] = {0, 1, -3};
    const int mode = pick(LENGTH(modes)), alpha = pick(LENGTH(alphas)), beta = pick(LENGTH(betas));
    return (ambiGemmDesc){.layout = layoutBits >> 2 & 1,
                          .transA = layoutBits & 1,
                          .transB = layoutBits >> 1 & 1,
                          .m = m,
                          .n = n,
                          .k = k,
                          .alpha = alphas[alpha],
                          .beta = betas[beta],
                          .input = modes[mode].input,
                          .output = modes[mode].output,
                          .precision = modes[mode].precision};
}

/* Both calls use the communicator's panels, and nothing else orders them. */
static void multiplyInTwoStreams(ambiMpiComm_t comm) {
    const Product first = openProduct(randomDesc(90, 80, 70, 0), 0, comm),
                  second = openProduct(randomDesc(30, 20, 70, 3), 0, comm);
    AMBI_CHECK(multiplyProduct(&first, comm));
    AMBI_CHECK(ambiMpiGemm(&second.desc, second.a.device, second.b.device, second.c.device, comm, NULL));
    AMBI_CHECK(ambiStreamSynchronize(NULL));
    closeProduct(&first, true);
    closeProduct(&second, true);
}

/* The padding differs from rank to rank, as leading dimensions may. */
static void tryGrid(int gridRows) {
    static const int64_t edges[][3] = {{0, 5, 5}, {5, 0, 5}, {5, 5, 0}, {1, 1, 1}, {1, 9, 2}, {9, 1, 3}, {2, 2, 19}};
    ambiMpiComm_t comm = openComm((ambiMpiOptions){.gridRows = gridRows, .chunkBytes = 256, .panelDepth = 6});
    for (int i = 0; i < LENGTH(edges); i++)
        runProduct(randomDesc(edges[i][0], edges[i][1], edges[i][2], pick(8)), rank % 3, comm);
    for (int layoutBits = 0; layoutBits < 8; layoutBits++) {
        const int m = 1 + pick(40), n = 1 + pick(40), k = 1 + pick(30);
        runProduct(randomDesc(m, n, k, layoutBits), rank % 3, comm);
    }
    runProduct((ambiGemmDesc){.m = 7, .n = 9, .k = 8, .alpha = 0, .beta = 2}, 1, comm);
    AMBI_CHECK(ambiMpiCommDestroy(comm));

    comm = openComm((ambiMpiOptions){.gridRows = gridRows});
    multiplyInTwoStreams(comm);
    runProduct(randomDesc(203, 197, 411, pick(8)), 0, comm);
    AMBI_CHECK(ambiMpiCommDestroy(comm));
}

void gemm_is_exact_on_any_grid_size_and_layout(void) {
    for (int gridRows = 1; gridRows <= ranks; gridRows++)
        if (ranks % gridRows == 0) tryGrid(gridRows);
}

static sem_t secondPanelArrived;

static void holdStream(void *unused) {
    (void)unused;
    const struct timespec deadline = {.tv_sec = time(NULL) + 30};
    EXPECT(sem_timedwait(&secondPanelArrived, &deadline) == 0, "the second panel waits for the first multiply");
}

/* The first multiply cannot run until the second is about to be enqueued, which its panels' transfer precedes. */
static void holdFirstMultiply(void) {
    if (spies.gemms == 1) AMBI_CHECK(ambiLaunchHostFunc(stream, holdStream, NULL));
    if (spies.gemms == 2) sem_post(&secondPanelArrived);
}

void gemm_overlaps_transfers_within_four_panels(void) {
    enum { SIDE = 48, DEPTH = 16, K = 12 * DEPTH };
    const ambiGemmDesc desc = {.m = SIDE, .n = SIDE, .k = K, .alpha = 1};
    ambiMpiComm_t comm = openComm((ambiMpiOptions){.panelDepth = DEPTH});
    const ambiMpiInfo info = infoOf(comm);
    const Product product = openProduct(desc, 0, comm);
    spies = (Spies){0};
    AMBI_CHECK(multiplyProduct(&product, comm)); /* unheld, since a card may wait for all streams to load a kernel */

    sem_init(&secondPanelArrived, 0, 0);
    spies = (Spies){.beforeGemm = ranks > 1 ? holdFirstMultiply : NULL, .allocatedBytes = spies.allocatedBytes};
    AMBI_CHECK(multiplyProduct(&product, comm));
    closeProduct(&product, true);
    const size_t widths =
        (size_t)(info.gridColumns > 1 ? SIDE / info.gridRows : 0) + (info.gridRows > 1 ? SIDE / info.gridColumns : 0);
    EXPECT_THAT(spies.gemms == (ranks > 1 ? K / DEPTH : 1));
    EXPECT_THAT(spies.allocatedBytes == 2 * widths * DEPTH * sizeof(float));
    EXPECT_THAT(spies.movedBytes == widths * K * sizeof(float));
    spies = (Spies){0};
    sem_destroy(&secondPanelArrived);
    AMBI_CHECK(ambiMpiCommDestroy(comm));
}
