#include "host_memory.h"

#include <link.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

#include <ambi/backend/scheduler.h>

enum { REMEMBERED_PARTS = 64, MAX_VIRTUAL_TABLES = 256 };

typedef struct Names {
    struct Names *next;
    char text[]; /* with a space before and after each */
} Names;

Range ambiRegisteredSpan;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Allocation *registered, *images;
static Names *_Atomic deviceNames;
static const void *_Atomic virtualTables[2][MAX_VIRTUAL_TABLES]; /* the host's, then the kernels' */

static Range rangeOf(const Allocation *allocation) { return (Range){(uintptr_t)allocation->start, allocation->bytes}; }

void ambiWatchRegistered(void *start, size_t bytes) {
    Allocation *added = ambiWatchRange((Range){(uintptr_t)start, bytes}, REGISTERED_MEMORY);
    uintptr_t low = (uintptr_t)start, high = low + bytes;
    pthread_mutex_lock(&lock);
    added->next = registered;
    registered = added;
    if (ambiRegisteredSpan.bytes && ambiRegisteredSpan.start < low) low = ambiRegisteredSpan.start;
    RAISE(high, ambiRegisteredSpan.start + ambiRegisteredSpan.bytes);
    ambiRegisteredSpan = (Range){low, high - low};
    pthread_mutex_unlock(&lock);
}

static Allocation **findRegistered(const void *address) {
    Allocation **link = &registered;
    while (*link && !isWithin(address, rangeOf(*link))) link = &(*link)->next;
    return link;
}

void ambiForgetRegistered(void *start) {
    pthread_mutex_lock(&lock);
    Allocation **link = findRegistered(start), *found = *link;
    if (found) *link = found->next;
    if (!registered) ambiRegisteredSpan.bytes = 0;
    pthread_mutex_unlock(&lock);
    if (found) ambiReleaseAllocation(found);
}

Allocation *ambiRegisteredAt(const void *address) {
    static _Thread_local Allocation *last;
    if (!isWithin(address, ambiRegisteredSpan)) return NULL;
    if (last && isWithin(address, rangeOf(last))) return last;
    pthread_mutex_lock(&lock);
    last = *findRegistered(address);
    pthread_mutex_unlock(&lock);
    return last;
}

bool ambiCheckedVariables(const char *names) {
    Names *added = ambiOrStop(malloc(sizeof *added + strlen(names) + sizeof "  "));
    sprintf(added->text, " %s ", names);
    added->next = deviceNames;
    while (!atomic_compare_exchange_weak(&deviceNames, &added->next, added)) {}
    return true;
}

static bool isListed(const char *name, size_t length) {
    for (const Names *names = deviceNames; names; names = names->next)
        for (const char *space = names->text; space[1]; space = strchr(space + 1, ' '))
            if (strncmp(space + 1, name, length) == 0 && space[1 + length] == ' ') return true;
    return false;
}

/* A mangled symbol spells each name after its length. Any of them will do, so an error here hides a fault, and makes
 * none up. */
static bool isDeviceSymbol(const char *symbol) {
    if (strncmp(symbol, "_Z", 2) != 0) return isListed(symbol, strcspn(symbol, "."));
    if (strncmp(symbol, "_ZG", 3) == 0) return true; /* a static's guard, or a temporary that a reference holds */
    for (const char *digit = symbol; (digit = strpbrk(digit, "123456789")); digit++) {
        char *name = NULL;
        const size_t length = strtoul(digit, &name, 10);
        if (length <= strlen(name) && isListed(name, length)) return true;
    }
    return false;
}

typedef struct {
    const void *address;
    Range range, relocated; /* its segment; and the part that is read-only once the loader has done */
    bool isWritable;
} Segment;

static int findSegment(struct dl_phdr_info *module, size_t size, void *asked) {
    (void)size;
    Segment *segment = asked;
    segment->relocated = (Range){0};
    for (const ElfW(Phdr) *part = module->dlpi_phdr; part < module->dlpi_phdr + module->dlpi_phnum; part++) {
        const bool isThreadLocal = part->p_type == PT_TLS && module->dlpi_tls_data;
        const Range range = {isThreadLocal ? (uintptr_t)module->dlpi_tls_data : module->dlpi_addr + part->p_vaddr,
                             part->p_memsz};
        if (part->p_type == PT_GNU_RELRO) segment->relocated = range;
        if ((!isThreadLocal && part->p_type != PT_LOAD) || !isWithin(segment->address, range)) continue;
        segment->range = range;
        segment->isWritable = !isThreadLocal && (part->p_flags & PF_W);
    }
    return segment->range.bytes > 0;
}

static Allocation *watchSegment(Range range) {
    pthread_mutex_lock(&lock);
    Allocation *image = images;
    while (image && (uintptr_t)image->start + image->bytes != range.start + range.bytes) image = image->next;
    if (!image) {
        image = ambiWatchRange(range, VARIABLES);
        image->next = images;
        images = image;
    }
    pthread_mutex_unlock(&lock);
    return image;
}

static ImagePart findPart(const void *address) {
    Segment segment = {.address = address};
    if (!dl_iterate_phdr(findSegment, &segment)) return (ImagePart){.use = IN_NO_IMAGE};
    if (!segment.isWritable) return (ImagePart){CONSTANT_DATA, .range = segment.range};
    const Symbol symbol = ambiSymbolAt((uintptr_t)address);
    const Range range = symbol.name ? (Range){symbol.start, symbol.bytes} : (Range){(uintptr_t)address, 1};
    if (isWithin(address, segment.relocated))
        return (ImagePart){symbol.name && strncmp(symbol.name, "_ZTV", 4) == 0 ? VIRTUAL_TABLE : CONSTANT_DATA,
                           .range = range};
    Allocation *variables = watchSegment(segment.range);
    if (symbol.name)
        return (ImagePart){isDeviceSymbol(symbol.name) ? DEVICE_VARIABLE : HOST_VARIABLE, range, variables};
    const bool hasSymbols = ambiSymbolAt((uintptr_t)findPart).name && isWithin(&images, segment.range);
    return (ImagePart){hasSymbols ? BETWEEN_VARIABLES : DEVICE_VARIABLE, range, variables};
}

ImagePart ambiImagePartAt(const void *address) {
    static _Thread_local ImagePart recent[REMEMBERED_PARTS];
    static _Thread_local unsigned found;
    for (int i = 0; i < REMEMBERED_PARTS; i++)
        if (isWithin(address, recent[i].range)) return recent[i];
    const ImagePart part = findPart(address);
    if (part.use != IN_NO_IMAGE) recent[found++ % REMEMBERED_PARTS] = part;
    return part;
}

void ambiNoteVirtualTable(const void *table, bool inKernel) {
    for (int i = 0; i < MAX_VIRTUAL_TABLES; i++) {
        const void *held = virtualTables[inKernel][i];
        if (!held && atomic_compare_exchange_strong(&virtualTables[inKernel][i], &held, table)) return;
        if (held == table) return;
    }
}

static bool hasTableIn(bool inKernel, Range range) {
    for (int i = 0; i < MAX_VIRTUAL_TABLES && virtualTables[inKernel][i]; i++)
        if (isWithin(virtualTables[inKernel][i], range)) return true;
    return false;
}

bool ambiIsHostsVirtualTable(Range range) {
    const bool kernelsAreListed = !virtualTables[true][MAX_VIRTUAL_TABLES - 1];
    return kernelsAreListed && hasTableIn(false, range) && !hasTableIn(true, range);
}
