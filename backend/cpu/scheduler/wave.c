#include "wave.h"

#include <string.h>

#include "runtime/checker.h"

/* What a shuffle from an absent lane gives: unspecified on a GPU, and here never right by luck. */
static const uint64_t absent = 0xA5A5A5A5A5A5A5A5;

static void release(ambiWave *wave, uint64_t group) {
    wave->calling &= ~group;
    wave->ready |= group;
    AMBI_TELL(ambiCheckLanesMeet, wave->number, group, wave->live);
}

static void complete(ambiWave *wave, uint64_t group, ambiCpuWaitKind kind) {
    ambiCpuLane *lanes = wave->lanes;
    if (kind == ambiCpuWaveShuffle) {
        AMBI_EACH_LANE (i, group)
            lanes[i].result = group >> lanes[i].source & 1 ? lanes[lanes[i].source].value : absent;
    } else if (kind == ambiCpuWaveBallot) {
        uint64_t votes = 0;
        AMBI_EACH_LANE (i, group) votes |= lanes[i].value << i;
        AMBI_EACH_LANE (i, group) lanes[i].result = votes;
    }
    release(wave, group);
}

/* A call with a mask completes when each live lane that it names has made the same call. */
static void completeNamed(ambiWave *wave, ambiCpuWait call) {
    const uint64_t group = call.maskOrFile & wave->live;
    if (call.line || (group & ~wave->calling)) return;
    AMBI_EACH_LANE (lane, group) {
        const ambiCpuWait other = wave->lanes[lane].wait;
        if (other.line || other.kind != call.kind || (other.maskOrFile & wave->live) != group) return;
    }
    complete(wave, group, call.kind);
}

static int compareSites(const ambiCpuWait *a, const ambiCpuWait *b) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    const char *first = (char *)(uintptr_t)a->maskOrFile, *second = (char *)(uintptr_t)b->maskOrFile;
    const int files = first == second ? 0 : strcmp(first, second);
    return files ? files : a->line != b->line ? a->line - b->line : (int)a->kind - (int)b->kind;
}

/* A fiber cannot see where a branch ends. Once no lane can move, the maskless call that is earliest in the
 * source goes first, so that lanes inside a branch catch up with those that wait after it. */
static void completeEarliest(ambiWave *wave) {
    const ambiCpuWait *earliest = NULL;
    uint64_t group = 0;
    AMBI_EACH_LANE (lane, wave->calling) {
        const ambiCpuWait *call = &wave->lanes[lane].wait;
        if (!call->line) continue;
        const int order = earliest ? compareSites(call, earliest) : -1;
        if (order < 0) earliest = call, group = 0;
        if (order <= 0) group |= 1ULL << lane;
    }
    if (earliest) complete(wave, group, earliest->kind);
}

/* Whether all of a full wave wait for one thing. A shuffle is done on the way, in case they do. */
static bool areAlike(const ambiWave *wave) {
    typedef uint64_t Bits __attribute__((vector_size(sizeof(ambiCpuWait)), aligned(8), may_alias));
    ambiCpuLane *const lanes = wave->lanes, *const end = lanes + wave->size;
    const Bits first = *(const Bits *)&lanes->wait;
    Bits differences = {0};
    if (lanes->wait.kind == ambiCpuWaveShuffle) {
#pragma GCC unroll 4
        for (ambiCpuLane *lane = lanes; lane != end; lane++) {
            differences |= *(const Bits *)&lane->wait ^ first;
            lane->result = lanes[lane->source].value;
        }
    } else {
#pragma GCC unroll 4
        for (const ambiCpuLane *lane = lanes; lane != end; lane++) differences |= *(const Bits *)&lane->wait ^ first;
    }
    return !(differences[0] | differences[1]);
}

/* The usual case: the whole wave moves in step. */
static bool collectInStep(ambiWave *wave, uint64_t ran) {
    const ambiCpuWait wait = wave->lanes->wait;
    if (ran != ~0ULL >> (64 - wave->size) || !areAlike(wave)) return false;
    if (wait.kind == ambiCpuReturned) wave->live = 0;
    else if (wait.kind == ambiCpuBarrier) wave->atBarrier = ran;
    else if (wait.kind < ambiCpuWaveSync || (!wait.line && (ran & ~wait.maskOrFile))) return false;
    else if (wait.kind == ambiCpuWaveShuffle) release(wave, ran);
    else complete(wave, ran, wait.kind);
    return true;
}

int ambiWaveCollect(ambiWave *wave, uint64_t ran) {
    if (collectInStep(wave, ran)) return -1;
    AMBI_EACH_LANE (i, ran) {
        const ambiCpuLane *lane = &wave->lanes[i];
        switch (lane->wait.kind) {
        case ambiCpuReturned: wave->live &= ~(1ULL << i); break;
        case ambiCpuYielded: wave->yielded |= 1ULL << i; break;
        case ambiCpuCountingBarrier: wave->votes += (int)lane->value; __attribute__((fallthrough));
        case ambiCpuBarrier: wave->atBarrier |= 1ULL << i; break;
        default:
            if (!lane->wait.line && !(lane->wait.maskOrFile >> i & 1)) return (int)i;
            wave->calling |= 1ULL << i;
        }
    }
    AMBI_EACH_LANE (i, wave->calling) {
        if (wave->calling >> i & 1) completeNamed(wave, wave->lanes[i].wait);
    }
    if (!wave->ready && !wave->yielded) completeEarliest(wave);
    return -1;
}
