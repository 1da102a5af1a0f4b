/* What this processor and its operating system can run. */
#include "blocks.h"

bool ambiHasAvx2(void) {
    __builtin_cpu_init(); /* a program's constructor may multiply before the compiler's own has run */
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
}

bool ambiHasAvx512(void) { return ambiHasAvx2() && __builtin_cpu_supports("avx512f"); }
