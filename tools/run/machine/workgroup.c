#include "workgroup.h"

#include <stdlib.h>

#include "counts.h"
#include "program.h"
#include "report.h"
#include "settings.h"
#include "start.h"

/* A turn is this many backward branches. A spin is noticed if its state repeats within SPIN_PERIOD turns. */
enum { TURN_BRANCHES = 256, SPINNING_TURN_BRANCHES = 16, SPIN_PERIOD = 64 };

/* Whatever a damaged instruction names, it stays within these. */
enum { WAVE_ROWS = VECTOR_REGISTERS + MAX_OPERAND_REGISTERS };

/* Fresh LDS holds this, which as a float is NaN, so that reading it too early shows. */
enum { UNWRITTEN_BYTE = 0xff };

static size_t scratchBytesOfWave(const Dispatch *dispatch) {
    return (size_t)dispatch->scratchBytes * dispatch->waveSize;
}

Workgroup *newWorkgroup(Dispatch *dispatch, Counts *counts) {
    const size_t waves = dispatch->wavesPerWorkgroup;
    Workgroup *workgroup = g_new0(Workgroup, 1);
    Row *rows = aligned_alloc(sizeof(Row), waves * WAVE_ROWS * sizeof(Row));
    char *scratch = g_try_malloc(waves * scratchBytesOfWave(dispatch) + 1);
    if (!rows || !scratch)
        stopProgram(EXIT_REFUSED, "there is no memory for a workgroup of %s", dispatch->kernel->name);
    *workgroup = (Workgroup){
        .dispatch = dispatch, .lds = g_malloc(dispatch->ldsBytes + 1), .waves = g_new(Wave, waves), .counts = counts};
    workgroup->rows = rows;
    workgroup->scratch = scratch;
    for (size_t i = 0; i < waves; i++) {
        Wave *wave = &workgroup->waves[i];
        wave->v = rows + i * WAVE_ROWS;
        wave->scratch = scratch + i * scratchBytesOfWave(dispatch);
        wave->size = dispatch->waveSize;
        wave->allLanes = lowBits(wave->size);
        wave->workgroup = workgroup;
        wave->number = (int)i;
    }
    return workgroup;
}

void freeWorkgroup(Workgroup *workgroup) {
    free(workgroup->rows);
    g_free(workgroup->scratch);
    g_free(workgroup->waves);
    g_free(workgroup->lds);
    g_free(workgroup);
}

void startWorkgroup(Workgroup *workgroup, uint64_t number) {
    const Dispatch *dispatch = workgroup->dispatch;
    workgroup->number = number;
    workgroup->id[0] = number % dispatch->grid[0];
    workgroup->id[1] = number / dispatch->grid[0] % dispatch->grid[1];
    workgroup->id[2] = number / dispatch->grid[0] / dispatch->grid[1];
    workgroup->liveWaves = dispatch->wavesPerWorkgroup;
    workgroup->wavesAtBarrier = 0;
    workgroup->barriersPassed = 0;
    memset(workgroup->lds, UNWRITTEN_BYTE, dispatch->ldsBytes);
    for (int i = 0; i < dispatch->wavesPerWorkgroup; i++) {
        Wave *wave = &workgroup->waves[i];
        wave->current = 0;
        wave->state = RUNNING;
        wave->branchesLeft = TURN_BRANCHES;
        wave->slept = false;
        wave->barrierAwaited = wave->gridBarrierAwaited = 0;
        wave->spin = (Spin){0};
        wave->traced = dispatch->traced && number == settings()->trace.block && (uint64_t)i == settings()->trace.wave;
        clearWaits(&wave->waits);
        setStartingState(wave);
        if (wave->traced) traceStart(wave);
    }
}

/* A wave that has ended no longer counts, as on a card. */
static void releaseBarrierIfFull(Workgroup *workgroup) {
    if (workgroup->wavesAtBarrier < workgroup->liveWaves) return;
    workgroup->wavesAtBarrier = 0;
    workgroup->barriersPassed++;
}

void arriveAtBarrier(Wave *wave) {
    wave->barrierAwaited = wave->workgroup->barriersPassed + 1;
    wave->workgroup->wavesAtBarrier++;
    releaseBarrierIfFull(wave->workgroup);
}

void endWave(Wave *wave) {
    wave->state = ENDED;
    wave->workgroup->liveWaves--;
    releaseBarrierIfFull(wave->workgroup);
}

