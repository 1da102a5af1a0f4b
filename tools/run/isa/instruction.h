/* A decoded instruction, and the tables that give instructions their meaning.
 *
 * To add an instruction, add a row to its family's table, from the pseudocode in AMD's ISA guide. If a generation
 * only renames one, add the name to spellings.def. */
#pragma once

#include <stddef.h>

#include "numbers.h"
#include "syntax.h"
#include "targets.h"

typedef struct Wave Wave;
typedef struct Instruction Instruction;
typedef struct Definition Definition;

enum { MAX_LANES = 64, HALF_WAVE = 32, MAX_SOURCES = 4 };

/* What --count tells apart. */
typedef enum {
    CLASS_VECTOR,
    CLASS_MATRIX,
    CLASS_SCALAR,
    CLASS_SCALAR_LOAD,
    CLASS_MEMORY,
    CLASS_LDS,
    CLASS_BRANCH,
    CLASS_WAIT,
    CLASS_COUNT
} Class;

typedef enum { SPACE_NONE, SPACE_GLOBAL, SPACE_FLAT, SPACE_SCRATCH, SPACE_BUFFER, SPACE_LDS } Space;

/* How two values may relate. A comparison's condition is a set of these. */
enum { LESS = 1, EQUAL = 2, GREATER = 4, UNORDERED = 8 };

/* All that is known of an instruction while it is being decoded. */
typedef struct {
    Syntax syntax;
    const Target *target;
    int waveSize;
    uint16_t immediate; /* the encoding's low 16 bits: SIMM16, or the offset of an LDS instruction */
    Space space;        /* from the mnemonic's prefix */
    unsigned condition; /* from the mnemonic of a comparison */
} Decoding;

typedef void Execute(Wave *wave, const Instruction *instruction);

/* Works on 32 or 64 lanes. The high word of a lane's 64-bit value is MAX_LANES further on, as in the register file. The
 * result may be any of the sources. */
typedef void LaneFunction(uint32_t *result, const uint32_t *first, const uint32_t *second, const uint32_t *third,
                          const uint32_t *fourth, int lanes);
/* Gets two sources, and the destination's old value. */
typedef uint64_t ScalarFunction(uint64_t first, uint64_t second, uint64_t old, uint32_t *scc);
typedef uint64_t AtomicFunction(uint64_t old, uint64_t data, uint64_t other);

struct Definition {
    const char *name;
    Class class;
    /* Fills in the operands and `run`. False if this form of the instruction is not supported. */
    bool (*prepare)(Instruction *instruction, Decoding *decoding);
    Type result, sources[MAX_SOURCES];
    unsigned variant; /* whatever else the family needs to know */
    union {
        Execute *run;
        LaneFunction *lanes;
        ScalarFunction *scalar;
        AtomicFunction *atomic;
        const char *base; /* the operation that a packed one does twice */
        const struct MatrixShape *shape;
    };
};

typedef struct {
    const Definition *definitions;
    size_t count;
} Family;

#define FAMILY(name, table) const Family name = {table, sizeof(table) / sizeof *(table)}

/* Data-parallel primitives: the first source comes from other lanes. */
typedef struct {
    int8_t from[MAX_LANES]; /* -1 where there is no such lane */
    uint64_t enabled;       /* the lanes that row_mask and bank_mask leave */
    bool zeroFill;          /* a lane with no source reads zero; otherwise it is not written */
    bool readsInactive;
} Dpp;

/* What becomes of the rest of a register, when a result fills only a field of it. */
typedef enum { REST_ZEROED, REST_SIGN_EXTENDED, REST_KEPT } Rest;

/* Registers as bits, for telling quickly whether any is still being loaded: the vector ones, then the scalar. */
enum { REGISTER_WORDS = (VECTOR_REGISTERS + SCALAR_REGISTERS + 63) / 64 };

/* Such a set in brief: each kind's words joined by OR. If two sets meet, so do their summaries. */
typedef struct {
    uint64_t vector, scalar;
} RegisterSummary;

enum { MAX_SHARED_WORDS = 3 };

typedef struct {
    uint32_t words[MAX_SHARED_WORDS]; /* zero past its end */
    uint32_t bytes;
} Encoding;

/* It does not know its address, so it serves every place that has its encoding. What is used most comes first. */
struct Instruction {
    Execute *run;
    const Definition *definition;
    RegisterSummary readSummary;
    uint8_t bytes;
    uint8_t converted; /* a bit for each source of a vector operation that is not simply a register's lanes */
    bool clamp;
    uint32_t control; /* a condition, an immediate or modifier bits, as the family chooses */
    Dpp *dpp;
    Instruction *parts[2]; /* of a dual or a packed instruction */
    Operand sources[MAX_SOURCES], results[2];
    Space space;
    Rest rest;
    float outputScale;
    int32_t offsets[2];

    Class class;
    uint64_t reads[REGISTER_WORDS];
    Encoding encoding;
    char *text;
};
