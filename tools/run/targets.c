#include "targets.h"

#include <string.h>

enum { KIB = 1 << 10, MIB = 1 << 20 };

/* clang-format off */
const Target targets[TARGET_COUNT] = {
    /* name     features            generic family    ISA    ELF machines version wave LDS       waves units L2      clock    memory   bus */
    {"gfx90a",  ":sramecc+:xnack-", "",               CDNA2, 0x3f, 0x3f,   9, 0,  64,  64 * KIB, 32,   110, 8 * MIB, 1700000, 1600000, 4096},
    {"gfx942",  ":sramecc+:xnack-", "gfx9-4-generic", CDNA3, 0x4c, 0x5f,   9, 4,  64,  64 * KIB, 32,   304, 4 * MIB, 2100000, 1300000, 8192},
    {"gfx950",  ":sramecc+:xnack-", "gfx9-4-generic", CDNA4, 0x4f, 0x5f,   9, 5,  64, 160 * KIB, 32,   256, 4 * MIB, 2400000, 2000000, 8192},
    {"gfx1100", "",                 "gfx11-generic",  RDNA3, 0x41, 0x54,  11, 0,  32,  64 * KIB, 64,    48, 6 * MIB, 2500000, 1250000,  384},
    {"gfx1201", "",                 "gfx12-generic",  RDNA4, 0x4e, 0x59,  12, 0,  32,  64 * KIB, 64,    32, 8 * MIB, 2400000, 1250000,  256},
};
/* clang-format on */

const Target *findTarget(const char *name) {
    const size_t length = strcspn(name, ":");
    for (int i = 0; i < TARGET_COUNT; i++)
        if (strlen(targets[i].name) == length && strncmp(targets[i].name, name, length) == 0) return &targets[i];
    return NULL;
}
