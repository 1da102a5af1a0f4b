#include "split_data.h"

#include <math.h>

static double normal(void) { return sqrt(-2 * log(fabs(randomUniform()) + 0x1p-60)) * cos(M_PI * randomUniform()); }

/* `place` is the row's own share of the way along k, and `chosen` a k of its own. */
static double draw(Kind kind, int64_t k, int64_t length, double place, int64_t chosen) {
    const double x = normal(), along = (double)k / (double)length;
    switch (kind) {
    case POSITIVE: return fabs(x);
    case SCALED_ROWS: return ldexp(x, (int)(80 * place) - 40);
    case GELU: return 1.5 * x * erfc(-3 * x / M_SQRT2);
    case PEAKED_SOFTMAX: return exp(4 * x - 16);
    case LOG_NORMAL: return exp(2 * x);
    case OUTLIER: return k == 5 ? 1e4 : x;
    case GRADIENT: return exp(3 * x - 16) - (k == chosen);
    case WIDE_EXPONENTS: return ldexp(x, pick(80) - 60);
    case GAUSSIAN_KERNEL: return exp(-400 * (along - place) * (along - place));
    case SELECTING: return k == chosen;
    case SPARSE: return pick(20) ? 0 : ldexp(x, -pick(40));
    case TRIANGULAR: return along <= place ? ldexp(x, -pick(25)) : 0;
    case GRADED: return ldexp(x, (int)(-70 * along));
    case GRADED_BACKWARDS: return ldexp(x, (int)(-70 * (1 - along)));
    case CANCELLING: return k / 2 == 3 ? (k % 2 ? 1e9 : -1e9) : x;
    case SUBNORMAL: return ldexp(x, -120 - pick(25));
    case HUGE_AND_WIDE: return ldexp(x, 55 - pick(100));
    case NOT_FINITE: return k != chosen || pick(4) ? x : pick(3) ? copysign(INFINITY, x) : NAN;
    default: return x;
    }
}

static void fill(const Trial *trial, const Matrix *matrix, Kind kind, bool isA) {
    const int64_t rows = isA ? matrix->rows : matrix->columns, length = trial->desc.k;
    for (int64_t n = 0; n < batchesOf(trial) * rows; n++) {
        const int64_t batch = n / rows, row = n % rows, chosen = pick((int)length);
        for (int64_t k = 0; k < length; k++)
            *elementIn(matrix, batch, isA ? row : k, isA ? k : row) =
                roundTo(matrix->type, draw(kind, k, length, (double)row / (double)rows, chosen));
    }
}

void fillOperands(Trial *trial, Kind ofA, Kind ofB) {
    trial->isHard = ofA != NORMAL || ofB != NORMAL;
    fill(trial, &trial->a, ofA, true);
    fill(trial, &trial->b, ofB, false);
}
