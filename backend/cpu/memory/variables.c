#include "variables.h"

#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include <ambi/backend/scheduler.h>

#include "heap.h"
#include "runtime/devices.h"
#include "runtime/observer.h"

enum { BUCKETS = 1021 };

/* A kernel may be preempted anywhere, so it reads these with no lock, and none is ever freed. */
typedef struct Variable {
    struct Variable *next, *nextInBucket;
    char *start;
    size_t bytes;
    char *firstValue; /* NULL for zeros */
    bool startsAsZero, isManaged;
    _Atomic bool isLoaded; /* its program or library */
    uint64_t readyDevices; /* a bit for each whose copy has been given the first value */
    char *copies[AMBI_CPU_MAX_DEVICES];
} Variable;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Variable *variables, *_Atomic buckets[BUCKETS];
static _Atomic uint64_t readyDevices; /* a bit for each that has all of its variables */
static bool isIncomplete;             /* there was no memory to record one */
static atomic_bool mayHaveUnrecorded;

static Variable *_Atomic *bucketOf(const volatile void *start) { return &buckets[(uintptr_t)start % BUCKETS]; }

static Variable *variableAt(const volatile void *start) {
    Variable *variable = *bucketOf(start);
    while (variable && (variable->start != start || !variable->isLoaded)) variable = variable->nextInBucket;
    return variable;
}

static bool isWithin(const void *address, const char *start, size_t bytes) {
    return start && (uintptr_t)address - (uintptr_t)start < bytes;
}

static Variable *variableAround(const void *address) {
    Variable *variable = variableAt(address);
    if (variable) return variable;
    for (variable = variables; variable; variable = variable->next)
        if (variable->isLoaded && isWithin(address, variable->start, variable->bytes)) break;
    return variable;
}

static char *copyOn(const Variable *variable, int device) {
    return device == 0 || variable->isManaged ? variable->start : variable->copies[device];
}

/* A library that is loaded again takes its old records. */
static Variable *takeRecord(char *start, size_t bytes) {
    for (Variable *old = *bucketOf(start); old; old = old->nextInBucket)
        if (old->start == start && old->bytes == bytes) return old;
    Variable *added = malloc(sizeof *added);
    if (!added) return NULL;
    *added = (Variable){variables, *bucketOf(start), start, .bytes = bytes};
    variables = added;
    *bucketOf(start) = added;
    return added;
}

void ambiCpuRecordVariable(const volatile void *address, size_t bytes, bool startsAsZero, bool isManaged) {
    pthread_mutex_lock(&lock);
    Variable *variable = takeRecord((char *)address, bytes);
    if (variable && !variable->isLoaded) {
        variable->firstValue = NULL;
        variable->startsAsZero = startsAsZero;
        variable->isManaged = isManaged;
        variable->readyDevices = 0;
        variable->isLoaded = true;
    }
    isIncomplete |= !variable;
    readyDevices = 0;
    pthread_mutex_unlock(&lock);
}

void ambiCpuForgetVariable(const volatile void *address) {
    pthread_mutex_lock(&lock);
    Variable *variable = variableAt(address);
    if (variable) {
        variable->isLoaded = false;
        free(variable->firstValue);
    }
    pthread_mutex_unlock(&lock);
}

void ambiCpuAllowUnrecordedVariables(void) { mayHaveUnrecorded = true; }

void *ambiCpuOwnVariable(const volatile void *address) {
    const Variable *variable = ambiCpuThread.device ? variableAt(address) : NULL;
    char *copy = variable ? copyOn(variable, ambiCpuThread.device) : NULL;
    return copy ? copy : (void *)address;
}

/* Whole pages are handed back, since a large variable may never have touched them. */
static void clear(char *start, size_t bytes) {
    const size_t page = (size_t)sysconf(_SC_PAGESIZE), before = -(uintptr_t)start % page;
    const size_t whole = bytes > before ? (bytes - before) / page * page : 0;
    if (whole == 0 || madvise(start + before, whole, MADV_DONTNEED) != 0) {
        memset(start, 0, bytes);
        return;
    }
    memset(start, 0, before);
    memset(start + before + whole, 0, bytes - before - whole);
}

/* As in `__device__ int *cursor = table`, where each device's points into its own table. */
static void relocatePointers(const Variable *variable, int device) {
    uintptr_t lowest = UINTPTR_MAX, highest = 0;
    for (const Variable *other = variables; other; other = other->next) {
        if ((uintptr_t)other->start < lowest) lowest = (uintptr_t)other->start;
        if ((uintptr_t)other->start + other->bytes > highest) highest = (uintptr_t)other->start + other->bytes;
    }
    for (size_t at = 0; at + sizeof(char *) <= variable->bytes; at += sizeof(char *)) {
        char *pointer;
        memcpy(&pointer, variable->firstValue + at, sizeof pointer);
        if ((uintptr_t)pointer < lowest || (uintptr_t)pointer > highest) continue;
        const Variable *target = variableAround(pointer);
        if (!target) target = variableAround(pointer - 1); /* its end */
        if (!target) continue;
        pointer = copyOn(target, device) + (pointer - target->start);
        memcpy(variable->copies[device] + at, &pointer, sizeof pointer);
    }
}

