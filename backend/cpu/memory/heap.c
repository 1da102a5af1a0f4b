#include "heap.h"

#include <pthread.h>
#include <sys/mman.h>

#include "runtime/observer.h"
#include "scheduler/fiber.h"

enum {
    ALIGNMENT = 256,
    MARGIN_BYTES = 2 << 20, /* at each end of a mapping: a GPU's page */
    /* Between two small allocations. An odd multiple of the alignment spreads them over the cache's sets. */
    GAP_BYTES = 3 * ALIGNMENT,
    /* Size class c has 2^c bytes. Small classes share slabs, and a larger allocation has a mapping to itself. */
    SMALLEST_CLASS = 8,
    LARGEST_SLAB_CLASS = 18,
    SLAB_BYTES = 4 << 20,
    /* Freed mappings are kept for reuse, within these bounds, since fresh pages are slow. */
    LARGEST_KEPT_CLASS = 25,
    MOST_KEPT_BYTES = 128 << 20,
    /* The starts of large allocations are staggered within a page. */
    STAGGER_STEPS = 13,
    SMALLEST_PAGE = 4096,
};

typedef struct {
    char **freed;
    size_t count, room;
    char *fresh, *freshEnd; /* what is left of its latest slab */
} SizeClass;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static SizeClass classes[LARGEST_KEPT_CLASS + 1];
static size_t keptBytes, mappings;

static int classOf(size_t bytes) {
    return bytes <= 1 << SMALLEST_CLASS ? SMALLEST_CLASS : 64 - __builtin_clzll(bytes - 1);
}

static size_t roomFor(size_t bytes) {
    return classOf(bytes) <= LARGEST_KEPT_CLASS ? (size_t)1 << classOf(bytes) : bytes;
}

static char *mapWithMargins(size_t bytes) {
    char *mapping = mmap(NULL, bytes + 2 * MARGIN_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return mapping == MAP_FAILED ? NULL : mapping + MARGIN_BYTES;
}

static char *takeFromSlab(SizeClass *class, size_t room) {
    if (!class->fresh || class->fresh + room > class->freshEnd) {
        class->fresh = mapWithMargins(SLAB_BYTES);
        if (!class->fresh) return NULL;
        class->freshEnd = class->fresh + SLAB_BYTES;
    }
    char *start = class->fresh;
    class->fresh += room + GAP_BYTES;
    return start;
}

static char *take(size_t bytes) {
    const int number = classOf(bytes);
    const size_t room = roomFor(bytes);
    if (number <= LARGEST_KEPT_CLASS && classes[number].count > 0) {
        if (number > LARGEST_SLAB_CLASS) keptBytes -= room;
        return classes[number].freed[--classes[number].count];
    }
    if (number <= LARGEST_SLAB_CLASS) return takeFromSlab(&classes[number], room);
    char *start = mapWithMargins(room);
    if (!start) return NULL;
    ambiPreferHugePages(start, bytes);
    return start + mappings++ % STAGGER_STEPS * ALIGNMENT;
}

static bool keep(char *start, size_t bytes) {
    const int number = classOf(bytes);
    const size_t counted = number > LARGEST_SLAB_CLASS ? roomFor(bytes) : 0;
    if (number > LARGEST_KEPT_CLASS || keptBytes + counted > MOST_KEPT_BYTES) return false;
    SizeClass *class = &classes[number];
    if (class->count == class->room) {
        char **grown = reallocarray(class->freed, 2 * class->room + 1, sizeof *grown);
        if (!grown) return false;
        class->freed = grown;
        class->room = 2 * class->room + 1;
    }
    class->freed[class->count++] = start;
    keptBytes += counted;
    return true;
}

void *ambiHeapAllocate(size_t bytes, ambiMemoryType type, int device) {
    if (&ambiRuntimeChecker) return ambiRuntimeChecker.allocate(bytes, type, device);
    void *start = NULL;
    if (ambiIsSanitized())
        return posix_memalign(&start, ALIGNMENT, bytes) == 0 ? start : NULL; /* which finds overruns */
    pthread_mutex_lock(&lock);
    start = take(bytes);
    pthread_mutex_unlock(&lock);
    return start;
}

void ambiHeapFree(void *start, size_t bytes) {
    if (&ambiRuntimeChecker) {
        ambiRuntimeChecker.release(start);
    } else if (ambiIsSanitized()) {
        free(start);
    } else {
        pthread_mutex_lock(&lock);
        const bool isKept = keep(start, bytes);
        pthread_mutex_unlock(&lock);
        char *mapping = (char *)start - (uintptr_t)start % SMALLEST_PAGE - MARGIN_BYTES;
        if (!isKept && classOf(bytes) > LARGEST_SLAB_CLASS) munmap(mapping, roomFor(bytes) + 2 * MARGIN_BYTES);
    }
}

bool ambiHasOwnPages(size_t bytes) { return classOf(bytes) > LARGEST_SLAB_CLASS; }

void ambiPreferHugePages(void *start, size_t bytes) {
    enum { HUGE_PAGE = 2 << 20, FEWEST = 8 };
    const size_t before = -(uintptr_t)start % HUGE_PAGE;
    if (bytes / HUGE_PAGE >= FEWEST)
        madvise((char *)start + before, (bytes - before) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
}
