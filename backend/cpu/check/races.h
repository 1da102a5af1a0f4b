/* Whether two accesses to one place race, and the reports that must wait for what comes next. */
#pragma once

#include "report.h"

/* Beside an AccessKind. A copy may move bytes that nothing has written. */
enum { KIND_BITS = ATOMIC_WRITE, COPYING = 4, COMPARING = 8 };

/* An access to one word, or to a part of one that is split. */
typedef struct {
    const Allocation *allocation;
    const char *address;
    unsigned bytes;
    Access access;
    unsigned kind;  /* with the flags above */
    uintptr_t call; /* the return address into the user's code, or 0 */
} Visit;

const char *ambiDeedOf(unsigned kind);

/* Compares the access with those that the shadow remembers, and adds it. Outside shared memory the word is locked. */
void ambiVisitShadow(ShadowWord *shadow, const Visit *visit);
/* The running thread has read a word atomically, and follows any other task that has released to it. */
void ambiFollowWriters(const ShadowWord *shadow);
/* The access reads what nothing wrote. */
void ambiReportUnwritten(const Allocation *allocation, const void *address, unsigned kind, uintptr_t call);

/* Two writes of one value do no harm, so a race between writes is judged once the second has been made. */
bool ambiHasUnsettledWrite(void);
void ambiSettleWrite(void);
/* As a block ends, and as a task does. */
void ambiSettleUnwritten(void);
void ambiSettleGuesses(const Task *task);
