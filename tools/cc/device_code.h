/* The device's functions and variables in a unit, as __global__, __device__ and their kin mark them. */
#pragma once

#include "syntax.h"

typedef struct {
    int name;       /* UNPAIRED for an operator, and for a lambda that no variable holds */
    int parameters; /* the (, or UNPAIRED */
    int body;       /* the { */
    bool isKernel, isConstexpr;
    bool isFunctor; /* a lambda or an operator, which is called through an object */
    bool isNested;  /* in another of the list */
    int first;      /* of the declaration, or a lambda's [ */
} DeviceFunction;

typedef struct {
    int first, end; /* the declaration's first token, and its ; */
    int qualifier;
} DeviceDeclaration;

typedef struct {
    GArray *functions; /* DeviceFunction: the definitions, with the lambdas in them, but not those of system headers */
    GArray *declarations; /* DeviceDeclaration: variables, and prototypes */
    GArray *staticLocals; /* DeviceDeclaration: in any device function */
} DeviceCode;

DeviceCode findDeviceCode(const Unit *unit);
void clearDeviceCode(DeviceCode *code);

/* The function that the tokens after `qualifier` declare, if they declare one. */
DeviceFunction readFunction(const Unit *unit, int qualifier);

/* Whether the parentheses after this word are its own, and not a function's. */
bool isSpecifier(const Unit *unit, int index);
/* Whether one of the words stands from `first` up to `end`, outside brackets. */
bool saysAmong(const Unit *unit, int first, int end, const char *words);
/* Whether one of them stands from `first` through `last`, at any depth. */
bool holds(const Unit *unit, int first, int last, const char *words);

static inline bool isDeviceQualifier(const Unit *unit, int index) {
    return isAmong(unit, index, "__device__ __constant__ __managed__");
}

/* A header that has device code counts as the user's from here on, though it is installed or came through -isystem.
 * ambi's own and CCCL's are left, since their wave calls have masks. */
void adoptLibrariesOfKernels(Unit *unit);
/* ambi's own headers do not count, however they were included. */
bool isInSystemHeader(const Unit *unit, int index);
/* Whether the token is in one of ambi's own headers. */
bool isAmbis(const Unit *unit, int index);
static inline bool isUsers(const Unit *unit, int index) {
    return !isInSystemHeader(unit, index) && !isAmbis(unit, index);
}
