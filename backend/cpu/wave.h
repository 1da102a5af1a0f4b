/* Which lanes of one wave wait for each other, and what each gets when they meet. Bit i is lane i. */
#pragma once

#include <ambi/backend/scheduler.h>

typedef struct {
    uint64_t live;      /* exist and have not returned */
    uint64_t calling;   /* wait in a wave operation */
    uint64_t atBarrier; /* wait at the block's barrier */
    const ambiCpuWaveCall *calls[64];
} ambiWave;

/* These complete what they can, and return the lanes that may go on. */
uint64_t ambiWaveArrive(ambiWave *wave, int lane, const ambiCpuWaveCall *call);
/* After a lane has returned or reached the barrier, so that others need not wait for it. */
uint64_t ambiWaveReconsider(ambiWave *wave);

#define AMBI_EACH_LANE(lane, lanes)                                                                                    \
    for (uint64_t rest_##lane = (lanes), (lane);                                                                       \
         rest_##lane && ((lane) = (uint64_t)__builtin_ctzll(rest_##lane), true); rest_##lane &= rest_##lane - 1)
