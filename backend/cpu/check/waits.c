#include "waits.h"

#include <stdatomic.h>
#include <string.h>

#include "scheduler/block.h"

enum { SPINNING_POLLS = 32, POLLS_PER_CLOCK_READ = 1024, PATIENCE_SECONDS = 3 };

static _Atomic uint64_t progress;
static _Thread_local const char *reportedCause;

/* A quiet NaN, as a float and twice over as a double, so that it lasts through arithmetic. */
static const uint32_t absentWord = 0x7FFDA5A5, signBit = 0x80000000;

static bool isSameSource(uintptr_t call, uintptr_t other) {
    return call == other || ambiSourceOfCall(call) == ambiSourceOfCall(other);
}

void ambiCheckBarrier(uintptr_t call) {
    BlockState *block = &ambiContext.block;
    if (!block->barrierCall) {
        block->barrierCall = call;
        block->barrierRank = ambiRunningRank();
    } else if (!isSameSource(call, block->barrierCall)) {
        const Party first = {"a barrier", ambiContext.actor, block->barrierRank, block->barrierCall};
        ambiReport((Finding){DIVERGENT_BARRIER, ambiThisParty("a barrier", call), .second = first});
    }
}

static Party waitingParty(const char *deed, int rank) {
    return (Party){deed, ambiContext.actor, rank, ambiContext.waveCalls[rank]};
}

static void markAbsentSources(const ambiWave *wave, uint64_t lanes) {
    AMBI_EACH_LANE (i, lanes) {
        ambiCpuLane *lane = &wave->lanes[i];
        if (ambiHasLane(lanes, lane->source)) continue;
        lane->result = (uint64_t)absentWord << 32 | absentWord;
        ambiContext.block.absentRank = wave->number * wave->size + (int)i;
        ambiContext.block.absentShuffle = ambiContext.waveCalls[ambiContext.block.absentRank];
        ambiContext.quickLeft = 0;
    }
}

void ambiCheckWaveCall(const ambiWave *wave, uint64_t lanes) {
    const int first = wave->number * wave->size, leader = __builtin_ctzll(lanes);
    const ambiCpuWait call = wave->lanes[leader].wait;
    const uintptr_t *calls = ambiContext.waveCalls + first;
    if (call.kind == ambiCpuWaveShuffle && __builtin_popcountll(lanes) < wave->size) markAbsentSources(wave, lanes);
    AMBI_EACH_LANE (lane, call.line ? 0 : lanes) {
        if (isSameSource(calls[leader], calls[lane])) continue;
        ambiReport((Finding){DIVERGENT_WAVE_CALL, waitingParty("a wave operation", first + leader),
                             .second = waitingParty("the one that it meets", first + (int)lane)});
        return;
    }
}

bool ambiHoldsAbsentValue(const void *address, size_t bytes) {
    for (size_t done = 0; done + sizeof absentWord <= bytes; done += sizeof absentWord) {
        uint32_t word;
        memcpy(&word, (const char *)address + done, sizeof word);
        if ((word & ~signBit) == absentWord) return true;
    }
    return false;
}

void ambiReportMistake(ambiMistake mistake) {
    static const Kind kinds[] = {[ambiMistakeCrash] = KERNEL_FAULT,
                                 [ambiMistakeMask] = BAD_MASK,
                                 [ambiMistakeDeadlock] = DEADLOCK,
                                 [ambiMistakeDivision] = DIVISION};
    if (mistake.cause == reportedCause) return;
    const uintptr_t call = mistake.instruction ? mistake.instruction + 1 /* as if it were a return address */
                           : mistake.waiting >= 0 && ambiContext.isKernel ? ambiContext.waveCalls[mistake.waiting]
                                                                          : 0;
    ambiReport((Finding){kinds[mistake.kind], .first = ambiThisParty(mistake.cause, call)});
}

void ambiAbandonQuietly(ambiError_t status, const char *cause) { ambiAbandonBlock(status, reportedCause = cause); }

void ambiNoteProgress(void) { atomic_fetch_add_explicit(&progress, 1, memory_order_relaxed); }

bool ambiIsSpinning(void) { return ambiThreadState(ambiRunningRank())->polls >= SPINNING_POLLS; }

static void stopSpinning(ThreadState *thread) {
    ambiContext.block.spinners -= thread->polls >= SPINNING_POLLS;
    thread->polls = 0;
}

static void giveUpIfStuck(const void *address, uintptr_t call) {
    static _Thread_local uint64_t seen;
    static _Thread_local long long since;
    const long long now = ambiCpuNanoseconds();
    if (seen != progress || !since) {
        seen = progress;
        since = now;
    }
    if (now - since < PATIENCE_SECONDS * 1000000000LL) return;
    const char *stuck = "deadlock: a thread spins, and no running thread changes what it reads";
    ambiReport(
        (Finding){.kind = DEADLOCK, ambiThisParty(stuck, call), .allocation = ambiAllocationNear(address), address});
    since = 0;
    ambiAbandonQuietly(ambiErrorLaunchFailure, stuck);
}

void ambiNotePoll(const void *address, uint64_t value, uintptr_t call) {
    ThreadState *thread = ambiThreadState(ambiRunningRank());
    if (thread->polled != address || thread->polledValue != value) {
        if (thread->polls >= SPINNING_POLLS) ambiNoteProgress();
        stopSpinning(thread);
        thread->polled = address;
        thread->polledValue = value;
        thread->pollCall = call;
    } else if (++thread->polls == SPINNING_POLLS) {
        ambiContext.block.spinners++;
    } else if (thread->polls % POLLS_PER_CLOCK_READ == 0) {
        giveUpIfStuck(address, call);
    }
}

void ambiNoteWrite(const void *address, uintptr_t call) {
    const int rank = ambiRunningRank(), lanes = 1 << ambiContext.waveShift;
    ThreadState *own = ambiThreadState(rank);
    stopSpinning(own);
    for (int other = rank & -lanes; other < (rank & -lanes) + lanes; other++) {
        const ThreadState *spinner = &ambiContext.threads[other];
        if (!ambiHasThreadState(other) || spinner->polls < SPINNING_POLLS || spinner->polled != address) continue;
        const Party waiting = {"a lane spins", ambiContext.actor, other, spinner->pollCall};
        ambiReport((Finding){LANE_SPIN, waiting, ambiThisParty("the write that it waits for", call),
                             ambiAllocationNear(address), address});
        return;
    }
}
