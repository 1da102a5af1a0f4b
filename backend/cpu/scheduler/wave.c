#include "wave.h"

#include "observer.h"

/* What a shuffle from an absent lane gives: unspecified on a GPU, and here never right by luck. */
static const uint64_t absent = 0xA5A5A5A5A5A5A5A5;

/* NVIDIA's lanes do not wait for one that spins. Lanes at a call that may go on without the rest do so once the others
 * have made this many volatile accesses, or polls that changed nothing. */
enum { PATIENCE = 1 << 16 };

static void release(ambiWave *wave, uint64_t group) {
    wave->calling &= ~group;
    wave->ready |= group;
    AMBI_TELL(ambiBlockChecker, lanesMeet(wave, group));
}

static void complete(ambiWave *wave, uint64_t group, ambiCpuWaitKind kind) {
    ambiCpuLane *lanes = wave->lanes;
    if (kind == ambiCpuWaveShuffle) {
        AMBI_EACH_LANE (i, group)
            lanes[i].result = ambiHasLane(group, lanes[i].source) ? lanes[lanes[i].source].value : absent;
    } else if (kind == ambiCpuWaveBallot || kind == ambiCpuWaveLooseBallot) {
        uint64_t votes = 0;
        AMBI_EACH_LANE (i, group) votes |= lanes[i].value << i;
        AMBI_EACH_LANE (i, group) lanes[i].result = votes;
    }
    release(wave, group);
}

static bool hasMask(ambiCpuWait call) { return call.line == 0; }

/* A call with a mask completes when each live lane that it names has made the same call. */
static void completeNamed(ambiWave *wave, ambiCpuWait call) {
    const uint64_t group = call.maskOrPlace & wave->live;
    if (!hasMask(call) || (group & ~wave->calling)) return;
    AMBI_EACH_LANE (lane, group) {
        const ambiCpuWait other = wave->lanes[lane].wait;
        if (!hasMask(other) || other.kind != call.kind || (other.maskOrPlace & wave->live) != group) return;
    }
    complete(wave, group, call.kind);
}

static int compareNumbers(uint64_t a, uint64_t b) { return (a > b) - (a < b); }

static int depthOf(const ambiCpuScope *scope) { return scope ? scope->depth : 0; }

/* Negative if the first lane is behind. The outermost difference decides, and within one statement the lane that is in
 * a callee is behind. */
static int comparePaths(const ambiCpuScope *a, const ambiCpuScope *b) {
    int order = depthOf(b) - depthOf(a);
    while (depthOf(a) > depthOf(b)) a = a->outer;
    while (depthOf(b) > depthOf(a)) b = b->outer;
    for (; a && b; a = a->outer, b = b->outer) {
        if (a->iteration != b->iteration) order = compareNumbers(a->iteration, b->iteration);
        else if (a->position != b->position) order = compareNumbers(a->position, b->position);
    }
    return order;
}

static bool isSameCall(ambiCpuWait a, ambiCpuWait b) {
    return a.maskOrPlace == b.maskOrPlace && a.line == b.line && a.kind == b.kind;
}

static bool isBehind(const ambiCpuLane *a, const ambiCpuLane *b) {
    const int order = comparePaths(a->scope, b->scope);
    return order ? order < 0 : a->wait.line < b->wait.line;
}

/* Of those lanes, which wait at maskless calls, the ones at the call that is furthest behind. */
static uint64_t hindmost(const ambiWave *wave, uint64_t lanes) {
    const ambiCpuLane *last = &wave->lanes[__builtin_ctzll(lanes)];
    AMBI_EACH_LANE (i, lanes) {
        if (!isSameCall(wave->lanes[i].wait, last->wait) && isBehind(&wave->lanes[i], last)) last = &wave->lanes[i];
    }
    uint64_t group = 0;
    AMBI_EACH_LANE (i, lanes) group |= (uint64_t)isSameCall(wave->lanes[i].wait, last->wait) << i;
    return group;
}

static ambiCpuWaitKind kindOf(const ambiWave *wave, uint64_t group) {
    return wave->lanes[__builtin_ctzll(group)].wait.kind;
}

/* A GPU's lanes meet again where a branch or a loop ends. So once no lane can move, the maskless call that is furthest
 * behind goes first, and its lanes catch up with those that wait further on. */
static void completeMaskless(ambiWave *wave) {
    uint64_t maskless = 0, loose = 0;
    AMBI_EACH_LANE (i, wave->calling) {
        const ambiCpuWait call = wave->lanes[i].wait;
        maskless |= (uint64_t)!hasMask(call) << i;
        loose |= (uint64_t)(call.kind >= ambiCpuWaveLooseBallot) << i;
    }
    if (wave->yielded && !ambiCpuThread.hasProgressed) wave->delay += AMBI_CPU_POLLS_PER_YIELD;
    if (maskless && !wave->ready && !wave->yielded) {
        const uint64_t group = hindmost(wave, maskless);
        wave->hasGuessed |= group != maskless;
        wave->delay += kindOf(wave, group) == ambiCpuWaveStep;
        complete(wave, group, kindOf(wave, group));
    }
    loose &= wave->calling;
    while (loose && wave->delay >= PATIENCE) {
        const uint64_t group = hindmost(wave, loose);
        complete(wave, group, kindOf(wave, group));
        loose &= ~group;
    }
    if (!loose) wave->delay = 0;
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
    else if (wait.kind < ambiCpuWaveSync || (hasMask(wait) && (ran & ~wait.maskOrPlace))) return false;
    else if (wait.kind == ambiCpuWaveShuffle) release(wave, ran);
    else complete(wave, ran, wait.kind);
    return true;
}

/* Lanes that meet at a barrier or by a mask are together again, whatever each has called before. */
static void addPaths(const ambiWave *wave, uint64_t ran) {
    AMBI_EACH_LANE (i, ran) {
        ambiCpuLane *lane = &wave->lanes[i];
        if (!hasMask(lane->wait)) lane->wait.maskOrPlace += ambiPathOf(lane->scope);
        else if (lane->wait.kind != ambiCpuYielded) ambiRepeatsOf(lane)->callee = 0;
    }
}

int ambiWaveCollect(ambiWave *wave, uint64_t ran) {
    if (ambiCpuThread.hasScopes) addPaths(wave, ran);
    if (collectInStep(wave, ran)) return AMBI_NO_LANE;
    AMBI_EACH_LANE (i, ran) {
        const ambiCpuLane *lane = &wave->lanes[i];
        switch (lane->wait.kind) {
        case ambiCpuReturned: wave->live &= ~(1ULL << i); break;
        case ambiCpuYielded: wave->yielded |= 1ULL << i; break;
        case ambiCpuCountingBarrier: wave->votes += (int)lane->value; __attribute__((fallthrough));
        case ambiCpuBarrier: wave->atBarrier |= 1ULL << i; break;
        default:
            if (hasMask(lane->wait) && !ambiHasLane(lane->wait.maskOrPlace, i)) return (int)i;
            wave->calling |= 1ULL << i;
        }
    }
    AMBI_EACH_LANE (i, wave->calling) {
        if (ambiHasLane(wave->calling, i)) completeNamed(wave, wave->lanes[i].wait);
    }
    completeMaskless(wave);
    return AMBI_NO_LANE;
}
