/* Changes to a unit's tokens, gathered in any order and applied at once. */
#pragma once

#include "declarations.h"
#include "rewrite.h"

/* An expression that ambi::inStep is to take. */
typedef struct {
    int first, last;
    bool isAssigned;
} Wrapped;

typedef struct {
    int name, parameters, body; /* the name's first token, and two opening brackets */
} Kernel;

typedef struct {
    Unit unit;
    RewriteOptions options;
    GHashTable *changes; /* by token */
    DeviceCode code;
    Functions functions;
    bool *meets;              /* for each token, whether a wave's lanes may meet in what it starts */
    GArray *inStep;           /* Wrapped */
    GHashTable *sharedNames;  /* of the arrays that have become references */
    GArray *kernels;          /* Kernel: those that have been rewritten */
    GHashTable *sharedOfFile; /* Piece, by token: the names of the static __shared__ arrays outside functions */
    bool sizesSharedArrays;   /* it has some, and is compiled for the device */
} Rewrite;

/* A later insertion lies nearer to its token, so an outer form goes on before an inner one. */
void insertBefore(Rewrite *rewrite, int index, const char *format, ...) G_GNUC_PRINTF(3, 4);
void insertAfter(Rewrite *rewrite, int index, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Between the token and the next: after all that insertAfter adds, and in the order of the calls. */
void insertBetween(Rewrite *rewrite, int index, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* The first replacement stands. */
void replaceToken(Rewrite *rewrite, int index, const char *format, ...) G_GNUC_PRINTF(3, 4);

Rewrite startRewrite(const char *text, size_t bytes, RewriteOptions options);
GString *applyEdits(const Rewrite *rewrite);
void clearRewrite(Rewrite *rewrite);

/* Each starts at the token that calls for it. */
void rewriteLaunch(Rewrite *rewrite, int chevrons);
void rewriteKernel(Rewrite *rewrite, int qualifier);
void rewriteVectorAttribute(Rewrite *rewrite, int attribute);
void rewriteVectorAsClass(Rewrite *rewrite, int attribute);
void rewriteAmdAssembly(Rewrite *rewrite, int keyword);
void rewriteShared(Rewrite *rewrite, int qualifier);
void rewriteTypeOfShared(Rewrite *rewrite, int keyword);

bool hasSharedArrays(const Unit *unit);
/* Takes a static array's name, and the comma or the semicolon after it. */
void markSharedArray(Rewrite *rewrite, int name, int end);

/* Unlike isDeclarator, this does not take a product or an element of a list for a declaration. */
bool declaresLocal(const Unit *unit, int name);

/* Each takes the whole unit. */
void rewriteVariables(Rewrite *rewrite);
void rewriteSharedSizes(Rewrite *rewrite);
void rewritePaths(Rewrite *rewrite);
void rewriteRows(Rewrite *rewrite);         /* after the paths, which make a thread wait */
void rewriteVariableUses(Rewrite *rewrite); /* the last, since its forms are the innermost */
/* For that: fills `inStep`, and marks those in `meets`. */
void findLockstep(Rewrite *rewrite);

/* Whether the unit needs a pass for each side, even if both get the same text. */
bool hasTwoSides(const Rewrite *rewrite);
/* The kernel source that one side compiles. The caller frees it. */
GString *selectSide(const char *text, size_t bytes, Side side);

bool startsLaunch(const Unit *unit, int index);
