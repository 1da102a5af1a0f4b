/* From a mnemonic to its row in a family's table. */
#pragma once

#include "instruction.h"

/* Also sets the decoding's space and condition, which are parts of the mnemonic. NULL if there is no such row. For
 * one thread at a time. */
const Definition *findDefinition(Decoding *decoding);

/* The row of this exact name, or the one that stands for it under the instruction's `clamp` or on its target. */
const Definition *findVariant(const char *name, Decoding *decoding);

/* Every row has a number, from 0. */
size_t definitionCount(void);
const Definition *definitionAt(size_t number);
