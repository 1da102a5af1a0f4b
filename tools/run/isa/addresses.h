/* Where each lane of a memory instruction reads or writes. An access outside any allocation stops the wave. */
#pragma once

#include "operands.h"

/* The sources of a vector memory instruction. BASE is a scalar address, or a buffer's descriptor. */
enum { ADDRESS, DATA, BASE, OTHER }; /* OTHER is an LDS instruction's second data, or a buffer's scalar offset */

enum { BUFFER_HAS_INDEX = 1, BUFFER_HAS_OFFSET = 2, ATOMIC_RETURNS = 4 }; /* in `control` */

typedef struct {
    char *places[MAX_LANES];
    uint64_t lanes; /* those that have a place: the active ones, less any that are past the end of a buffer */
} Access;

/* `offset` is in bytes, and comes from the instruction. */
void locate(Wave *wave, const Instruction *instruction, int32_t offset, unsigned bytes, bool writes, Access *access);

/* For the loads that go straight to LDS. */
char *locateInLds(const Wave *wave, unsigned lane, uint64_t address, unsigned bytes, bool writes);

/* For scalar loads, which compilers widen past an allocation's end: gives how many of the bytes lie in it. */
size_t locateScalar(Wave *wave, uint64_t address, size_t bytes);

/* Takes the address operands from the text, where the data operands begin at `firstData` and number `dataCount`. */
bool bindAddress(Instruction *instruction, Decoding *decoding, bool hasResult, int dataCount);

/* Tells the wait counters of an access that has just been made. */
void issueAccess(Wave *wave, const Instruction *instruction, bool returns);
