#include "report.h"

#include <jansson.h>
#include <pthread.h>
#include <search.h>
#include <string.h>
#include <unistd.h>

#include "runtime/queue.h"

static const struct {
    const char *name, *cure;
} kinds[] = {
    [OUT_OF_BOUNDS] = {"out-of-bounds",
                       "Test the index against the length, and check the size that was allocated or launched with."},
    [USE_AFTER_FREE] = {"use-after-free",
                        "Free the memory only after its last use, and in the order of the streams that use it."},
    [MISALIGNED] = {"misaligned-access",
                    "Use a vector type only at a multiple of its alignment, and read the ends singly."},
    [UNINITIALISED] = {"uninitialised-read",
                       "Fill or copy to the memory first. Neither allocations nor shared arrays start as zeros."},
    [RACE] = {"race", "Put __syncthreads() or __syncwarp() between the two, or make both atomic. Between blocks, use a "
                      "fence and an atomic flag, or two kernels."},
    [HOST_RACE] = {"host-race",
                   "Synchronise with the stream, or an event after that work, before the host uses the memory."},
    [STREAM_RACE] = {"stream-race", "Record an event in one stream and make the other wait for it."},
    [NARROW_SCOPE] = {"narrow-scope", "Give both atomics a scope that holds both threads: no suffix between blocks, "
                                      "and _system with the host or another device."},
    [DIVERGENT_WAVE_CALL] =
        {"divergent-wave-call",
         "On AMD the branches run in turn, so these lanes never meet. Move the call out of the branches."},
    [ABSENT_LANE] = {"absent-lane",
                     "Name the source lane in the mask and keep it from returning, or leave its value unused."},
    [DIVISION] = {"division-by-zero", "A GPU gives an unspecified value. Test the divisor first."},
    [WIDE_SHIFT] =
        {"wide-shift",
         "NVIDIA's cards shift every bit out, and AMD's wrap the count. Shift a wider type, or test the count."},
    [PRECONDITION] = {"precondition", "The result is unspecified on a GPU. Keep to the instruction's rules."},
    [DIVERGENT_BARRIER] = {"divergent-barrier",
                           "Move the barrier out of the branch, so that every thread reaches the same one."},
    [BAD_MASK] = {"bad-mask", "Name the calling lane. ~0ULL suits both wave sizes, and 0xffffffff only 32 lanes."},
    [DEADLOCK] =
        {"deadlock",
         "Name in a mask only the lanes that reach the call, and wait only for what a running thread will do."},
    [LANE_SPIN] = {"lane-spin",
                   "AMD's lanes run in lockstep, so this hangs. Let one lane of a wave wait or take the lock."},
    [DEVICE_POINTER_ON_HOST] = {"device-pointer-on-host",
                                "Copy the data to the host first, or allocate it as managed."},
    [HOST_POINTER_IN_KERNEL] = {"host-pointer-in-kernel",
                                "Pass a copy in device memory, or use pinned or managed memory."},
    [PEER_POINTER] = {"peer-pointer", "Enable peer access, or copy the data to this device."},
    [KERNEL_FAULT] = {"kernel-fault", "Run it in gdb to stop there."},
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *seenCalls, *seenLines;
static json_t *reports;

Party ambiThisParty(const char *deed, uintptr_t call) {
    const Context *context = &ambiContext;
    return (Party){deed, context->task ? context->actor : ambiHostActor, context->isKernel ? ambiRunningRank() : 0,
                   call};
}

static int compareTexts(const void *a, const void *b) { return strcmp(a, b); }

__attribute__((format(printf, 2, 3))) static bool isNew(void **seen, const char *format, ...) {
    char *key = NULL;
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&key, format, arguments) < 0) ambiOrStop(NULL);
    va_end(arguments);
    char *const *node = tsearch(key, seen, compareTexts);
    if (node && *node == key) return true;
    free(key);
    return false;
}

static bool isCopy(const Task *task, Party party) { return !ambiIsHostActor(task, party.actor) && !task->entry; }

static Place placeOf(Party party, bool isRunning) {
    if (!party.deed) return (Place){"", 0};
    const Task *task = ambiTaskOfActor(party.actor);
    if (isCopy(task, party) && !party.call) return ambiPlaceOfTrace(&task->origin);
    return ambiPlaceOfCall(isRunning ? ambiUsersCall(party.call) : party.call);
}

/* By "ambi-check: ignore" on the line, alone or with one kind after it. */
static bool isSuppressed(Place place, Kind kind) {
    FILE *source = fopen(place.file, "r");
    char *line = NULL;
    size_t room = 0;
    int count = 0;
    while (source && count < place.line && getline(&line, &room, source) >= 0) count++;
    const char *mark = line && count == place.line ? strstr(line, "ambi-check: ignore") : NULL;
    bool found = mark != NULL;
    for (Kind other = 0; mark && other < KINDS; other++) {
        const char *word = mark + strlen("ambi-check: ignore");
        if (*word == ' ' && strncmp(word + 1, kinds[other].name, strlen(kinds[other].name)) == 0) found = other == kind;
    }
    free(line);
    if (source) fclose(source);
    return found;
}

static json_t *indexIn(dim3 size, unsigned number) {
    return json_pack("[iii]", number % size.x, number / size.x % size.y, number / size.x / size.y);
}

static void printIndex(const char *label, const json_t *index) {
    fprintf(stderr, ", %s (%d, %d, %d)", label, (int)json_integer_value(json_array_get(index, 0)),
            (int)json_integer_value(json_array_get(index, 1)), (int)json_integer_value(json_array_get(index, 2)));
}

