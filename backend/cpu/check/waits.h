/* Faults of threads that wait: at barriers, in wave operations, and spinning on memory. */
#pragma once

#include "report.h"

/* The running thread has come to a barrier. */
void ambiCheckBarrier(uintptr_t call);
/* Those lanes have met. One that has read an absent lane gets a value that ambiHoldsAbsentValue knows. */
void ambiCheckWaveCall(const ambiWave *wave, uint64_t lanes);
bool ambiHoldsAbsentValue(const void *address, size_t bytes);

void ambiReportMistake(ambiMistake mistake);
/* As ambiAbandonBlock, for a fault that has been reported. */
_Noreturn void ambiAbandonQuietly(ambiError_t status, const char *cause);

/* An atomic or volatile read has given that value. */
void ambiNotePoll(const void *address, uint64_t value, uintptr_t call);
/* Whether the running thread keeps reading one value. */
bool ambiIsSpinning(void);
/* A write has changed memory, while some thread of the block spins. */
void ambiNoteWrite(const void *address, uintptr_t call);
/* Some thread is getting on with its work, so those that spin may yet be released. */
void ambiNoteProgress(void);
