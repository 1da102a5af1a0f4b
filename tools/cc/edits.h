/* Changes to a unit's tokens, gathered in any order and applied at once. */
#pragma once

#include "source/unit.h"

typedef struct {
    Unit unit;
    GHashTable *changes; /* by token */
} Rewrite;

void insertBefore(Rewrite *rewrite, int index, const char *format, ...) G_GNUC_PRINTF(3, 4);
void insertAfter(Rewrite *rewrite, int index, const char *format, ...) G_GNUC_PRINTF(3, 4);
void replaceToken(Rewrite *rewrite, int index, const char *format, ...) G_GNUC_PRINTF(3, 4);

Rewrite startRewrite(const char *text, size_t bytes);
GString *applyEdits(const Rewrite *rewrite);
void clearRewrite(Rewrite *rewrite);

/* Each starts at the token that calls for it. */
void rewriteLaunch(Rewrite *rewrite, int chevrons);
void rewriteKernel(Rewrite *rewrite, int qualifier);
void rewriteShared(Rewrite *rewrite, int qualifier, bool forChecker);
void rewriteVectorAttribute(Rewrite *rewrite, int attribute);

bool startsLaunch(const Unit *unit, int index);
/* The < that pairs with this >, or UNPAIRED. */
int openingAngle(const Unit *unit, int closing);
