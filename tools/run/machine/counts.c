#include "counts.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "banks.h"
#include "loader/places.h"
#include "program.h"
#include "report.h"
#include "settings.h"

typedef enum { IN_GLOBAL, IN_LDS, IN_SCRATCH, REGIONS } Region;

static const char *const regionNames[REGIONS] = {"global", "lds", "scratch"};
static const char *const classNames[CLASS_COUNT] = {"vector", "matrix", "scalar", "scalar-load",
                                                    "memory", "lds",    "branch", "wait"};

typedef struct {
    uint64_t address, executions, conflictCycles;
} Tally;

struct Counts {
    GHashTable *tallies; /* by address */
    Tally *current;
    uint64_t bytes[REGIONS][2], scalarBytes; /* read, and written */
};

Counts *newCounts(void) {
    Counts *counts = g_new0(Counts, 1);
    counts->tallies = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free);
    return counts;
}

void countInstruction(Counts *counts, uint64_t address) {
    counts->current = g_hash_table_lookup(counts->tallies, &address);
    if (!counts->current) {
        counts->current = g_new(Tally, 1);
        *counts->current = (Tally){.address = address};
        g_hash_table_insert(counts->tallies, &counts->current->address, counts->current);
    }
    counts->current->executions++;
}

void countAccess(const Wave *wave, char *const places[MAX_LANES], uint64_t lanes, unsigned bytes, bool writes) {
    const Workgroup *workgroup = wave->workgroup;
    const Dispatch *dispatch = workgroup->dispatch;
    uint32_t ldsAddresses[MAX_LANES];
    uint64_t ldsLanes = 0;
    EACH_LANE (lane, lanes) {
        const uintptr_t inLds = (uintptr_t)places[lane] - (uintptr_t)workgroup->lds;
        const uintptr_t inScratch = (uintptr_t)places[lane] - (uintptr_t)wave->scratch;
        const Region region = inLds < dispatch->ldsBytes                                ? IN_LDS
                              : inScratch < (size_t)dispatch->scratchBytes * wave->size ? IN_SCRATCH
                                                                                        : IN_GLOBAL;
        workgroup->counts->bytes[region][writes] += bytes;
        ldsAddresses[lane] = (uint32_t)inLds;
        ldsLanes |= (uint64_t)(region == IN_LDS) << lane;
    }
    if (ldsLanes)
        workgroup->counts->current->conflictCycles +=
            conflictCycles(dispatch->target, ldsAddresses, ldsLanes, bytes, writes);
}

void countScalarLoad(const Wave *wave, unsigned bytes) { wave->workgroup->counts->scalarBytes += bytes; }

static void appendCount(GString *text, const char *section, const char *name, uint64_t number) {
    g_string_append_printf(text, "%s\t%s\t%" G_GUINT64_FORMAT "\n", section, name, number);
}

/* A dual instruction is one instruction, and two operations. */
static void appendInstructions(GString *text, const Counts *counts, Program *program) {
    uint64_t classes[CLASS_COUNT] = {0}, conflicts = 0;
    g_autoptr(GHashTable) operations = g_hash_table_new(NULL, NULL); /* the counts themselves, by name */
    GHashTableIter each;
    g_hash_table_iter_init(&each, counts->tallies);
    for (void *value; g_hash_table_iter_next(&each, NULL, &value);) {
        const Tally *tally = value;
        const Instruction *instruction = decodedAt(program, tally->address);
        const bool isDual = instruction->parts[0] && instruction->parts[0]->definition == instruction->definition;
        classes[instruction->class] += tally->executions;
        for (int i = 0; i <= isDual; i++) {
            void *name = (void *)(isDual ? instruction->parts[i] : instruction)->definition->name;
            const size_t sum = GPOINTER_TO_SIZE(g_hash_table_lookup(operations, name)) + tally->executions;
            g_hash_table_insert(operations, name, GSIZE_TO_POINTER(sum)); /* NOLINT(performance-no-int-to-ptr) */
        }
        if (tally->conflictCycles == 0) continue;
        g_autofree char *place = describeInstruction(program, tally->address);
        appendCount(text, "conflict", g_strdelimit(place, "\t\n", ' '), tally->conflictCycles);
        conflicts += tally->conflictCycles;
    }
    for (int i = 0; i < CLASS_COUNT; i++) appendCount(text, "instructions", classNames[i], classes[i]);
    appendCount(text, "lds", "conflict-cycles", conflicts);
    g_hash_table_iter_init(&each, operations);
    for (void *name, *sum; g_hash_table_iter_next(&each, &name, &sum);)
        appendCount(text, "operation", name, GPOINTER_TO_SIZE(sum));
}

void writeCounts(Counts *counts, const Dispatch *dispatch, bool isFirstThread) {
    g_autoptr(GString) text = g_string_new("");
    g_autofree char *kernel = demangle(dispatch->kernel->name);
    appendCount(text, "kernel", g_strdelimit(kernel, "\t\n", ' '), 0);
    appendCount(text, "launched", "times", isFirstThread);
    appendCount(text, "launched", "waves", isFirstThread ? dispatch->workgroups * dispatch->wavesPerWorkgroup : 0);
    appendInstructions(text, counts, dispatch->program);
    for (int i = 0; i < REGIONS; i++) {
        appendCount(text, "bytes-read", regionNames[i], counts->bytes[i][false]);
        appendCount(text, "bytes-written", regionNames[i], counts->bytes[i][true]);
    }
    appendCount(text, "bytes-read", "scalar", counts->scalarBytes);

    const int file = open(settings()->countsFile, O_WRONLY | O_APPEND | O_CLOEXEC);
    if (file < 0 || write(file, text->str, text->len) != (ssize_t)text->len) /* one write, which is never interleaved */
        stopProgram(EXIT_REFUSED, "cannot add to the counts in %s: %s", settings()->countsFile, g_strerror(errno));
    close(file);
    g_hash_table_unref(counts->tallies);
    g_free(counts);
}
