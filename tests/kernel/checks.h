/* Kernels that check the device side from within. */
#pragma once

#include "support/verdict.h"

DECLARE_CHECKS(checkLanes); /* data: the wave size that the host was told */
DECLARE_CHECKS(checkVotes);
DECLARE_CHECKS(checkShuffles);
DECLARE_CHECKS(checkDivergence);
DECLARE_CHECKS(checkEarlyReturn);
DECLARE_CHECKS(checkBarrierVotes);
DECLARE_CHECKS(checkLateWaiters);
DECLARE_CHECKS(checkWaveAwaitsWave);
DECLARE_CHECKS(checkWaveCollectives);
DECLARE_CHECKS(checkMaskedCollectives); /* data: a lane mask that holds lane 0 */
DECLARE_CHECKS(checkBlockCollectives);

DECLARE_CHECKS(checkBitIntrinsics);
DECLARE_CHECKS(checkIntegerIntrinsics);
DECLARE_CHECKS(checkFloatIntrinsics);
DECLARE_CHECKS(checkConversions);
DECLARE_CHECKS(checkVectors); /* data: 64 bytes */
DECLARE_CHECKS(checkHalf);
DECLARE_CHECKS(checkBfloat16);

typedef struct {
    double doubleSum, doubleMax;
    unsigned long long longSum;
    long long longMin;
    float floatSum, floatMin;
    int sum, difference, max, byCas, lock, locked;
    unsigned ors, xors, wrapped;
    unsigned short shorts[2];
} Totals;

DECLARE_CHECKS(checkAtomicResults); /* data: Totals */
DECLARE_CHECKS(contendForAtomics);  /* data: Totals */
DECLARE_CHECKS(passTokenBackwards);
DECLARE_CHECKS(lookBack); /* data: two ints, and one more for each block */

enum { ROUNDING_MODES = 4, ROUNDED_OPERATIONS = 8 };

/* Results are by mode (nearest, to zero, down, up) and then by operation: add, subtract, multiply, divide, FMA,
 * reciprocal, root, and a conversion from `whole`. */
typedef struct {
    double a, b, c;
    long long whole;
    double wide[ROUNDING_MODES][ROUNDED_OPERATIONS];
    float narrow[ROUNDING_MODES][ROUNDED_OPERATIONS];
} RoundingCase;

typedef struct {
    RoundingCase *cases;
} RoundingCases;

AMBI_DECLARE_KERNEL(roundEachWay, RoundingCases);
