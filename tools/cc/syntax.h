/* As much of C++'s grammar as the rewriter needs, told from tokens alone. Each search is bounded, and gives UNPAIRED
 * where it finds nothing. */
#pragma once

#include "source/unit.h"

/* The < that pairs with this >, and the reverse. */
int openingAngle(const Unit *unit, int closing);
int closingAngle(const Unit *unit, int opening);
/* The bracket that holds the token, or the ; or } that ends the statement before it. */
int openerOf(const Unit *unit, int index);

/* Whether what follows this token can continue an expression that it ends. */
bool endsOperand(const Unit *unit, int index);
/* The first token of the postfix expression that ends at `last`, and the last of the unary one that starts at `first`.
 */
int startOfPostfix(const Unit *unit, int last);
int endOfUnary(const Unit *unit, int first);

/* Whether the name may be one that is being declared. */
bool isDeclarator(const Unit *unit, int name);
/* The { of the lambda that this token introduces. */
int bodyOfLambda(const Unit *unit, int introducer);

/* A set of the names of tokens, which must outlive it. */
GHashTable *newNameSet(void);
/* The same with values. Its keys are pointers to Token. */
GHashTable *newNameTable(GDestroyNotify freeValue);
void addName(GHashTable *names, const Unit *unit, int index);
bool hasName(GHashTable *names, const Unit *unit, int index);