/* Prints a party's line, and returns the same as JSON. */
static json_t *describe(Party party, Place place) {
    if (!party.deed) return NULL;
    const Task *task = ambiTaskOfActor(party.actor);
    json_t *about = json_pack("{so? si ss}", "file", json_string(place.file), "line", place.line, "what", party.deed);
    fprintf(stderr, "  %s:%d: %s", place.file, place.line, party.deed);
    if (ambiIsHostActor(task, party.actor)) {
        fprintf(stderr, ", by the host");
    } else if (isCopy(task, party)) {
        fprintf(stderr, ", by %s", task->name);
        json_object_set_new(about, "call", json_string(task->name));
    } else {
        const char *symbol =
            strcmp(task->name, "kernel") == 0 ? ambiReadableName(ambiSymbolAt((uintptr_t)task->entry)) : NULL;
        json_object_set_new(about, "kernel", json_string(symbol ? symbol : task->name));
        json_object_set_new(about, "block", indexIn(task->grid, party.actor - task->firstActor));
        json_object_set_new(about, "thread", indexIn(task->block, (unsigned)party.thread));
        fprintf(stderr, ", in kernel %s", symbol ? symbol : task->name);
        printIndex("block", json_object_get(about, "block"));
        printIndex("thread", json_object_get(about, "thread"));
    }
    fputc('\n', stderr);
    return about;
}

static void describeBuffer(json_t *report, const Allocation *allocation, const void *address) {
    char buffer[1024];
    const Symbol variable = allocation->kind == VARIABLES ? ambiSymbolAt((uintptr_t)address) : (Symbol){0};
    const uintptr_t start = variable.name ? variable.start : (uintptr_t)allocation->start;
    if (variable.name) snprintf(buffer, sizeof buffer, "the variable %s", ambiReadableName(variable));
    else ambiDescribeAllocation(buffer, sizeof buffer, allocation);
    const long long offset = (long long)((uintptr_t)address - start);
    fprintf(stderr, "  at offset %lld of %s\n", offset, buffer);
    json_object_set_new(report, "buffer", json_string(buffer));
    json_object_set_new(report, "offset", json_integer(offset));
}

/* Written afresh after each report, so that a crash loses nothing. */
static void writeJson(void) {
    const char *path = getenv("AMBI_CHECK_JSON");
    if (!reports) reports = json_array();
    if (path && *path && json_dump_file(reports, path, JSON_INDENT(2)) != 0)
        fprintf(stderr, "ambi check: cannot write %s\n", path);
}

static void print(Finding finding, Place first, Place second) {
    fprintf(stderr, "%s:%d: ambi check: %s\n", first.file, first.line, kinds[finding.kind].name);
    json_t *report = json_pack("{ss so? si ss}", "kind", kinds[finding.kind].name, "file", json_string(first.file),
                               "line", first.line, "cure", kinds[finding.kind].cure);
    json_object_set_new(report, "first", describe(finding.first, first));
    json_object_set_new(report, "second", describe(finding.second, second));
    if (finding.allocation) describeBuffer(report, finding.allocation, finding.address);
    else if (finding.address) fprintf(stderr, "  at address %p\n", finding.address);
    fprintf(stderr, "  %s\n", kinds[finding.kind].cure);
    json_array_append_new(reports, report);
    writeJson();
}

/* A copy's place is that of its call, which its task keeps. */
static uintptr_t siteOf(Party party) { return party.call || !party.deed ? party.call : party.actor; }

/* The host's line leads, or else the reader's, whichever side happened to come first. */
static bool secondLeads(Finding finding) {
    if (finding.kind == HOST_RACE) return ambiContext.task != NULL;
    return finding.kind == RACE && strstr(finding.second.deed, "read");
}

static void printOnce(Finding finding) {
    Place first = placeOf(finding.first, true), second = placeOf(finding.second, false);
    if (secondLeads(finding)) {
        const Place swapped = first;
        first = second;
        second = swapped;
        finding = (Finding){finding.kind, finding.second, finding.first, finding.allocation, finding.address};
    }
    const Place other = finding.kind == LANE_SPIN ? first : second; /* one spin may wait for several writes */
    const Place low = first.line < other.line ? first : other, high = first.line < other.line ? other : first;
    if (!isNew(&seenLines, "%d %s:%d %s:%d", finding.kind, low.file, low.line, high.file, high.line)) return;
    if (!isSuppressed(first, finding.kind) && !isSuppressed(second, finding.kind)) print(finding, first, second);
}

void ambiReport(Finding finding) {
    enum { REMEMBERED = 64, MIXER = 31 };
    static _Thread_local uintptr_t recent[REMEMBERED]; /* a faulty line may run a million times */
    const uintptr_t here = siteOf(finding.first), there = siteOf(finding.second);
    const uintptr_t key = (here * MIXER + there) * KINDS + finding.kind;
    if (recent[key % REMEMBERED] == key) return;
    recent[key % REMEMBERED] = key;

    pthread_mutex_lock(&lock);
    if (isNew(&seenCalls, "%d %zx %zx", finding.kind, here, there)) printOnce(finding);
    pthread_mutex_unlock(&lock);
}

static void finish(int status, void *unused) {
    (void)unused;
    if (!ambiContext.task && !ambiContext.isInStream) ambiAwaitAllDevices();
    const size_t count = json_array_size(reports);
    if (count == 0) return;
    fprintf(stderr, "ambi check: %zu fault%s\n", count, count == 1 ? "" : "s");
    fflush(NULL);
    _exit(status ? status : EXIT_FAILURE);
}

__attribute__((constructor(101))) static void start(void) {
    writeJson();
    on_exit(finish, NULL);
}
