/* The registers that .reg has declared and that are still in scope, as a stack. One may outlive its asm statement. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct PtxRegister {
    char *name, *variable; /* in PTX, and in C++ */
    bool isPredicate;
    int lastToken; /* of the C++ block that holds its variable */
    struct PtxRegister *hidden;
} PtxRegister;

typedef struct {
    GPtrArray *stack;
    GHashTable *byName;
} PtxRegisters;

PtxRegisters newPtxRegisters(void);
void clearPtxRegisters(PtxRegisters *registers);

/* It takes both strings over. */
PtxRegister *declarePtxRegister(PtxRegisters *registers, char *name, char *variable, bool isPredicate);
const PtxRegister *findPtxRegister(const PtxRegisters *registers, const char *name);
/* Forgets all but the first `count`. */
void keepPtxRegisters(PtxRegisters *registers, guint count);
/* Forgets those whose C++ block ends before the token. */
void expirePtxRegisters(PtxRegisters *registers, int token);
