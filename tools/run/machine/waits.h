/* Loads that a wave has issued and not yet waited for. Their data arrives at once here, so all that is kept is which
 * registers a card might not have filled yet. */
#pragma once

#include "isa/instruction.h"

/* Vector memory and LDS each answer in order. Scalar loads answer in any order, so only a wait for all tells. */
typedef enum { COUNTER_MEMORY, COUNTER_LDS, COUNTER_SCALAR, COUNTERS } Counter;

enum { MAX_OUTSTANDING = 64 }; /* the counters have 6 bits at most, and the hardware stalls when one is full */

typedef struct {
    uint64_t loading[REGISTER_WORDS];
    struct {
        struct {
            const Instruction *instruction;
            bool fills; /* false for a store, which only takes a place in the count */
        } entries[MAX_OUTSTANDING];
        unsigned issued, retired;
    } queues[COUNTERS];
} Waits;

/* Fills in `reads` from the sources. */
void listReads(Instruction *instruction);

void clearWaits(Waits *waits);
/* With `fills`, the instruction's first result is unsafe to read until it retires. */
void issue(Waits *waits, Counter counter, const Instruction *instruction, bool fills);
void waitUntil(Waits *waits, Counter counter, unsigned outstanding);

static inline bool readsTooEarly(const Waits *waits, const Instruction *instruction) {
    uint64_t clash = 0;
    for (int i = 0; i < instruction->readWords; i++)
        clash |= waits->loading[instruction->reads[i].word] & instruction->reads[i].bits;
    return clash != 0;
}

_Noreturn void reportEarlyRead(const Wave *wave, const Instruction *instruction);
