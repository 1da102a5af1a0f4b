/* Prints a program of seeded, race-free kernels with divergent branches and loops, helpers, wave calls and barriers.
 * Each thread mixes all that it sees into `v`. A mask m<n> is kept beside the control flow; see generated_kernels.h.
 *
 * Usage: generate_kernels FIRST_SEED END_SEED */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { HELPERS = 2, DEEPEST = 3, HELPER_STATEMENTS = 3, KERNEL_STATEMENTS = 8 };

static uint64_t state;
static int seed, helpers, names, budget;

/* SplitMix64. */
static int below(int bound) {
    uint64_t bits = state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return (int)((bits ^ bits >> 31) % (uint64_t)bound);
}

/* Returns the number of a new condition, c<n>. */
static int printCondition(void) {
    const int kind = below(3), number = below(24);
    printf("const bool c%d = ", ++names);
    if (kind == 0) printf("v >> %d & 1;\n", number);
    else if (kind == 1) printf("threadIdx.x %% 32 < %d;\n", number + 4);
    else printf("(v >> %d) %% 5 == 0;\n", number);
    return names;
}

static void printCall(int mask) {
    const int kind = below(helpers > 0 ? 5 : 3), bit = below(24);
    if (kind == 0) printf("(unsigned)mix(0, BALLOT(m%d, v >> %d & 1))", mask, bit);
    else if (kind == 1) printf("(unsigned)ANY(m%d, (v >> %d) %% 16 == 0)", mask, bit);
    else if (kind == 2) printf("fromNextLane(m%d, v)", mask);
    else printf("helper%d_%d(m%d, v)", seed, below(helpers), mask);
}

static void printStatement(int mask, int depth);

static void printStatements(int mask, int depth) { /* NOLINT(misc-no-recursion) */
    for (int count = 1 + below(2); count > 0; count--) printStatement(mask, depth);
}

static void printBranch(int mask, int depth) { /* NOLINT(misc-no-recursion) */
    const int taken = printCondition(), other = ++names;
    printf("const Mask m%d = NARROWED(m%d, c%d), m%d = m%d & ~m%d;\n", taken, mask, taken, other, mask, taken);
    printf("if (c%d) {\n", taken);
    printStatements(taken, depth + 1);
    if (below(2)) {
        printf("} else {\n");
        printStatements(other, depth + 1);
    }
    printf("}\n");
}

static void printLoop(int mask, int depth) { /* NOLINT(misc-no-recursion) */
    enum { PLAIN, BREAKS, CONTINUES, KINDS };
    const int loop = ++names, kind = below(KINDS);
    printf("Mask m%d = m%d;\n", loop, mask);
    printf("for (unsigned i = 0, n = v >> %d & 3; m%d = NARROWED(m%d, i < n), i < n; i++) {\n", below(24), loop, loop);
    printStatements(loop, depth + 1);
    if (kind != PLAIN) {
        const int rest = printCondition();
        printf("const Mask m%d = NARROWED(m%d, !c%d);\n", rest, loop, rest);
        printf("if (c%d) %s;\n", rest, kind == BREAKS ? "break" : "continue");
        if (kind == BREAKS) printf("m%d = m%d;\n", loop, rest);
        printStatement(rest, DEEPEST);
    }
    printf("}\n");
}

/* Two calls in one statement, of which only some lanes make the first. */
static void printChoice(int mask) {
    const int taken = printCondition();
    printf("const Mask m%d = NARROWED(m%d, c%d);\n", taken, mask, taken);
    printf("v = fromNextLane(m%d, c%d ? ", mask, taken);
    printCall(taken);
    printf(" + v : v);\n");
}

static void printStatement(int mask, int depth) { /* NOLINT(misc-no-recursion) */
    enum { CALL, CHOICE, BRANCH, OTHER_BRANCH, LOOP, KINDS };
    const int kind = --budget > 0 && depth < DEEPEST ? below(KINDS) : CALL;
    if (kind == CHOICE) {
        printChoice(mask);
    } else if (kind == LOOP) {
        printLoop(mask, depth);
    } else if (kind != CALL) {
        printBranch(mask, depth);
    } else {
        printf("v = mix(v, ");
        printCall(mask);
        printf(");\n");
    }
}

static void printHelper(void) {
    printf("static __device__ APART unsigned helper%d_%d(Mask m0, unsigned v) {\n", seed, helpers);
    budget = HELPER_STATEMENTS;
    printStatement(0, 1);
    const int rest = printCondition();
    printf("const Mask m%d = NARROWED(m0, !c%d);\nif (c%d) return v;\n", rest, rest, rest);
    printStatement(rest, DEEPEST);
    printf("return v;\n}\n");
}

static void printKernel(void) {
    state = (uint64_t)seed;
    for (helpers = names = 0; helpers < HELPERS; helpers++) printHelper();
    printf("static __global__ void kernel%d(unsigned *results) {\n", seed);
    printf("const Mask m0 = ALL_LANES;\nunsigned v = mix(threadIdx.x, %d);\n", seed);
    for (budget = KERNEL_STATEMENTS; budget > 0;) {
        printStatement(0, 0);
        if (below(4) == 0) printf("v = mix(v, fromThread(v, %d));\n", below(64));
    }
    printf("results[threadIdx.x] = v;\n}\n");
}

int main(int argc, char **argv) {
    if (argc != 3) return fputs("usage: generate_kernels FIRST_SEED END_SEED\n", stderr), EXIT_FAILURE;
    const int first = atoi(argv[1]), end = atoi(argv[2]);
    printf("#include \"generated_kernels.h\"\n");
    for (seed = first; seed < end; seed++) printKernel();
    printf("int main() {\n");
    for (seed = first; seed < end; seed++) printf("run(%d, kernel%d);\n", seed, seed);
    printf("}\n");
    return EXIT_SUCCESS;
}
