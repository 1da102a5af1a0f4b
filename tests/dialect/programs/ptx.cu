/* Inline PTX. Every expected value follows from the definitions in NVIDIA's PTX ISA, and none from ambi's lowering, so
 * a run on an NVIDIA card checks the expectations themselves. */
#include <math.h>
#include <stdint.h>
#include <string.h>

#include "check.h"

/* A program's own names must not capture those in the lowered code. */
typedef char u32, Register;

#include "ptx_arithmetic.h"
#include "ptx_matrices.h"
#include "ptx_threads.h"

/* The host's own assembly is left alone. */
static int onHost(int value) {
#ifdef __x86_64__
    asm("addl $1, %0" : "+r"(value));
#else
    value++;
#endif
    asm volatile("" : "+r"(value) : : "memory");
    return value;
}

static void run(const char *name, void (*kernel)(int *), dim3 block) {
    printf("%s\n", name); /* since a failure gives only a line */
    runRequirements(kernel, block);
}
#define RUN(kernel, ...) run(#kernel, kernel, dim3(__VA_ARGS__))

int main() {
    EXPECT(onHost(1), 2);
    RUN(integers, 1);
    RUN(bitFields, 64);
    RUN(carries, 64);
    RUN(floats, 1);
    RUN(conversions, 1);
    RUN(statements, 64);
    RUN(specialRegisters, 8, 4, 3);
    RUN(warps, 96);
    RUN(accesses, 64);
    RUN(atomics, 64);
    RUN(barriers, 192);
    RUN(matrixMoves, 64);
    RUN(matrixProducts, 64);
    puts("ok");
}
