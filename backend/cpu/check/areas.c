#include "areas.h"

#include <link.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#include <ambi/backend/scheduler.h>

#include "memory/regions.h"
#include "runtime/checker.h"

enum { SLOTS = 1 << (ARENA_BITS - SLOT_BITS), SLOT_BYTES = 1 << SLOT_BITS, MAX_IMAGES = 256 };

char *ambiArena;
Area **ambiAreaSlots;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Cell *cells;
static uint8_t *written;
static size_t nextSlot, created;
static _Thread_local Area *sharedOfThread;

void *ambiReserve(size_t bytes) {
    void *start = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start != MAP_FAILED) return start;
    fprintf(stderr,
            "ambi check: cannot reserve %zu GiB of addresses; lift ulimit -v, and let vm.overcommit_memory be 0 or 1\n",
            bytes >> 30);
    _exit(EXIT_FAILURE);
}

/* The first of that many slots in which nothing lives, or SLOTS. */
static size_t findSlots(size_t count) {
    for (size_t run = 0, tried = 0; tried < SLOTS + count; tried++) {
        if (nextSlot == SLOTS) nextSlot = run = 0;
        const Area *holder = ambiAreaSlots[nextSlot++];
        run = holder && (holder->bytes || holder->kind == AREA_SHARED) ? 0 : run + 1;
        if (run == count) return nextSlot - count;
    }
    return SLOTS;
}

Area *ambiCreateArea(size_t bytes, AreaKind kind, int device, const char *name) {
    Area *area = bytes >> (ARENA_BITS - 2) ? NULL : malloc(sizeof *area);
    if (!area) return NULL;
    const Trace origin = name ? (Trace){0} : ambiTraceHere();
    pthread_mutex_lock(&lock);
    if (!ambiArena) {
        const size_t words = (1ULL << ARENA_BITS) / 4;
        cells = ambiReserve(words * sizeof *cells);
        written = ambiReserve(words);
        ambiAreaSlots = ambiReserve(SLOTS * sizeof(Area *));
        ambiArena = ambiReserve(1ULL << ARENA_BITS);
    }
    /* Half a slot before it, and its own size after. Starts vary, so that they fall in different cache sets. */
    const size_t count = 2 * bytes / SLOT_BYTES + 2, first = findSlots(count);
    const size_t offset = first * SLOT_BYTES + SLOT_BYTES / 2 + created++ % 13 * 256;
    const bool tracksWrites = kind == AREA_DEVICE || kind == AREA_SHARED;
    if (first < SLOTS) {
        *area = (Area){ambiArena + offset,
                       bytes,
                       cells + offset / 4,
                       tracksWrites ? written + offset / 4 : NULL,
                       kind,
                       device,
                       .room = bytes,
                       .name = name,
                       .origin = origin};
        for (size_t i = 0; i < count; i++) ambiAreaSlots[first + i] = area;
    }
    pthread_mutex_unlock(&lock);
    if (first >= SLOTS) {
        free(area);
        return NULL;
    }
    ambiPreferHugePages(area->start, bytes);
    ambiPreferHugePages(area->cells, bytes / 4 * sizeof(Cell));
    return area;
}

/* No other area shares these pages. */
static void forgetPages(void *start, size_t bytes) {
    const size_t before = (uintptr_t)start % (size_t)sysconf(_SC_PAGESIZE);
    if (start) madvise((char *)start - before, before + bytes, MADV_DONTNEED);
}

static void releaseArea(Area *area) {
    const size_t words = area->room / 4 + 1;
    forgetPages(area->start, area->room);
    forgetPages(area->cells, words * sizeof(Cell));
    forgetPages(area->written, words);
    area->bytes = 0;
}

void *ambiCheckAllocate(size_t bytes, ambiMemoryType type, int device) {
    const AreaKind kind = type == ambiMemoryTypeDevice ? AREA_DEVICE
                          : type == ambiMemoryTypeHost ? AREA_PINNED
                                                       : AREA_MANAGED;
    const Area *area = ambiCreateArea(bytes, kind, device, NULL);
    return area ? area->start : NULL;
}

