/* LDS serves a wave in phases, each a fixed group of lanes. In one cycle each bank gives one 4-byte word, to every
 * lane of the phase that wants it. A phase is as many lanes in a row as could fill the banks, except in CDNA's widest
 * reads. Those groups are AMD's for CDNA2 and CDNA3, and for CDNA4 those that the HipKittens project measured. */
#include "banks.h"

#include "wave.h"

enum { BANKS = 32, CDNA4_READ_BANKS = 64, MAX_PHASE_WORDS = 4 * HALF_WAVE };

/* Of half a wave. */
static const uint32_t wideReadPhases[] = {0x00f0000f, 0x000f00f0, 0xf0000f00, 0x0f00f000};
static const uint32_t cdna4WideReadPhases[] = {0x0ff0f00f, 0xf00f0ff0};

static unsigned cyclesOfPhase(const uint32_t addresses[MAX_LANES], uint64_t lanes, unsigned words, unsigned banks) {
    uint32_t wanted[CDNA4_READ_BANKS][MAX_PHASE_WORDS];
    unsigned counts[CDNA4_READ_BANKS] = {0}, cycles = 1;
    EACH_LANE (lane, lanes) {
        for (uint32_t word = addresses[lane] / 4; word < addresses[lane] / 4 + words; word++) {
            const unsigned bank = word % banks;
            unsigned seen = 0;
            while (seen < counts[bank] && wanted[bank][seen] != word) seen++;
            if (seen == counts[bank]) wanted[bank][counts[bank]++] = word;
            cycles = MOST(cycles, counts[bank]);
        }
    }
    return cycles;
}

unsigned conflictCycles(const Target *target, const uint32_t addresses[MAX_LANES], uint64_t lanes, unsigned bytes,
                        bool writes) {
    const unsigned words = (bytes + 3) / 4;
    const bool usesAllBanks = target->generation == CDNA4 && !writes && (bytes == 8 || bytes == 16);
    const unsigned banks = usesAllBanks ? CDNA4_READ_BANKS : BANKS;
    const unsigned phaseLanes = banks / (words == 3 ? 4 : words), phases = HALF_WAVE / phaseLanes;
    const uint32_t *table = writes || words < 3 || isRdna(target) ? NULL
                            : usesAllBanks                        ? cdna4WideReadPhases
                                                                  : wideReadPhases;
    unsigned extra = 0;
    for (unsigned base = 0; base < MAX_LANES; base += HALF_WAVE) {
        for (unsigned phase = 0; phase < phases; phase++) {
            const uint64_t group = table ? table[phase] : lowBits(phaseLanes) << phase * phaseLanes;
            extra += cyclesOfPhase(addresses, lanes & group << base, words, banks) - 1;
        }
    }
    return extra;
}
