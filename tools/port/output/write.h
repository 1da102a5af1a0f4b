/* --write. A program's files only build if all of them change, so they change together or not at all.
 * What fails is added to the tree's problems. */
#pragma once

#include "port/convert/convert.h"

void writeConversions(Tree *tree, const GArray *conversions);

/* Completes a --write that was killed between its renames. */
typedef enum { NOTHING_TO_FINISH, FILES_CHANGED, STILL_INTERRUPTED } Recovery;
Recovery finishInterruptedWrite(Tree *tree);
