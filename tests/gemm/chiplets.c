/* The order of tiles on a card of several chiplets, in a model: block b runs on chiplet b % chiplets, one to a unit. */
#include "chiplets.h"
#include "plan/card.h"
#include "trial.h"

enum { MOST_TILES = 64 }; /* along m or n */

static Place *placesOf(unsigned tilesM, unsigned tilesN, const ambiCard *card, bool byChiplet) {
    const ambiSchedule schedule = {
        .tilesM = tilesM, .tilesN = tilesN, .kTiles = 1, .chiplets = (unsigned)card->chiplets};
    Place *places = NULL;
    ASSERT_OK(ambiMallocManaged((void **)&places, sizeof *places * tilesM * tilesN, ambiMemAttachGlobal));
    ASSERT_OK(findPlaces(schedule, byChiplet, places));
    ASSERT_OK(ambiDeviceSynchronize());
    return places;
}

/* The most panels of A and B that the blocks of one round draw through one chiplet's L2 cache. */
static int largestFootprint(int tiles, const ambiCard *card, bool byChiplet) {
    Place *places = placesOf((unsigned)tiles, (unsigned)tiles, card, byChiplet);
    int largest = 0;
    for (int round = 0; round < tiles * tiles; round += card->units) {
        for (int chiplet = 0; chiplet < card->chiplets; chiplet++) {
            uint64_t rows = 0, columns = 0;
            for (int block = round + chiplet; block < round + card->units && block < tiles * tiles;
                 block += card->chiplets) {
                rows |= 1ull << places[block].row;
                columns |= 1ull << places[block].column;
            }
            const int panels = __builtin_popcountll(rows) + __builtin_popcountll(columns);
            if (panels > largest) largest = panels;
        }
    }
    ASSERT_OK(ambiFree(places));
    return largest;
}

Test(chiplets, are_counted_from_a_cards_units) {
    cr_assert_eq(ambiMakeCard("gfx942", "mfma", 304, 64).chiplets, 8);
    cr_assert_eq(ambiMakeCard("gfx942", "mfma", 228, 64).chiplets, 6);
    cr_assert_eq(ambiMakeCard("gfx942", "mfma", 38, 64).chiplets, 1);
    cr_assert_eq(ambiMakeCard("gfx950", "mfma", 256, 64).chiplets, 8);
    cr_assert_eq(ambiMakeCard("gfx90a", "mfma", 110, 64).chiplets, 1);
    cr_assert_eq(ambiMakeCard("sm_90", "mma", 114, 32).chiplets, 1);
}

Test(chiplets, take_each_tile_once) {
    for (int trial = 0; trial < 50; trial++) {
        const ambiCard card = ambiMakeCard("gfx942", "mfma", 38 * (1 + pick(8)), 64);
        const unsigned tilesM = 1 + (unsigned)pick(20), tilesN = 1 + (unsigned)pick(20);
        Place *places = placesOf(tilesM, tilesN, &card, true);
        bool taken[MOST_TILES][MOST_TILES] = {0};
        for (unsigned block = 0; block < tilesM * tilesN; block++) {
            const Place place = places[block];
            cr_assert(place.row < tilesM && place.column < tilesN && !taken[place.row][place.column]);
            taken[place.row][place.column] = true;
        }
        ASSERT_OK(ambiFree(places));
    }
}

/* 8192 by 8192 in tiles of 256. */
Test(chiplets, share_their_operands) {
    const ambiCard mi300x = ambiMakeCard("gfx942", "mfma", 304, 64), mi355x = ambiMakeCard("gfx950", "mfma", 256, 64);
    cr_assert_eq(largestFootprint(32, &mi300x, true), 14);
    cr_assert_eq(largestFootprint(32, &mi300x, false), 34);
    cr_assert_eq(largestFootprint(32, &mi355x, true), 12);
    cr_assert_eq(largestFootprint(32, &mi355x, false), 33);
}
