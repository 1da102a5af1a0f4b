/* Each thread takes workgroups in order, and runs one at a time while that is enough. When its workgroups wait, it
 * takes more and runs them in turns, until as many are resident as a card would hold. So a grid whose workgroups wait
 * for each other makes progress here if it would there. */
#include "dispatch.h"

#include <fenv.h>
#include <pthread.h>
#include <sched.h>

#include "counts.h"
#include "loader/places.h"
#include "program.h"
#include "settings.h"
#include "start.h"
#include "workgroup.h"

/* A wave may wait in a loop that never repeats itself, so a workgroup that runs this many turns is given company too.
 */
enum { TURNS_BEFORE_COMPANY = 256, TURNS_BEFORE_WAITING_COMPANY = 16, SPIN_PAUSE_MICROSECONDS = 100 };

typedef struct {
    Dispatch dispatch;
    _Atomic int64_t freePlaces; /* for workgroups, on the card */
    _Atomic int freeCores;
    _Atomic uint64_t ended;
} Grid;

typedef struct {
    Grid *grid;
    GPtrArray *residents, *spares;
    Counts *counts;
    uint64_t endedBefore; /* the grid's count, when it last looked */
} Worker;

static _Atomic int64_t lastProgress; /* of any launch, in microseconds */

int workgroupsPerUnit(const Target *target, const Kernel *kernel, int threads, size_t ldsBytes) {
    enum { SIMDS = 4, CDNA_REGISTERS = 512, CDNA_GRANULE = 8, RDNA_REGISTERS = 1536, RDNA_GRANULE = 24 };
    const int waveSize = waveSizeOf(kernel), waves = (threads + waveSize - 1) / waveSize;
    const int narrowing = waveSize / target->waveSize; /* a 64-lane wave takes two of RDNA's registers for each */
    const int file = isRdna(target) ? RDNA_REGISTERS : CDNA_REGISTERS,
              granule = isRdna(target) ? RDNA_GRANULE : CDNA_GRANULE;
    const int registers = MOST((int)LEAST(kernel->vectorRegisters, VECTOR_REGISTERS) * narrowing, 1);
    const int wavesPerSimd =
        LEAST(file / ((registers + granule - 1) / granule * granule), target->wavesPerUnit / SIMDS);
    const size_t ldsOfUnit = (size_t)target->ldsBytes * (isRdna(target) ? 2 : 1);
    if (ldsBytes > (size_t)target->ldsBytes) return 0;
    return (int)LEAST((size_t)(wavesPerSimd * SIMDS / waves), ldsOfUnit / MOST(ldsBytes, 1));
}

static bool hasUnstarted(const Grid *grid) { return grid->dispatch.nextWorkgroup < grid->dispatch.workgroups; }

static bool admit(Worker *worker) {
    Grid *grid = worker->grid;
    if (!hasUnstarted(grid)) return false;
    const uint64_t number = atomic_fetch_sub(&grid->freePlaces, 1) > 0 ? grid->dispatch.nextWorkgroup++ : UINT64_MAX;
    if (number >= grid->dispatch.workgroups) {
        grid->freePlaces++;
        return false;
    }
    Workgroup *workgroup = worker->spares->len > 0 ? g_ptr_array_steal_index_fast(worker->spares, 0)
                                                   : newWorkgroup(&grid->dispatch, worker->counts);
    startWorkgroup(workgroup, number);
    g_ptr_array_add(worker->residents, workgroup);
    return true;
}

/* Gives each resident a turn, the oldest first, and returns the most that any of them did. Workgroups mostly wait for
 * earlier ones, so when one has ended anywhere, the round starts again at the first that still waits. */
static Progress runRound(Worker *worker) {
    Grid *grid = worker->grid;
    Progress most = WORKGROUP_SPINS;
    for (unsigned i = 0; i < worker->residents->len; i++) {
        const Progress progress = advanceWorkgroup(worker->residents->pdata[i]);
        most = LEAST(most, progress);
        if (progress == WORKGROUP_ENDED) {
            g_ptr_array_add(worker->spares, g_ptr_array_steal_index(worker->residents, i));
            grid->freePlaces++;
            grid->ended++;
        }
        if (grid->ended == worker->endedBefore) continue;
        worker->endedBefore = grid->ended;
        return WORKGROUP_ENDED;
    }
    return most;
}

