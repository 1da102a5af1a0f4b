/* A program that is linked to cuBLAS. */
#include <stdbool.h>
#include <stdio.h>

bool useCublas(void);

int main(void) { return !useCublas() || puts("ok") < 0; }
