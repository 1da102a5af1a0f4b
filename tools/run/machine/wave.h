/* The state of a wave, of its workgroup and of their launch. One host thread runs all the waves of a workgroup. */
#pragma once

#include <stdatomic.h>

#include "isa/instruction.h"
#include "loader/code_object.h"
#include "waits.h"

typedef struct Program Program;
typedef struct Counts Counts;

/* Host addresses that kernels may use. */
typedef struct {
    uintptr_t start;
    size_t bytes;
} Extent;

typedef struct {
    const Target *target;
    const Kernel *kernel;
    Program *program;
    uint32_t grid[3], block[3]; /* in workgroups, and in threads */
    uint64_t workgroups;
    uint32_t ldsBytes, scratchBytes; /* for each workgroup, and for each lane */
    int waveSize, wavesPerWorkgroup;
    char *kernarg;
    void *packet, *queue;
    bool traced;

    _Atomic uint64_t nextWorkgroup;
    _Atomic uint64_t gridBarrierArrivals; /* for ds_gws_barrier */
} Dispatch;

typedef uint32_t Row[MAX_LANES]; /* one vector register */

enum { KNOWN_EXTENTS = 8 };

typedef struct {
    Dispatch *dispatch;
    uint64_t number;
    uint32_t id[3];
    char *lds;
    Wave *waves;
    Row *rows;     /* the registers of all its waves */
    char *scratch; /* and their scratch */
    int liveWaves, wavesAtBarrier;
    uint64_t barriersPassed;
    Extent known[KNOWN_EXTENTS]; /* allocations that it has used lately */
    unsigned nextKnown;
    uint64_t knownSince; /* the value of allocationsRemoved */
    Counts *counts;      /* or NULL */
} Workgroup;

typedef enum { RUNNING, YIELDED, AT_BARRIER, ENDED } WaveState;

/* Fields of the MODE register. Each pair of bits is for FP32, and the next pair for FP64 and FP16. */
enum {
    MODE_ROUNDING = 0xf,
    MODE_SUBNORMALS = 0xf0,
    MODE_GPR_INDEX = 1 << 27,
    MODE_UNUSUAL = MODE_ROUNDING | MODE_SUBNORMALS | MODE_GPR_INDEX,
};

/* How a wave is seen to spin: its registers repeat, and its stores change nothing. */
typedef struct {
    uint64_t savedHash;
    unsigned slicesSinceSaved;
    bool repeats, changedMemory;
} Spin;

struct Wave {
    uint32_t s[SCALAR_REGISTERS];
    Row *v;
    uint64_t pc;      /* of the next instruction, from the image's start */
    uint64_t current; /* the address of the one that is running, or 0 before the first */
    WaveState state;
    int size;
    uint64_t allLanes;
    uint32_t mode;
    int branchesLeft; /* backward ones, before it yields */
    bool slept, traced;
    Workgroup *workgroup;
    int number;
    char *scratch;                               /* each lane's bytes lie together */
    uint64_t barrierAwaited, gridBarrierAwaited; /* counts, at which it may go on */
    Spin spin;
    Waits waits;
};

static inline uint64_t scalarPair(const Wave *wave, unsigned first) {
    return readU64(wave->s[first], wave->s[first + 1]);
}
static inline uint64_t activeLanes(const Wave *wave) { return scalarPair(wave, EXEC) & wave->allLanes; }
static inline const Target *targetOf(const Wave *wave) { return wave->workgroup->dispatch->target; }

/* Of a constant, or of one or two scalar registers. An absent operand is zero. These two have no branch, because the
 * host could not predict one. */
static inline uint64_t readScalar(const Wave *wave, const Operand *operand) {
    const uint64_t isRegister = -(uint64_t)(operand->kind == SCALAR), isPair = -(uint64_t)(operand->count > 1);
    const uint32_t *words = &wave->s[operand->first & isRegister];
    return (readU64(words[0], words[1] & isPair) & isRegister) | operand->bits;
}

static inline void writeScalar(Wave *wave, const Operand *operand, uint64_t value) {
    wave->s[operand->first + (operand->count > 1)] = (uint32_t)(value >> 32);
    wave->s[operand->first] = (uint32_t)value;
}

#define EACH_LANE(lane, mask)                                                                                          \
    for (uint64_t lane##Left = (mask), lane; lane##Left && (lane = __builtin_ctzll(lane##Left), true);                 \
         lane##Left &= lane##Left - 1)

/* Ends the program, naming the kernel, the wave, its current instruction and the source line. */
_Noreturn void stopWave(const Wave *wave, const char *format, ...) __attribute__((format(printf, 2, 3), cold));
