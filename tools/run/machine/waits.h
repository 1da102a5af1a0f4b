/* Loads that a wave has issued and not yet waited for. Their data arrives at once here, so all that is kept is which
 * registers a card might not have filled yet. */
#pragma once

#include "isa/instruction.h"

/* Vector memory and LDS each answer in order. Scalar loads answer in any order, so only a wait for all tells. */
typedef enum { COUNTER_MEMORY, COUNTER_LDS, COUNTER_SCALAR, COUNTERS } Counter;

enum { MAX_OUTSTANDING = 64 }; /* the counters have 6 bits at most, and the hardware stalls when one is full */

typedef struct {
    uint64_t address;      /* of the instruction */
    uint16_t first, count; /* the bits of `loading` that it fills; a store only takes a place in the count */
} Outstanding;

typedef struct {
    unsigned issued, retired;
    Outstanding entries[MAX_OUTSTANDING];
} AccessQueue;

typedef struct {
    RegisterSummary summary; /* of `loading` */
    uint64_t loading[REGISTER_WORDS];
    AccessQueue queues[COUNTERS];
} Waits;

/* Fills in `reads` and `readSummary` from the sources. */
void listReads(Instruction *instruction);

void clearWaits(Waits *waits);
/* With `fills`, the instruction's first result is unsafe to read until it retires. */
void issue(Wave *wave, Counter counter, const Instruction *instruction, bool fills);
void waitUntil(Waits *waits, Counter counter, unsigned outstanding);

static inline bool mayReadTooEarly(const Waits *waits, const Instruction *instruction) {
    const RegisterSummary *reads = &instruction->readSummary;
    return (waits->summary.vector & reads->vector) | (waits->summary.scalar & reads->scalar);
}

/* Stops the wave if the instruction reads a register that is still being loaded. */
void checkReads(const Wave *wave, const Instruction *instruction);
