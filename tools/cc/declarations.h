/* What a unit declares: its functions, of the host and of the device alike, and the variables of one declaration. */
#pragma once

#include "device_code.h"

/* A declaration or a definition, in a namespace or a class. */
typedef struct {
    int first, last;   /* its tokens, to the ; or the } */
    int name;          /* UNPAIRED for an operator */
    int parameters;    /* the ( */
    int body;          /* the {, or UNPAIRED */
    const char *scope; /* such as "outer::Inner::" */
    bool isInClass;
    bool isKernel, isForDevice, isForHost; /* one with no qualifier is for the host */
} Function;

typedef struct {
    GArray *list;              /* Function, in the unit's order */
    GArray *globals, *members; /* DeviceDeclaration: all else that ends with a ; in a namespace, and in a class */
    GPtrArray *scopes;
} Functions;

Functions findFunctions(const Unit *unit);
void clearFunctions(Functions *functions);

/* The first token of its name, such as a class's name, a ~ or `operator`. */
int startOfName(const Unit *unit, const Function *function);
/* Equal for two declarations of one function, as far as tokens can tell. The caller frees it. */
char *signatureOf(const Unit *unit, const Function *function);

typedef struct {
    int name;
    int end; /* the token after the declarator, which starts its initialiser if it has one */
    bool isFunction, hasInitialiser;
    bool isReadOnly; /* constexpr, a reference, or const and no pointer */
} Declarator;

/* The caller frees the array. */
GArray *readDeclarators(const Unit *unit, DeviceDeclaration declaration);
/* Whether one of the words stands before the declaration's first initialiser. */
bool declarationSays(const Unit *unit, DeviceDeclaration declaration, const char *words);
