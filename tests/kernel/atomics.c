#include "checks.h"
#include "support/support.h"

TestSuite(atomics, .init = requireDevice);

Test(atomics, return_the_old_value) {
    runChecksOn(&checkAtomicResults_kernel, ambiDim3(1, 1, 1), ambiDim3(1, 1, 1), 0, managedMemory(sizeof(Totals)));
}

Test(atomics, lose_no_update_between_blocks) {
    enum { BLOCKS = 16, THREADS = 128, ALL = BLOCKS * THREADS };
    const Totals *t = managedMemory(sizeof *t);
    runChecksOn(&contendForAtomics_kernel, ambiDim3(BLOCKS, 1, 1), ambiDim3(THREADS, 1, 1), 0, (void *)t);
    cr_assert(t->sum == ALL && t->difference == -2 * ALL && t->max == ALL - 1 && t->byCas == ALL);
    cr_assert(t->longSum == (unsigned long long)ALL << 32 && t->longMin == -((long long)(ALL - 1) << 32));
    cr_assert(t->floatSum == ALL / 2.0 && t->doubleSum == ALL / 4.0 && t->floatMin == 1 - ALL &&
              t->doubleMax == ALL - 1);
    cr_assert(t->ors == 0x7FFFFFFF && t->xors == ALL && t->wrapped == ALL % 100);
    cr_assert_eq(t->locked, ALL / deviceAttribute(ambiDevAttrWarpSize));
}

Test(atomics, a_spinning_wave_lets_later_waves_run) { runChecks(&passTokenBackwards_kernel, 512); }

Test(atomics, a_block_can_wait_for_an_earlier_one) {
    enum { BLOCKS = 5000 };
    runChecksOn(&lookBack_kernel, ambiDim3(BLOCKS, 1, 1), ambiDim3(1, 1, 1), 0,
                managedMemory((BLOCKS + 2) * sizeof(int)));
}
