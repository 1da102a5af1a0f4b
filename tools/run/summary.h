/* Adds up the records that machine/counts.h describes, and prints a table for each kernel. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

void printSummary(FILE *records, FILE *output, bool withOperations);
