/* An asm statement among a unit's tokens: its template, and its operands with their constraints. */
#pragma once

#include "source/unit.h"

typedef struct {
    int constraint; /* the string, which the expression's ( follows */
    char letter;    /* of the constraint, or ? if it has several */
    bool isRead, isWritten;
} AsmOperand;

typedef struct {
    int keyword, closing; /* asm, and the last ) */
    char *text;           /* the template, with C's escapes and the compiler's own undone */
    GArray *operands;     /* AsmOperand, by number */
    bool clobbersMemory;
} AsmStatement;

/* False for any other form, such as asm goto, or a template that a macro has yet to supply. */
bool readAsmStatement(const Unit *unit, int keyword, AsmStatement *statement);
void clearAsmStatement(AsmStatement *statement);

/* Registers of 16, 32 and 64 bits, float and double registers, and constants. */
static inline bool hasPtxConstraint(AsmOperand operand) { return strchr("hrlfdn", operand.letter) != NULL; }

static inline AsmOperand operandAt(const AsmStatement *statement, guint number) {
    return g_array_index(statement->operands, AsmOperand, number);
}
