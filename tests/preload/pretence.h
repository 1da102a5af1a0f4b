/* The CPU back end has no split product that pays, so the linker puts these answers between it and the preload. The
 * products that are taken really run, in plain precision. */
#pragma once

#include "trial.h"

extern struct Pretence {
    double gain; /* of the split plan over the plain one */
    bool splits, measured;
    size_t bestBytes;  /* the workspace of the best plan, */
    size_t leastBytes; /* and of the leanest that splits */
    size_t freeBytes;
    bool refusesMemory;
    ambiError_t failure; /* of ambiGemm */
} pretence;

/* What this thread's calls have done. */
extern _Thread_local struct Seen {
    ambiGemmDesc desc;
    ambiStream_t stream;
    int allocations, checks;
    double difference;
} seen;
