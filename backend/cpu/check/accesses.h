/* The full check of an access: whose memory it is, its bounds, whether it was written, and then each word's races. */
#pragma once

#include "races.h"

/* `kind` is an AccessKind with the flags of races.h, and `call` the return address into the user's code. False if the
 * memory is none that the checker watches. */
bool ambiCheckAccess(const void *address, size_t bytes, unsigned kind, uintptr_t call);
bool ambiCheckAtomic(const void *address, size_t bytes, unsigned kind, Scope scope, uintptr_t call);

/* An atomic or volatile read acquires once it has been made. The first is for a read that has been, and the second for
 * one that follows the call, which the next check then settles. */
void ambiAcquire(const void *address, uintptr_t call);
void ambiAcquireLater(const void *address, uintptr_t call);
/* Completes the checks that waited for an access to be made. */
void ambiSettle(void);

/* A kernel reads from a table of virtual functions. */
void ambiCheckVirtualTable(const void *table, uintptr_t call);

void ambiCheckTransfer(void *to, const void *from, size_t bytes);
void ambiCheckFootprint(const ambiFootprint *footprint);
