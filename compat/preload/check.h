/* Checks a sample of results against cuBLAS. A checked call runs on ambi, has C put back as it was, and is then
 * forwarded, so the program gets cuBLAS's result. Each step waits for the stream. */
#pragma once

#include "call.h"

static inline bool overwritesInput(const Call *call) {
    return call->desc.beta != 0 && (!call->desc.d || call->desc.d == call->c);
}

/* Before ambi runs. NULL unless this call is to be checked. */
struct Sample *beginCheck(const Call *call);

/* After ambi has run, or failed to. This ends the check, and clears call->sample, if it cannot go on. */
void sampleOwnResult(Call *call, bool hasResult);

/* After cuBLAS has run, or failed to. */
void finishCheck(Call *call, bool hasResult);
