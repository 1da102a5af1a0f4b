#include "hostcall.h"

#include <pthread.h>
#include <stdio.h>
#include <sys/mman.h>

#include "allocations.h"
#include "format.h"
#include "settings.h"

/* The device library takes a free packet without looking, so there is one for every wave that a card can hold. */
enum { PACKETS = 1 << 14, PAYLOAD_WORDS = 8, PACKET_IS_READY = 1 };
enum { SERVICE_PRINTF = 2, SERVICE_MEMORY = 3 };

typedef struct {
    uint64_t next, lanes;
    uint32_t service;
    _Atomic uint32_t control;
} Header;

typedef uint64_t Payload[MAX_LANES][PAYLOAD_WORDS];

/* The start of AMD's amd_signal_t. A wave interrupts only for one that has a mailbox. */
typedef struct {
    int64_t kind, value;
    uint64_t *mailbox;
    uint32_t event;
} Signal;

/* A stack's top, like a header's `next`, is a packet's index with a tag above it, or 0. */
typedef struct {
    Header *headers;
    Payload *payloads;
    Signal *doorbell;
    uint64_t freeStack;
    _Atomic uint64_t readyStack;
    uint64_t indexMask;

    Signal signal;
    uint64_t mailbox;
    Header headerStorage[PACKETS];
    Payload payloadStorage[PACKETS];
} Buffer;

static Buffer *buffer;
static void *heap;
static GMutex lock;
static GHashTable *messages; /* the GByteArray of each printf that has begun, by its number */

static void *mapForKernels(size_t bytes) {
    void *start = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED) stopProgram(EXIT_REFUSED, "there is no memory for the device's printf and malloc");
    addAllocation(start, bytes, MEMORY_OF_RUNTIME, 0);
    return start;
}

static void makeBuffer(void) {
    enum { USER_SIGNAL = 1 };
    buffer = mapForKernels(sizeof *buffer);
    buffer->headers = buffer->headerStorage;
    buffer->payloads = buffer->payloadStorage;
    buffer->doorbell = &buffer->signal;
    buffer->signal = (Signal){.kind = USER_SIGNAL, .mailbox = &buffer->mailbox};
    buffer->indexMask = PACKETS - 1;
    buffer->freeStack = PACKETS - 1;
    for (uint64_t i = 1; i < PACKETS; i++) buffer->headerStorage[i].next = i - 1;
    messages = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, (GDestroyNotify)g_byte_array_unref);
}

void *hostcallBuffer(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, makeBuffer);
    return buffer;
}

/* Only the allocator's tables. It asks the host for the memory that it hands out. */
static void makeHeap(void) { heap = mapForKernels(1 << 20); }

void *deviceHeap(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, makeHeap);
    return heap;
}

/* A message's first word says whether it is for stderr. Returns what printf does. */
static int printMessage(const GByteArray *message) {
    enum { TO_STDERR = 1, CONTROL_BYTES = 8 };
    g_autoptr(GString) text = g_string_new("");
    if (message->len < CONTROL_BYTES) return -1;
    const bool formatted =
        formatMessage(text, (const char *)message->data + CONTROL_BYTES, message->len - CONTROL_BYTES);
    FILE *stream = message->data[0] & TO_STDERR ? stderr : stdout;
    fwrite(text->str, 1, text->len, stream);
    fflush(stream);
    return formatted ? (int)text->len : -1;
}

/* A message comes in pieces. The first word of each says whether it begins or ends one, how many words follow, and the
 * message's number, which the host gives in its answer to the first. */
static void servePrintf(const Wave *wave, uint64_t payload[PAYLOAD_WORDS]) {
    enum { BEGINS = 1, ENDS = 2, LENGTH_SHIFT = 5, NUMBER_SHIFT = 8 };
    static int64_t lastNumber;
    const uint64_t piece = payload[0];
    const int64_t number = piece & BEGINS ? ++lastNumber : (int64_t)(piece >> NUMBER_SHIFT);
    if (piece & BEGINS) g_hash_table_insert(messages, g_memdup2(&number, sizeof number), g_byte_array_new());
    GByteArray *message = g_hash_table_lookup(messages, &number);
    if (!message) stopWave(wave, "the kernel continues a printf that it has not begun");
    g_byte_array_append(message, (const guint8 *)&payload[1], (piece >> LENGTH_SHIFT & 7) * sizeof *payload);
    payload[0] = (uint64_t)number << NUMBER_SHIFT | (piece & lowBits(NUMBER_SHIFT) & ~(uint64_t)BEGINS);
    if (!(piece & ENDS)) return;
    payload[0] = (uint64_t)printMessage(message);
    g_hash_table_remove(messages, &number);
}

/* An address to free, or else a size to allocate. The library tells its slabs from large blocks by their alignment. */
static void serveMemory(const Wave *wave, uint64_t payload[PAYLOAD_WORDS]) {
    enum { SLAB_BYTES = 2 << 20, PAGE_BYTES = 4096 };
    static GHashTable *given;
    if (!given) given = g_hash_table_new(NULL, NULL);
    void *block = (void *)(uintptr_t)payload[0]; /* NOLINT(performance-no-int-to-ptr) */
    if (block) {
        if (!g_hash_table_remove(given, block)) stopWave(wave, "the kernel frees %p, which malloc did not give", block);
        releaseForKernels(block);
        return;
    }
    block = allocateForKernels(payload[1], payload[1] == SLAB_BYTES ? SLAB_BYTES : PAGE_BYTES);
    if (block) g_hash_table_add(given, block);
    payload[0] = (uintptr_t)block;
}

void serveHostcalls(const Wave *wave) {
    hostcallBuffer();
    g_mutex_lock(&lock);
    for (uint64_t top = atomic_exchange(&buffer->readyStack, 0); top != 0;) {
        Header *header = &buffer->headerStorage[top % PACKETS];
        EACH_LANE (lane, header->lanes) {
            uint64_t *payload = buffer->payloadStorage[top % PACKETS][lane];
            if (header->service == SERVICE_PRINTF) servePrintf(wave, payload);
            else if (header->service == SERVICE_MEMORY) serveMemory(wave, payload);
            else stopWave(wave, "hostcall service %u is not supported", header->service);
        }
        top = header->next; /* before the packet's wave may reuse it */
        header->control &= ~(uint32_t)PACKET_IS_READY;
    }
    g_mutex_unlock(&lock);
}
