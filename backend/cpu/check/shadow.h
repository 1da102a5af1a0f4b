/* Shadow memory: what the checker remembers of each word of an allocation.
 *
 *     the allocation       | word 0        | word 1        | word 2        |     4 bytes each
 *     `written`            | 1111          | 0011          | 0000          |     a bit for each byte
 *     `shadow`             | W, R, R       | split in 2    | empty         |     a ShadowWord each
 *                                             |
 *     `halfShadow`         |       |       | W,-,- | empty |       |       |     likewise `byteShadow`
 *
 * A narrower access splits a word's shadow into copies, one for each half or byte. A plain write of the whole word
 * joins them again. */
#pragma once

#include "places.h"

enum { WORD_BYTES = 4, ALL_BYTES = (1 << WORD_BYTES) - 1, TIME_BITS = 22, LAST_TIME = (1 << TIME_BITS) - 1 };

/* A set of two bits. */
typedef enum { READ, WRITE, ATOMIC, ATOMIC_READ = ATOMIC | READ, ATOMIC_WRITE = ATOMIC | WRITE } AccessKind;

/* The first three are ambi::Scope's. A volatile access counts as an atomic one of the system's scope, except between
 * the lanes of a wave in shared memory, and where it is data that a flag guards. */
typedef enum { SCOPE_BLOCK, SCOPE_DEVICE, SCOPE_SYSTEM, SCOPE_VOLATILE } Scope;

typedef struct __attribute__((packed, aligned(4))) {
    uint32_t actor;       /* 0 for none; see tasks.h */
    uint64_t thread : 10; /* its rank in the block */
    uint64_t kind : 2;
    uint64_t scope : 2; /* of an atomic */
    uint64_t fence : 2; /* the widest scope of the block's fences before it */
    uint64_t code : CODE_BITS;
    uint64_t time : TIME_BITS; /* see ordering.h */
} Access;

/* The last plain write; and of the other accesses since, the earliest that nothing has superseded, and the latest. */
enum { LAST_WRITE, EARLY_ACCESS, LATE_ACCESS, SLOTS };

typedef struct {
    Access slots[SLOTS];
} ShadowWord;

/* In each slot of a word that is split. The slot's `thread` is the size of the parts, and its kind is not READ. */
static const uint32_t splitActor = UINT32_MAX;
