/* What is known of a name before any source is read: its row of api.def, the dialects whose headers offer it, and
 * the part that it plays in a kernel. */
#pragma once

#include <stdint.h>

#include "source/lexer.h"

/* Each is also a bit of a set. */
typedef enum { DIALECT_NONE = 0, DIALECT_AMBI = 1, DIALECT_CUDA = 2, DIALECT_HIP = 4 } Dialect;

typedef enum {
    ROLE_SHUFFLE = 1 << 0,
    ROLE_TAKES_MASK = 1 << 1,
    ROLE_GIVES_MASK = 1 << 2,
    ROLE_SPANS_WAVE = 1 << 3, /* unless a width or a mask narrows it */
    ROLE_BARRIER = 1 << 4,
    ROLE_THREAD = 1 << 5,
    ROLE_BLOCK_SIZE = 1 << 6,
    ROLE_LANE = 1 << 7,
    ROLE_WAVE_SIZE = 1 << 8,
    ROLE_NARROW_TYPE = 1 << 9, /* an integer of at most 32 bits, unless `long` stands beside it */
    ROLE_WIDE_TYPE = 1 << 10,
    ROLE_OTHER_TYPE = 1 << 11,
    ROLE_QUALIFIER = 1 << 12, /* may stand between a type and the declared name */
    ROLE_KEYWORD = 1 << 13,   /* neither a type nor a declared name */
    ROLE_ATTRIBUTE = 1 << 14, /* its parentheses are not a function's */
    ROLE_VECTOR = 1 << 15,
} Role;

typedef struct {
    const char *kind, *ours, *cuda, *hip, *detail;
    bool isOwnOnGpu; /* ambi writes it for some GPU, in place of the vendor's */
} ApiRow;

typedef struct {
    unsigned roles;
    unsigned declaredBy, mentionedBy; /* dialects; a header's own name counts as declared */
    const char *alias;                /* what a dialect's macro or `using` makes of it */
    const ApiRow *row;
} Known;

/* Never NULL. A device property is known as "struct.field". */
const Known *knownAs(const char *name);
