/* Send, receive, broadcast and all-reduce, on good arguments. */
#include <unistd.h>

#include "worker.h"

enum { CHUNK = 4096, GUARD = 16 };

static void linger(void *unused) { (void)unused, usleep(3000); }

/* A buffer that gets its pattern late in the stream, so a transfer that does not wait reads or leaves the wrong bytes.
 */
static char *fillLate(size_t bytes, const void *pattern) {
    char *buffer = patternOnDevice(bytes + GUARD, 99);
    AMBI_CHECK(ambiLaunchHostFunc(stream, linger, NULL));
    AMBI_CHECK(ambiMemcpyAsync(buffer, pattern, bytes + GUARD, ambiMemcpyDefault, stream));
    return buffer;
}

static void expectAndFree(char *buffer, size_t bytes, int sender) {
    expectPattern(buffer, bytes, sender);
    expectPattern(buffer + bytes, 1, rank + (int)(bytes % 251));
    AMBI_CHECK(ambiFree(buffer));
}

static void passRound(ambiMpiComm_t comm, size_t bytes, const void *pattern) {
    const int next = (rank + 1) % ranks, previous = (rank + ranks - 1) % ranks;
    char *in = fillLate(bytes, pattern), *out = fillLate(bytes, pattern);
    if (rank % 2 == 0) AMBI_CHECK(ambiMpiSend(out, bytes, next, comm, stream));
    AMBI_CHECK(ambiMpiRecv(in, bytes, previous, comm, stream));
    if (rank % 2 == 1) AMBI_CHECK(ambiMpiSend(out, bytes, next, comm, stream));
    expectAndFree(in, bytes, previous);
    expectAndFree(out, bytes, rank);
}

/* The first upload is still queued when the second call, in another stream, wants the same pinned buffer. */
static void alternateStreams(ambiMpiComm_t comm) {
    ambiStream_t other;
    AMBI_CHECK(ambiStreamCreateWithFlags(&other, ambiStreamNonBlocking));
    for (int secondRoot = 0; secondRoot < 2; secondRoot++) {
        void *first = patternOnDevice(CHUNK, rank), *second = patternOnDevice(CHUNK, 50 + rank);
        if (rank > 0) AMBI_CHECK(ambiLaunchHostFunc(stream, linger, NULL));
        AMBI_CHECK(ambiMpiBcast(first, CHUNK, 0, comm, stream));
        AMBI_CHECK(ambiMpiBcast(second, CHUNK, secondRoot % ranks, comm, other));
        AMBI_CHECK(ambiStreamSynchronize(other));
        expectPattern(first, CHUNK, 0);
        expectPattern(second, CHUNK, 50 + secondRoot % ranks);
        AMBI_CHECK(ambiFree(first));
        AMBI_CHECK(ambiFree(second));
    }
    AMBI_CHECK(ambiStreamDestroy(other));
}

void transfers_arrive_whole_and_in_stream_order(void) {
    static const size_t sizes[] = {0, 1, CHUNK - 1, CHUNK, CHUNK + 1, 2 * CHUNK, 7 * CHUNK + 5};
    ambiMpiComm_t comm = openComm((ambiMpiOptions){.chunkBytes = CHUNK});
    void *pattern = patternOnDevice(8 * CHUNK, rank);
    for (int i = 0; i < LENGTH(sizes); i++) {
        char *buffer = fillLate(sizes[i], pattern);
        AMBI_CHECK(ambiMpiBcast(buffer, sizes[i], i % ranks, comm, stream));
        expectAndFree(buffer, sizes[i], i % ranks);
        if (ranks > 1) passRound(comm, sizes[i], pattern);
    }
    AMBI_CHECK(ambiMpiBcast(NULL, 0, 0, comm, NULL));
    alternateStreams(comm);
    AMBI_CHECK(ambiFree(pattern));
    AMBI_CHECK(ambiMpiCommDestroy(comm));
}

/* Small and of both signs, so every result is exact, and the unsigned types order them differently. */
static int termOf(int from, size_t index) { return (int)((index * 5 + (size_t)from * (index % 3 + 1)) % 7) - 3; }

#define DEFINE_FILL(Type)                                                                                              \
    static void fill_##Type(void *values, size_t count, int first, int end, ambiMpiOp op) {                            \
        for (size_t i = 0; i < count; i++) {                                                                           \
            Type all = (Type)termOf(first, i);                                                                         \
            for (int from = first + 1; from < end; from++) {                                                           \
                const Type one = (Type)termOf(from, i);                                                                \
                all = (Type[]){all + one, all * one, one < all ? one : all, one > all ? one : all}[op];                \
            }                                                                                                          \
            ((Type *)values)[i] = all;                                                                                 \
        }                                                                                                              \
    }
DEFINE_FILL(float)
DEFINE_FILL(double)
DEFINE_FILL(int32_t)
DEFINE_FILL(int64_t)
DEFINE_FILL(uint32_t)
DEFINE_FILL(uint64_t)

static void reduce(ambiMpiComm_t comm, size_t count, ambiMpiType type, ambiMpiOp op, bool inPlace) {
    static const struct {
        size_t bytes;
        void (*fill)(void *values, size_t count, int first, int end, ambiMpiOp op);
    } types[] = {
        [ambiMpiF32] = {4, fill_float},   [ambiMpiF64] = {8, fill_double},   [ambiMpiI32] = {4, fill_int32_t},
        [ambiMpiI64] = {8, fill_int64_t}, [ambiMpiU32] = {4, fill_uint32_t}, [ambiMpiU64] = {8, fill_uint64_t}};
    const size_t bytes = count * types[type].bytes;
    void *host = malloc(bytes + 1);
    types[type].fill(host, count, rank, rank + 1, op);
    void *input = copyToDevice(host, bytes), *output = inPlace ? input : patternOnDevice(bytes, 0);
    AMBI_CHECK(ambiMpiAllreduce(input, output, count, type, op, comm, stream));
    void *got = copyToHost(output, bytes);
    types[type].fill(host, count, 0, ranks, op);
    EXPECT(memcmp(got, host, bytes) == 0, "a wrong result for %zu of type %d, op %d", count, type, op);
    if (!inPlace) AMBI_CHECK(ambiFree(output));
    AMBI_CHECK(ambiFree(input));
    free(got);
    free(host);
}

void allreduce_takes_each_type_and_op(void) {
    ambiMpiComm_t comm = openComm((ambiMpiOptions){.chunkBytes = 1000});
    for (ambiMpiType type = ambiMpiF32; type <= ambiMpiU64; type++)
        for (ambiMpiOp op = ambiMpiSum; op <= ambiMpiMax; op++) reduce(comm, 601, type, op, (type + op) % 2);
    reduce(comm, 0, ambiMpiF32, ambiMpiSum, false);
    reduce(comm, 1, ambiMpiF64, ambiMpiSum, false);
    AMBI_CHECK(ambiMpiCommDestroy(comm));

    comm = openComm((ambiMpiOptions){0});
    reduce(comm, 600000, ambiMpiI32, ambiMpiSum, true);
    AMBI_CHECK(ambiMpiCommDestroy(comm));
}