bool ambiCheckRelease(void *start) {
    Area *area = ambiAreaNear(start);
    if (area) releaseArea(area);
    return area != NULL;
}

bool ambiCheckIsShared(const void *address) {
    const Area *area = ambiAreaNear(address);
    return area && area->kind == AREA_SHARED;
}

void *ambiCheckedShared(const char *name, size_t bytes) {
    Area *area = ambiCreateArea(bytes, AREA_SHARED, -1, name);
    if (!area) abort(); /* the arena holds half a million */
    area->nextOfThread = sharedOfThread;
    sharedOfThread = area;
    return area->start;
}

void ambiReleaseSharedAreas(void) {
    for (; sharedOfThread; sharedOfThread = sharedOfThread->nextOfThread) {
        releaseArea(sharedOfThread);
        sharedOfThread->kind = AREA_DEVICE; /* so that its slots may be taken */
    }
}

typedef struct {
    uintptr_t address, start;
    size_t bytes;
    bool isWatched;
    Area *area;
} Segment;

static int findSegment(struct dl_phdr_info *module, size_t size, void *asked) {
    (void)size;
    Segment *segment = asked;
    for (const ElfW(Phdr) *part = module->dlpi_phdr; part < module->dlpi_phdr + module->dlpi_phnum; part++) {
        const uintptr_t start =
            part->p_type == PT_TLS ? (uintptr_t)module->dlpi_tls_data : module->dlpi_addr + part->p_vaddr;
        if ((part->p_type != PT_TLS && part->p_type != PT_LOAD) || !start || segment->address - start >= part->p_memsz)
            continue;
        *segment = (Segment){segment->address, start & ~(uintptr_t)3, part->p_memsz + start % 4,
                             part->p_type == PT_LOAD && (part->p_flags & PF_W), NULL};
        return 1;
    }
    return 0;
}

static Area *watchSegment(Segment segment) {
    static Area images[MAX_IMAGES];
    pthread_mutex_lock(&lock);
    Area *area = images;
    while (area < images + MAX_IMAGES && area->start && (uintptr_t)area->start != segment.start) area++;
    if (area < images + MAX_IMAGES && !area->start) /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
        *area = (Area){(char *)segment.start,  segment.bytes, ambiReserve((segment.bytes / 4 + 1) * sizeof(Cell)),
                       .kind = AREA_VARIABLES, .device = -1,  .room = segment.bytes};
    pthread_mutex_unlock(&lock);
    return area < images + MAX_IMAGES ? area : NULL;
}

Area *ambiVariablesAt(const void *address, Range *known) {
    enum { REMEMBERED = 8 };
    static _Thread_local Segment recent[REMEMBERED];
    static _Thread_local unsigned found;
    for (int i = 0; i < REMEMBERED; i++)
        if (isWithin(address, *known = (Range){recent[i].start, recent[i].bytes})) return recent[i].area;
    Segment segment = {.address = (uintptr_t)address};
    dl_iterate_phdr(findSegment, &segment);
    *known = (Range){segment.start, segment.bytes};
    if (segment.isWatched) segment.area = watchSegment(segment);
    if (segment.bytes) recent[found++ % REMEMBERED] = segment;
    return segment.area;
}

void ambiDescribeArea(char *text, size_t room, const Area *area) {
    static const char *const kinds[] = {"device", "pinned", "managed"};
    const Place origin = ambiPlaceOfTrace(&area->origin);
    if (area->kind == AREA_VARIABLES) snprintf(text, room, "the program's variables");
    else if (area->kind == AREA_SHARED) snprintf(text, room, "%s, %zu bytes of shared memory", area->name, area->bytes);
    else
        snprintf(text, room, "%zu bytes of %s memory allocated at %s:%d", area->room, kinds[area->kind], origin.file,
                 origin.line);
}
