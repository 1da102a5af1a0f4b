/* One instruction as LLVM's disassembler prints it, taken apart. The text is the same across encodings, so nothing
 * else here knows where an encoding keeps its fields. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The scalar registers, numbered as the ISA encodes them, and then those that it keeps elsewhere. */
enum {
    VCC = 106,
    TTMP0 = 108,
    M0 = 124,
    EXEC = 126,
    FLAT_SCRATCH = 128,
    SCC = 130,
    DISCARDED = 132, /* takes what is written to `null` */
    SCALAR_REGISTERS = 160,
};

/* v0 to v255, then CDNA's accumulation registers a0 to a255. */
enum { FIRST_AGPR = 256, VECTOR_REGISTERS = 512, MAX_OPERAND_REGISTERS = 32 };

/* The high words of the flat addresses that stand for LDS and for scratch. No host address has them. */
enum { SHARED_APERTURE = 0x10000, PRIVATE_APERTURE = 0x20000 };

typedef enum __attribute__((packed)) { ABSENT, SCALAR, VECTOR, CONSTANT } OperandKind;

/* What a constant's bits are depends on how it was written, and on the type that reads it. */
typedef enum __attribute__((packed)) { INLINE_INTEGER, INLINE_REAL, LITERAL } Notation;

/* 16 bytes, since a long kernel's time goes into fetching its instructions from the host's memory. */
typedef struct {
    uint64_t bits;  /* a constant's, and otherwise 0; a double's, while the notation is INLINE_REAL */
    uint16_t first; /* register */
    uint8_t count;  /* of registers */
    OperandKind kind;
    Notation notation;
    uint8_t fieldShift, fieldBits; /* the part of a register that is meant, or 0 bits for all of it */
    bool negated : 1, absolute : 1, signExtended : 1;
} Operand;

enum { MAX_OPERANDS = 6, MAX_MODIFIERS = 12, MAX_LIST = 8, MAX_TEXT = 320 };

typedef struct {
    const char *name, *value; /* the value is "" for a bare word */
    bool understood;
} Modifier;

typedef struct {
    char storage[MAX_TEXT];
    const char *mnemonic;
    Operand operands[MAX_OPERANDS];
    Modifier modifiers[MAX_MODIFIERS];
    int operandCount, modifierCount;
} Syntax;

/* False if it is too long or has no mnemonic. A word that is no operand becomes a modifier. */
bool parseSyntax(const char *text, Syntax *syntax);

/* These mark the modifier as understood. An instruction with one that is not will not run. */
const char *takeModifier(Syntax *syntax, const char *name); /* NULL if it is absent */
int takeNumber(Syntax *syntax, const char *name, int absent);
/* Of such as "op_sel:[1,0,1]". Returns the length, which is 0 if it is absent. */
int takeList(Syntax *syntax, const char *name, int items[MAX_LIST]);
/* The same list as bits, the first item lowest. */
unsigned takeBits(Syntax *syntax, const char *name, unsigned absent);
/* For an instruction that reads its immediate from the encoding, which the modifiers only spell out. */
void takeAllModifiers(Syntax *syntax);
