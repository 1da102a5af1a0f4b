/* Showing and applying conversions. What fails is added to the tree's problems. */
#pragma once

#include "port/convert/convert.h"

void printPatch(Tree *tree, const GArray *conversions);
void writeConversions(Tree *tree, const GArray *conversions);
