#include "wave.h"

#include <string.h>

#include "checker.h"

/* What a shuffle from an absent lane gives: unspecified on a GPU, and here never right by luck. */
enum { ABSENT_BYTE = 0xA5 };

static void shuffle(const ambiWave *wave, uint64_t group) {
    AMBI_EACH_LANE (lane, group) {
        const ambiCpuWaveCall *call = wave->calls[lane];
        const ambiCpuWaveCall *source = group >> call->operand & 1 ? wave->calls[call->operand] : NULL;
        if (!source || source->bytes != call->bytes) memset(call->result, ABSENT_BYTE, call->bytes);
        else if (call->bytes == 4) memcpy(call->result, source->value, 4); /* inlined */
        else memcpy(call->result, source->value, call->bytes);
    }
}

static void ballot(const ambiWave *wave, uint64_t group) {
    unsigned long long votes = 0;
    AMBI_EACH_LANE (lane, group) votes |= (unsigned long long)wave->calls[lane]->operand << lane;
    AMBI_EACH_LANE (lane, group) memcpy(wave->calls[lane]->result, &votes, sizeof votes);
}

static uint64_t complete(ambiWave *wave, uint64_t group, ambiCpuWaveKind kind) {
    if (kind == ambiCpuWaveShuffle) shuffle(wave, group);
    if (kind == ambiCpuWaveBallot) ballot(wave, group);
    wave->calling &= ~group;
    wave->areAlike = false;
    AMBI_TELL(ambiCheckLanesMeet, wave->number, group, wave->live);
    return group;
}

/* A call with a mask completes when each live lane that it names has made the same call. */
static uint64_t completeNamed(ambiWave *wave, const ambiCpuWaveCall *call) {
    const uint64_t group = call->mask & wave->live;
    if (call->file || (group & ~wave->calling)) return 0;
    AMBI_EACH_LANE (lane, group) {
        const ambiCpuWaveCall *other = wave->calls[lane];
        if (other->file || other->kind != call->kind || (other->mask & wave->live) != group) return 0;
    }
    return complete(wave, group, call->kind);
}

static int compareSites(const ambiCpuWaveCall *a, const ambiCpuWaveCall *b) {
    const int files = a->file == b->file ? 0 : strcmp(a->file, b->file);
    return files ? files : a->line != b->line ? a->line - b->line : (int)a->kind - (int)b->kind;
}

/* A fiber cannot see where a branch ends. Once no lane can move, the maskless call that is earliest in the
 * source goes first, so that lanes inside a branch catch up with those that wait after it. */
static uint64_t completeEarliest(ambiWave *wave) {
    if (wave->live & ~(wave->calling | wave->atBarrier)) return 0;
    const ambiCpuWaveCall *earliest = NULL;
    uint64_t group = 0;
    AMBI_EACH_LANE (lane, wave->calling) {
        const ambiCpuWaveCall *call = wave->calls[lane];
        if (!call->file) continue;
        const int order = earliest ? compareSites(call, earliest) : -1;
        if (order < 0) earliest = call, group = 0;
        if (order <= 0) group |= 1ULL << lane;
    }
    return earliest ? complete(wave, group, earliest->kind) : 0;
}

uint64_t ambiWaveComplete(ambiWave *wave, const ambiCpuWaveCall *last) {
    if (wave->areAlike && wave->calling == wave->live) return complete(wave, wave->live, last->kind);
    const uint64_t released = completeNamed(wave, last);
    return released ? released : completeEarliest(wave);
}

uint64_t ambiWaveReconsider(ambiWave *wave) {
    uint64_t released = 0;
    AMBI_EACH_LANE (lane, wave->calling) {
        if (wave->calling >> lane & 1) released |= completeNamed(wave, wave->calls[lane]);
    }
    return released ? released : completeEarliest(wave);
}
