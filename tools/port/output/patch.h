/* Prints the conversions as a unified diff. What fails is added to the tree's problems. */
#pragma once

#include "port/convert/convert.h"

void printPatch(Tree *tree, const GArray *conversions);