static void initialise(Variable *variable, int device) {
    /* A constant's own memory may be read-only. */
    if (device == 0 && variable->firstValue && memcmp(variable->start, variable->firstValue, variable->bytes) == 0)
        return;
    if (variable->firstValue) memcpy(copyOn(variable, device), variable->firstValue, variable->bytes);
    else clear(copyOn(variable, device), variable->bytes);
    if (variable->firstValue && device != 0) relocatePointers(variable, device);
    variable->readyDevices |= 1ULL << device;
}

static bool isLacking(const Variable *variable, int device) {
    return variable->isLoaded && !variable->isManaged && !(variable->readyDevices >> device & 1);
}

/* Not as it is recorded, since what is a constant to a GPU's compiler may be computed as the program starts. */
static bool keepFirstValue(Variable *variable) {
    if (!variable->startsAsZero) {
        variable->firstValue = malloc(variable->bytes + 1);
        if (!variable->firstValue) return false;
        memcpy(variable->firstValue, variable->start, variable->bytes);
    }
    variable->readyDevices = 1;
    return true;
}

static bool loadLacking(int device) {
    for (Variable *variable = variables; variable; variable = variable->next) {
        if (isLacking(variable, 0) && !keepFirstValue(variable)) return false;
        if (!isLacking(variable, device) || copyOn(variable, device)) continue;
        variable->copies[device] =
            ambiHeapAllocate(variable->bytes ? variable->bytes : 1, ambiMemoryTypeDevice, device);
        if (!variable->copies[device]) return false;
        AMBI_TELL(ambiRuntimeChecker, initialised(variable->copies[device]));
    }
    for (Variable *variable = variables; variable; variable = variable->next)
        if (isLacking(variable, device)) initialise(variable, device);
    if (!isIncomplete) readyDevices |= 1ULL << device;
    return !isIncomplete;
}

ambiError_t ambiLoadVariables(const char *call, int device) {
    if (readyDevices >> device & 1) return ambiSuccess;
    pthread_mutex_lock(&lock);
    const bool isLoaded = loadLacking(device);
    pthread_mutex_unlock(&lock);
    return isLoaded
               ? ambiSuccess
               : ambiFail(ambiErrorMemoryAllocation, "%s: out of memory for the variables of device %d", call, device);
}

ambiVariablePart ambiFindVariable(const void *address, int device) {
    ambiVariablePart part = {0};
    pthread_mutex_lock(&lock);
    const Variable *variable = variableAround(address);
    if (variable && copyOn(variable, device)) {
        const size_t offset = (size_t)((const char *)address - variable->start);
        part = (ambiVariablePart){copyOn(variable, device) + offset, variable->bytes - offset, offset,
                                  variable->isManaged};
    }
    pthread_mutex_unlock(&lock);
    return part;
}

bool ambiIsRecorded(const void *address) {
    pthread_mutex_lock(&lock);
    bool isFound = variableAround(address);
    for (const Variable *variable = variables; variable && !isFound; variable = variable->next)
        for (int device = 1; device < ambiDeviceTotal(); device++)
            isFound |= isWithin(address, variable->copies[device], variable->bytes);
    pthread_mutex_unlock(&lock);
    return isFound;
}

static int holdsReadOnly(struct dl_phdr_info *module, size_t size, void *address) {
    (void)size;
    for (const ElfW(Phdr) *part = module->dlpi_phdr; part < module->dlpi_phdr + module->dlpi_phnum; part++) {
        const bool isReadOnly = part->p_type == PT_GNU_RELRO || (part->p_type == PT_LOAD && !(part->p_flags & PF_W));
        if (isReadOnly && (uintptr_t)address - (module->dlpi_addr + part->p_vaddr) < part->p_memsz) return true;
    }
    return false;
}

bool ambiIsConstant(const void *address) { return dl_iterate_phdr(holdsReadOnly, (void *)address); }

bool ambiMayBeVariable(const void *address) {
    Dl_info module;
    return ambiIsRecorded(address) || ambiIsConstant(address) || (mayHaveUnrecorded && dladdr(address, &module));
}

void ambiResetVariables(int device) {
    pthread_mutex_lock(&lock);
    for (Variable *variable = variables; variable; variable = variable->next)
        if (variable->isLoaded && !variable->isManaged && variable->readyDevices >> device & 1)
            initialise(variable, device);
    pthread_mutex_unlock(&lock);
}