static void runObserved(Wave *wave, const Instruction *instruction) {
    const uint64_t lanes = activeLanes(wave);
    if (wave->workgroup->counts) countInstruction(wave->workgroup->counts, wave->current);
    instruction->run(wave, instruction);
    if (wave->traced) traceInstruction(wave, instruction, lanes);
}

static void runWave(Wave *wave) {
    Program *program = wave->workgroup->dispatch->program;
    const bool observed = wave->traced || wave->workgroup->counts;
    while (wave->state == RUNNING) {
        if (wave->pc - program->textStart >= program->textBytes || wave->pc % 4 != 0)
            stopWave(wave, "the wave goes on at an address that holds no code");
        const Instruction *instruction = instructionAt(program, wave->pc);
        wave->current = wave->pc;
        wave->pc += instruction->bytes;
        if (mayReadTooEarly(&wave->waits, instruction)) checkReads(wave, instruction);
        if (observed) runObserved(wave, instruction);
        else instruction->run(wave, instruction);
    }
}

/* Eight independent sums, so that the host can keep them in one vector. */
static uint64_t hashWords(uint64_t hash, const uint32_t *words, size_t count) {
    static const uint32_t fnvPrime = 16777619;
    uint32_t sums[8] = {0};
    for (size_t at = 0; at < count; at += 8)
        for (int i = 0; i < 8; i++) sums[i] = ((sums[i] << 5 | sums[i] >> 27) ^ words[at + i]) * fnvPrime;
    for (int i = 0; i < 8; i++) hash = (hash ^ sums[i]) * fnvPrime + (hash >> 32);
    return hash;
}

/* A state that repeats starts the watch on its stores; a state that repeats with none that changed anything is a spin.
 */
static bool isSpinning(Wave *wave) {
    const unsigned rows = LEAST(wave->workgroup->dispatch->kernel->vectorRegisters, VECTOR_REGISTERS);
    const uint64_t hash = hashWords(hashWords(wave->pc, wave->s, SCALAR_REGISTERS), *wave->v, (size_t)rows * MAX_LANES);
    Spin *spin = &wave->spin;
    const bool wasWatched = spin->repeats, changedMemory = spin->changedMemory;
    spin->changedMemory = false;
    if (hash == spin->savedHash) {
        spin->repeats = true;
        spin->slicesSinceSaved = 0;
    } else if (spin->slicesSinceSaved++ % SPIN_PERIOD == SPIN_PERIOD - 1 ||
               (!spin->repeats && spin->slicesSinceSaved <= 2)) {
        spin->repeats = false;
        spin->savedHash = hash;
    }
    return wasWatched && spin->repeats && !changedMemory;
}

Progress advanceWorkgroup(Workgroup *workgroup) {
    int yielded = 0, spinning = 0;
    bool slept = false;
    while (workgroup->liveWaves > 0 && yielded == 0) {
        int ran = 0;
        for (int i = 0; i < workgroup->dispatch->wavesPerWorkgroup; i++) {
            Wave *wave = &workgroup->waves[i];
            if (wave->state == ENDED || (wave->state == AT_BARRIER && workgroup->barriersPassed < wave->barrierAwaited))
                continue;
            wave->state = RUNNING;
            runWave(wave);
            ran++;
            if (wave->state != YIELDED) continue;
            yielded++;
            spinning += isSpinning(wave);
            slept |= wave->slept;
            wave->slept = false;
            wave->branchesLeft = wave->spin.repeats ? SPINNING_TURN_BRANCHES : TURN_BRANCHES;
        }
        if (ran == 0) stopWave(spinningWave(workgroup), "the wave can never go on: its barrier cannot be filled");
    }
    if (workgroup->liveWaves == 0) return WORKGROUP_ENDED;
    return spinning == yielded ? WORKGROUP_SPINS : slept ? WORKGROUP_SLEEPS : WORKGROUP_BUSY;
}

const Wave *spinningWave(const Workgroup *workgroup) {
    const Wave *chosen = NULL;
    for (int i = workgroup->dispatch->wavesPerWorkgroup - 1; i >= 0; i--) {
        const Wave *wave = &workgroup->waves[i];
        if (wave->state == YIELDED || (wave->state != ENDED && !chosen)) chosen = wave;
    }
    return chosen;
}
