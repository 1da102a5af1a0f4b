/* The edits to one file, for one of the two outcomes in convert.h. */
#pragma once

#include "cc/edits.h"
#include "port/read/missing.h"

typedef struct {
    Code *code;
    bool isNative;
    Rewrite rewrite;
    const Scope *scope; /* around the piece in hand, or NULL */
    int firstRenamed, sharedArrays;
    int obstacle; /* the first piece that has no native form, or NOWHERE */
    const char *reason;
    bool isKernelSource;      /* ambicc compiles it as kernels, whatever it includes */
    bool needsKernelCompiler; /* as native source */
    bool needsVectorOperators, keepsChevrons;
} Converter;

/* `reason` completes "`the piece` ...". */
void obstruct(Converter *converter, int at, const char *reason);
void removeToken(Converter *converter, int at);
/* Drops the blanks between this piece and the next. */
void joinToNext(Converter *converter, int at);
/* ambi's struct in place of the vendor's, so the two do not mix. */
bool isOwnStruct(const Name *name);

/* Each returns false if the piece is not its business. */
bool convertWarpCall(Converter *converter, int at);
bool convertLaunch(Converter *converter, int at);
bool convertDynamicShared(Converter *converter, int at);
void convertName(Converter *converter, int at);
/* Last, since it adds what the other edits need. */
void convertIncludes(Converter *converter);

/* Sets Tree.hasCopyCode. For forEachCode. */
void surveyClasses(Code *code, void *unused);
/* Notes which kernels ambiLaunch can name. */
void surveyKernels(Code *code);
