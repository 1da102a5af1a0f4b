/* Faults of threads that wait: at barriers, in wave operations, and spinning on memory. */
#pragma once

#include <ambi/runtime.h>

/* As ambiAbandonBlock, for a fault that has been reported. */
_Noreturn void ambiAbandonQuietly(ambiError_t status, const char *cause);

/* An atomic or volatile read has given that value. */
void ambiNotePoll(const void *address, uint64_t value, uintptr_t call);
/* For while some thread of the block spins. */
void ambiNoteWrite(const void *address, unsigned kind, uintptr_t call);
/* Some thread is getting on with its work, so those that spin may yet be released. */
void ambiNoteProgress(void);