/* The host, or a copy in another stream, may yet write what the waves are waiting for. */
static void waitOrGiveUp(const Worker *worker) {
    const double seconds = (double)(g_get_monotonic_time() - lastProgress) / G_USEC_PER_SEC;
    if (seconds > settings()->patience)
        stopWave(
            spinningWave(worker->residents->pdata[0]),
            "the wave can never go on\n  it repeats the same steps, and no other wave has made progress for %g s%s",
            settings()->patience, hasUnstarted(worker->grid) ? "; a card could not hold all of the grid at once" : "");
    g_usleep(SPIN_PAUSE_MICROSECONDS);
}

static void *help(void *grid);

/* Each thread starts the next after its first round, so that a short launch starts few. */
static void work(Grid *grid, bool isFirst) { /* NOLINT(misc-no-recursion) */
    Worker worker = {grid, g_ptr_array_new(), g_ptr_array_new(), settings()->countsFile ? newCounts() : NULL, 0};
    pthread_t helper;
    bool hasHelper = false;
    for (unsigned turns = 1; worker.residents->len > 0 || admit(&worker); turns++) {
        const Progress progress = runRound(&worker);
        if (!hasHelper && hasUnstarted(grid) && grid->freeCores > 0 && grid->freeCores-- > 0)
            hasHelper = pthread_create(&helper, NULL, help, grid) == 0;
        if (progress == WORKGROUP_ENDED) turns = 0;
        if (progress != WORKGROUP_SPINS) lastProgress = g_get_monotonic_time();
        if (progress == WORKGROUP_ENDED || (progress == WORKGROUP_BUSY && turns % TURNS_BEFORE_COMPANY != 0)) continue;
        if (progress != WORKGROUP_BUSY && turns <= TURNS_BEFORE_WAITING_COMPANY && worker.residents->len == 1) {
            sched_yield(); /* to the thread whose workgroup this one may be waiting for */
            continue;
        }

        const unsigned before = worker.residents->len;
        while (worker.residents->len < 2 * before && admit(&worker)) continue;
        if (worker.residents->len > before || progress == WORKGROUP_BUSY) continue;
        if (progress == WORKGROUP_SPINS) waitOrGiveUp(&worker);
        else sched_yield();
    }
    if (hasHelper) pthread_join(helper, NULL);
    if (worker.counts) writeCounts(worker.counts, &grid->dispatch, isFirst);
    for (unsigned i = 0; i < worker.spares->len; i++) freeWorkgroup(worker.spares->pdata[i]);
    g_ptr_array_unref(worker.residents);
    g_ptr_array_unref(worker.spares);
}

static void *help(void *grid) { /* NOLINT(misc-no-recursion) */
    work(grid, false);
    return NULL;
}

static int coreCount(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

static bool isTraced(const Kernel *kernel) {
    if (!settings()->trace.kernel) return false;
    g_autofree char *name = demangle(kernel->name);
    return strstr(name, settings()->trace.kernel) != NULL;
}

void runLaunch(const Launch *launch, const void *arguments, size_t bytes) {
    const Target *target = launch->program->target;
    const int threads = (int)(launch->block[0] * launch->block[1] * launch->block[2]),
              waveSize = waveSizeOf(launch->kernel);
    Grid grid = {.dispatch = {.target = target,
                              .kernel = launch->kernel,
                              .program = launch->program,
                              .grid = {launch->grid[0], launch->grid[1], launch->grid[2]},
                              .block = {launch->block[0], launch->block[1], launch->block[2]},
                              .workgroups = (uint64_t)launch->grid[0] * launch->grid[1] * launch->grid[2],
                              .ldsBytes = launch->ldsBytes,
                              .scratchBytes = launch->scratchBytes,
                              .waveSize = waveSize,
                              .wavesPerWorkgroup = (threads + waveSize - 1) / waveSize,
                              .traced = isTraced(launch->kernel)},
                 .freePlaces = (int64_t)target->units *
                               MOST(workgroupsPerUnit(target, launch->kernel, threads, launch->ldsBytes), 1),
                 .freeCores = coreCount() - 1};

    fenv_t programs; /* which may flush subnormals, or round in another direction; helpers inherit ours */
    fegetenv(&programs);
    fesetenv(FE_DFL_ENV);
    lastProgress = g_get_monotonic_time();
    prepareArguments(&grid.dispatch, arguments, bytes, launch->cooperative);
    work(&grid, true);
    releaseArguments(&grid.dispatch);
    fesetenv(&programs);
}
