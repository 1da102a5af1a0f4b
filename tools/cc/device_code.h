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

static inline bool isDeviceQualifier(const Unit *unit, int index) {
    return isAmong(unit, index, "__device__ __constant__ __managed__");
}

/* ambi's own headers do not count, however they were included. */
bool isInSystemHeader(const Unit *unit, int index);
