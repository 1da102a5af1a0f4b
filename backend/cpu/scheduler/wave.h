/* Which lanes of one wave wait for each other, and what each gets when they meet. Bit i of a mask is lane i. */
#pragma once

#include <ambi/backend/scheduler.h>

typedef struct {
    ambiCpuLane *lanes;
    int number, size; /* in the block; 32 or 64 */
    uint64_t live;    /* exist and have not returned; each is running, or in one of the next four */
    uint64_t ready, yielded;
    uint64_t calling;   /* wait in a wave operation */
    uint64_t atBarrier; /* wait at the block's barrier */
    int votes;          /* there */
    uint64_t linked;    /* the lanes that `next` now leads through */
    unsigned delay;     /* how long some lanes have waited for others that may be spinning; see wave.c */
    bool hasGuessed;    /* which of two maskless calls comes first, for lack of the lanes' paths */
} ambiWave;

enum { AMBI_NO_LANE = -1 };

/* The lanes that `ran` have stopped: notes why, and makes ready those whose operation is then complete. Returns a lane
 * whose mask omits it, or AMBI_NO_LANE. */
int ambiWaveCollect(ambiWave *wave, uint64_t ran);

static inline ambiCpuRepeats *ambiRepeatsOf(ambiCpuLane *lane) {
    return lane->scope ? &lane->scope->repeats : &lane->repeats;
}

/* One number for all of a lane's scopes. */
static inline uint64_t ambiPathOf(const ambiCpuScope *scope) {
    return scope ? scope->outerPath + ((uint64_t)scope->iteration << 32 | scope->position) : 0;
}

static inline bool ambiHasLane(uint64_t lanes, uint64_t lane) { return lanes >> lane & 1; }

#define AMBI_EACH_LANE(lane, lanes)                                                                                    \
    for (uint64_t rest_##lane = (lanes), (lane);                                                                       \
         rest_##lane && ((lane) = (uint64_t)__builtin_ctzll(rest_##lane), true); rest_##lane &= rest_##lane - 1)
