/* Sizes past 2^31. */
#include "product.h"
#include "spies.h"

static const size_t pastAnInt = ((size_t)1 << 31) + 4104;

static ambiError_t sendToSecond(void *buffer, size_t bytes, ambiMpiComm_t comm) {
    return rank == 0 ? ambiMpiSend(buffer, bytes, 1, comm, stream) : ambiMpiRecv(buffer, bytes, 0, comm, stream);
}

static void expectChunksToCover(const char *buffer) {
    EXPECT_THAT(spies.movedBytes == pastAnInt && spies.movedUpTo == buffer + pastAnInt);
    EXPECT_THAT(spies.largestChunk == (size_t)1 << 30);
    spies = (Spies){.dropsData = true};
}

/* A's two rows lie further apart than a card's 2-D copy can step. Each rank holds one column of it, which is 1 and 2.
 */
static void multiplyWithHugePitch(char *a, ambiMpiComm_t comm) {
    const ambiGemmDesc desc = {.m = 2, .n = 2, .k = 2, .lda = (1 << 29) + 2, .ldb = 1, .ldc = 1, .alpha = 1};
    const float column[] = {1, 2};
    void *b = copyToDevice(column, sizeof column), *c = patternOnDevice(2 * sizeof(float), 0);
    for (int row = 0; row < 2; row++)
        AMBI_CHECK(ambiMemcpy((float *)a + row * desc.lda, &(float){(float)row + 1}, sizeof(float), ambiMemcpyDefault));
    AMBI_CHECK(ambiDeviceSynchronize());
    AMBI_CHECK(ambiMpiGemm(&desc, a, b, c, comm, stream));
    float *got = copyToHost(c, 2 * sizeof(float));
    EXPECT_THAT(got[0] == 3 && got[1] == 6);
    free(got);
    AMBI_CHECK(ambiFree(b));
    AMBI_CHECK(ambiFree(c));
}

/* Cheap, since next to none of the memory is touched. */
void sizes_past_an_int_are_cut_into_chunks(void) {
    EXPECT_THAT(ranks == 2);
    ambiMpiComm_t comm = openComm((ambiMpiOptions){.gridRows = 1});
    char *buffer = NULL;
    AMBI_CHECK(ambiMalloc((void **)&buffer, pastAnInt));
    multiplyWithHugePitch(buffer, comm);
    if (infoOf(comm).transport == ambiMpiDirect) {
        spies = (Spies){.dropsData = true};
        AMBI_CHECK(sendToSecond(buffer, pastAnInt, comm));
        expectChunksToCover(buffer);
        AMBI_CHECK(ambiMpiBcast(buffer, pastAnInt, 1, comm, stream));
        expectChunksToCover(buffer);
        AMBI_CHECK(ambiMpiAllreduce(buffer, buffer, pastAnInt / 4, ambiMpiF32, ambiMpiSum, comm, stream));
        expectChunksToCover(buffer);
        spies = (Spies){0};
    }
    AMBI_CHECK(ambiFree(buffer));
    AMBI_CHECK(ambiMpiCommDestroy(comm));
}

static void moveLargeBuffers(ambiMpiComm_t comm) {
    for (int sender = 0; sender < 2; sender++) {
        void *buffer = patternOnDevice(pastAnInt, rank);
        AMBI_CHECK(sender == 0 ? sendToSecond(buffer, pastAnInt, comm)
                               : ambiMpiBcast(buffer, pastAnInt, 1, comm, stream));
        expectPattern(buffer, pastAnInt, sender);
        AMBI_CHECK(ambiFree(buffer));
    }
}

/* Reads the result in pieces. On the CPU the count stays within an int, to fit in memory. */
static void reduceLargeBuffer(ambiMpiComm_t comm) {
    enum { PIECE = 1 << 20 };
    const size_t count = onCpu() ? pastAnInt / 4 : pastAnInt;
    uint32_t *buffer = NULL;
    AMBI_CHECK(ambiMalloc((void **)&buffer, count * 4));
    AMBI_CHECK(ambiMemsetAsync(buffer, rank + 1, count * 4, stream));
    AMBI_CHECK(ambiMpiAllreduce(buffer, buffer, count, ambiMpiU32, ambiMpiSum, comm, stream));
    for (size_t first = 0; first < count; first += PIECE) {
        const size_t length = count - first < PIECE ? count - first : PIECE;
        uint32_t *got = copyToHost(buffer + first, length * 4);
        for (size_t i = 0; i < length; i++) EXPECT(got[i] == 0x03030303, "element %zu is %#x", first + i, got[i]);
        free(got);
    }
    AMBI_CHECK(ambiFree(buffer));
}

void really_moves_more_than_two_gibibytes(void) {
    enum { DEPTH = 1024, ROWS = (1 << 19) + 3 };
    EXPECT_THAT(ranks == 2);
    ambiMpiComm_t comm = openComm((ambiMpiOptions){.gridRows = 1, .panelDepth = DEPTH});
    moveLargeBuffers(comm);
    reduceLargeBuffer(comm);
    spies = (Spies){0};
    runProduct((ambiGemmDesc){.m = ROWS, .n = 2, .k = 2 * DEPTH, .alpha = 1, .beta = 1}, 0, comm);
    EXPECT_THAT(spies.gemms == 2 && spies.movedBytes / 2 > (size_t)1 << 31);
    AMBI_CHECK(ambiMpiCommDestroy(comm));
}
