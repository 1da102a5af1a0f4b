#include <stdio.h>

void report(int value) { printf("%d from two dialects\n", value); }
