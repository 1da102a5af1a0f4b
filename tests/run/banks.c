/* The model of LDS bank conflicts, on patterns whose cost is known. */
#include <criterion/criterion.h>

#include "machine/banks.h"

/* Lane l reads 16 bytes of row l % 16, in a tile whose rows are 128 bytes, with the chunks of each row permuted. */
static unsigned readTile(const char *target, unsigned swizzledRows) {
    uint32_t addresses[MAX_LANES];
    for (unsigned lane = 0; lane < MAX_LANES; lane++)
        addresses[lane] = lane % 16 * 128 + 16 * (lane / 16 ^ lane % swizzledRows);
    return conflictCycles(findTarget(target), addresses, UINT64_MAX, 16, false);
}

static unsigned strided(const char *target, unsigned stride, unsigned bytes, uint64_t lanes) {
    uint32_t addresses[MAX_LANES];
    for (unsigned lane = 0; lane < MAX_LANES; lane++) addresses[lane] = lane * stride;
    return conflictCycles(findTarget(target), addresses, lanes, bytes, false);
}

Test(banks, neighbours_and_broadcasts_cost_nothing_more) {
    for (int i = 0; i < TARGET_COUNT; i++)
        for (unsigned bytes = 1; bytes <= 16; bytes *= 2)
            cr_assert_eq(
                strided(targets[i].name, bytes, bytes, UINT64_MAX) + strided(targets[i].name, 0, bytes, UINT64_MAX), 0);
}

Test(banks, a_column_takes_a_cycle_for_each_active_lane) {
    cr_assert_eq(strided("gfx942", 128, 4, UINT64_MAX), 2 * 31);
    cr_assert_eq(strided("gfx1100", 128, 4, 0x1f), 4);
}

Test(banks, cdna4_has_twice_the_banks_for_wide_reads) {
    cr_assert_eq(strided("gfx942", 128, 16, UINT64_MAX), 8 * 7);
    cr_assert_eq(strided("gfx950", 128, 16, UINT64_MAX), 4 * 7);
}

Test(banks, an_xor_by_eight_rows_suits_both_generations) {
    cr_assert_eq(readTile("gfx942", 8) + readTile("gfx950", 8), 0);
    cr_assert(readTile("gfx942", 1) > 0 && readTile("gfx950", 4) > 0);
}
