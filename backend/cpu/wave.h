/* Which lanes of one wave wait for each other, and what each gets when they meet. Bit i is lane i. */
#pragma once

#include <ambi/backend/scheduler.h>

typedef struct {
    uint64_t live;      /* exist and have not returned */
    uint64_t calling;   /* wait in a wave operation */
    uint64_t atBarrier; /* wait at the block's barrier */
    int number;         /* in the block */
    bool areAlike;      /* all that wait have made the same call as the first */
    const ambiCpuWaveCall *first, *calls[64];
} ambiWave;

/* These complete what they can, and return the lanes that may go on. */
uint64_t ambiWaveComplete(ambiWave *wave, const ambiCpuWaveCall *last);

static inline uint64_t ambiWaveArrive(ambiWave *wave, int lane, const ambiCpuWaveCall *call) {
    if (!wave->calling) wave->first = call, wave->areAlike = true;
    const ambiCpuWaveCall *first = wave->first;
    wave->areAlike = wave->areAlike && call->kind == first->kind && call->file == first->file &&
                     call->line == first->line && call->mask == first->mask && call->bytes == first->bytes;
    wave->calls[lane] = call;
    wave->calling |= 1ULL << lane;
    const uint64_t missing = wave->live & ~wave->calling;
    return (missing & ~wave->atBarrier & call->mask) ? 0 : ambiWaveComplete(wave, call);
}

/* After a lane has returned or reached the barrier, so that others need not wait for it. */
uint64_t ambiWaveReconsider(ambiWave *wave);

#define AMBI_EACH_LANE(lane, lanes)                                                                                    \
    for (uint64_t rest_##lane = (lanes), (lane);                                                                       \
         rest_##lane && ((lane) = (uint64_t)__builtin_ctzll(rest_##lane), true); rest_##lane &= rest_##lane - 1)
