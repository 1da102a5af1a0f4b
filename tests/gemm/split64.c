/* Split FP64 keeps FP64's bound in every element on any data, and ordinary data stays on the INT8 products. */
#include <math.h>

#include "split_data.h"

TestSuite(split64, .init = requireDevice);

enum { TILE = 64 };

static Trial forcedTrial(int64_t m, int64_t n, int64_t k) {
    Trial trial = plainTrial(m, n, k);
    trial.desc.input = trial.desc.output = ambiF64;
    trial.desc.precision = ambiPrecisionSplit;
    trial.desc.variant = "split_f64";
    trial.desc.fallbackTiles = managedMemory(sizeof(unsigned));
    setLayout(&trial, pick(8));
    return trial;
}

static Trial openForced(int64_t m, int64_t n, int64_t k) {
    Trial trial = forcedTrial(m, n, k);
    openTrial(&trial);
    return trial;
}

/* Returns the tiles that the plain kernel took. Without any, no element has the excuse of a chain of FMAs. */
static unsigned multiplyAndCount(Trial *trial) {
    *trial->desc.fallbackTiles = 0;
    uploadTrial(trial);
    enqueueTrial(trial, NULL);
    ASSERT_OK(ambiDeviceSynchronize());
    trial->isHard = *trial->desc.fallbackTiles > 0;
    return *trial->desc.fallbackTiles;
}

static unsigned finishAndCount(Trial *trial) {
    const unsigned tiles = multiplyAndCount(trial);
    closeTrial(trial);
    return tiles;
}

static ambiGemmPlan planOf(const ambiGemmDesc *desc) {
    static _Alignas(16) char unread[16];
    ambiGemmPlan plan;
    ASSERT_OK(ambiGemmGetPlan(&plan, desc, unread, unread, unread));
    return plan;
}

/* The gaps hold NaN, and keep it. */
static void scaleMatrix(const Matrix *matrix, int exponent) {
    for (size_t i = 0; i < matrix->count; i++) matrix->host[i] = ldexp(matrix->host[i], exponent);
}

/* A gradient is nearly a selecting matrix, so it may fall back. */
Test(split64, holds_ordinary_data_in_residues) {
    for (Kind kind = 0; kind < GRADIENT; kind++) {
        Trial trial = isSlowDevice() ? openForced(16, 16, 256) : openForced(130, 72, 256 << pick(6));
        fillOperands(&trial, kind, kind == POSITIVE || kind == SCALED_ROWS ? kind : NORMAL);
        cr_assert_eq(finishAndCount(&trial), 0, "kind %d, k %ld", kind, trial.desc.k);
    }
}

/* Moves the kinds that lie at the ends of FP32's range to those of FP64's. */
static void moveToEnds(const Matrix *matrix, Kind kind) {
    if (kind == SUBNORMAL) scaleMatrix(matrix, -910);
    if (kind == HUGE_AND_WIDE) scaleMatrix(matrix, 380 + pick(40));
}

Test(split64, keeps_the_bound_in_every_element_on_any_data) {
    const int most = isSlowDevice() ? 24 : 150, rounds = isSlowDevice() ? KINDS : KINDS * KINDS;
    int fellBack = 0;
    for (int i = 0; i < rounds; i++) {
        const Kind ofA = (Kind)(i % KINDS), ofB = (Kind)(isSlowDevice() ? pick(KINDS) : i / KINDS);
        Trial trial = forcedTrial(1 + pick(most), 1 + pick(most), 1 + pick(4 * most));
        trial.desc.alpha = pick(2) ? 1 : -0.7;
        trial.desc.beta = pick(2) ? 0 : 0x1p-80; /* small enough to hide no error, yet C must not be added twice */
        trial.desc.batchCount = pick(3);
        trial.sharesB = pick(2);
        trial.padding = pick(2);
        trial.offset = pick(2);
        openTrial(&trial);
        fillOperands(&trial, ofA, ofB);
        moveToEnds(&trial.a, ofA);
        moveToEnds(&trial.b, ofB);
        fellBack += finishAndCount(&trial) > 0;
    }
    cr_assert(fellBack > 0 && fellBack < rounds, "%d of %d", fellBack, rounds);
}

/* The largest error of the result that is on the device, over its bound. */
static double worstShareOfBound(const Trial *trial) {
    const Matrix result = downloadResult(trial);
    double worst = 0;
    for (int64_t n = 0; n < result.rows * result.columns; n++) {
        const int64_t i = n / result.columns, j = n % result.columns;
        const Expected wanted = expectedAt(trial, 0, i, j);
        worst = fmax(worst, fabs(*elementOf(&result, i, j) - wanted.value) / wanted.bound);
    }
    free(result.host);
    return worst;
}

/* Each row of A has a peak, which sets its scale but meets a zero in B. Its other values are all alike, so their errors
 * of rounding add up, as random ones never do. The peak rises until every number of moduli has been outgrown. */
Test(split64, keeps_the_bound_where_every_rounding_goes_one_way) {
    enum { ROWS = 32, K = 256, HIGHEST_PEAK = 20 };
    const int stepsInBit = isSlowDevice() ? 1 : 8;
    double closest = 0;
    unsigned plainTiles = 0;
    for (int step = 4 * stepsInBit; step <= HIGHEST_PEAK * stepsInBit; step++) {
        Trial trial = openForced(ROWS, 2, K);
        for (int row = 0; row < ROWS; row++) {
            const double value = 1 + 0.01 * randomUniform();
            for (int k = 0; k < K; k++) *elementOf(&trial.a, row, k) = k ? value : exp2((double)step / stepsInBit);
        }
        for (int n = 0; n < 2 * K; n++) *elementOf(&trial.b, n / 2, n % 2) = n < 2 ? 0 : n % 2 ? 1.4 : -1;
        plainTiles = multiplyAndCount(&trial);
        if (!plainTiles) closest = fmax(closest, worstShareOfBound(&trial));
        closeTrial(&trial);
    }
    cr_assert_gt(closest, 0.3, "the data is too easy, or the guard too cautious");
    cr_assert_eq(plainTiles, 1);
}

/* Rows of one value make a sum as large as the moduli must hold, and the norm of the first is just inside what scaling
 * allows. One element has a single term, which shrinks until it has needed each number of moduli. */
Test(split64, holds_the_largest_sums_and_is_exact_on_few_bits_with_any_number_of_moduli) {
    enum { SIDE = 16, LAST = SIDE - 1, K = 128, MOST_SHRINKING = 4 };
    for (int i = 0; i < 2 * (MOST_SHRINKING + 1); i++) {
        Trial trial = openForced(SIDE, SIDE, K);
        trial.integers = i % 2;
        for (int n = 0; n < SIDE * K; n++) {
            const int row = n / K, k = n % K;
            const double value = trial.integers ? 2 * row + 1 : 1.4799 / sqrt(K) * exp2(-(double)(row % 8) / 8);
            *elementOf(&trial.a, row, k) = value;
            *elementOf(&trial.b, k, row) = row == LAST ? k == 0 : row / 8 ? -value : value;
        }
        *elementOf(&trial.a, LAST, 0) = 0;
        *elementOf(&trial.a, LAST, 1) *= *elementOf(&trial.b, 1, LAST) = ldexp(1, -(i / 2));
        cr_assert_eq(finishAndCount(&trial), 0, "case %d", i);
    }
}

Test(split64, gives_a_tile_that_it_cannot_vouch_for_to_the_plain_kernel_and_reads_c_once) {
    enum { ROW = 3, SIDE = TILE + 6, K = 128, TINY_K = 7 };
    Trial trial = forcedTrial(SIDE, SIDE, K);
    trial.desc.beta = 1;
    openTrial(&trial);
    /* In one tile, a column of B picks out A's one tiny value. */
    for (int n = 0; n < SIDE * K; n++) *elementOf(&trial.a, n / K, n % K) += 2;
    *elementOf(&trial.a, ROW, TINY_K) = 0x1p-70 / 3;
    *elementOf(&trial.c, ROW, SIDE - 1) = 0x1p-72;
    for (int k = 0; k < K; k++) *elementOf(&trial.b, k, SIDE - 1) = k == TINY_K;
    cr_assert_eq(finishAndCount(&trial), 1);
}

Test(split64, a_row_of_zeros_needs_no_fallback_but_passes_on_a_nan) {
    enum { K = 40 };
    for (int hasNan = 0; hasNan < 2; hasNan++) {
        Trial trial = openForced(1 + 4 * pick(2), 9, K);
        for (int k = 0; k < K; k++) *elementOf(&trial.a, 0, k) = *elementOf(&trial.b, k, 2) = 0;
        if (hasNan) *elementOf(&trial.b, K - 1, 8) = NAN;
        cr_assert_eq(finishAndCount(&trial), (unsigned)hasNan);
    }
}

Test(split64, scales_rows_of_any_usual_size_and_leaves_the_rest_to_the_plain_kernel) {
    static const struct {
        int ofA, ofB;
        unsigned plainTiles;
    } exponents[] = {{445, 445, 0}, {-450, -450, 0}, {445, -450, 0}, {520, -520, 1}, {-540, -500, 1}, {-1050, 400, 1}};
    for (int i = 0; i < LENGTH(exponents); i++) {
        Trial trial = openForced(8, 8, 100);
        scaleMatrix(&trial.a, exponents[i].ofA);
        scaleMatrix(&trial.b, exponents[i].ofB);
        cr_assert_eq(finishAndCount(&trial), exponents[i].plainTiles, "case %d", i);
    }
}

/* Rows of ones scale to a power of two, so each modulus sums one residue k times. Some of those would overflow 32 bits.
 */
Test(split64, sums_a_k_too_long_for_32_bits_in_chunks) {
    if (isSlowDevice()) cr_skip_test("its products are too long to emulate");
    for (int isConstant = 0; isConstant < 2; isConstant++) {
        Trial trial = forcedTrial(16, 12, (3 << 17) + 77);
        trial.desc.alpha = 2;
        trial.desc.beta = -1;
        trial.integers = isConstant;
        openTrial(&trial);
        for (int64_t k = 0; k < trial.desc.k && isConstant; k++) {
            for (int row = 0; row < trial.desc.m; row++) *elementOf(&trial.a, row, k) = 2 * row + 1;
            for (int column = 0; column < trial.desc.n; column++) *elementOf(&trial.b, k, column) = 2 * column + 1;
        }
        cr_assert_eq(finishAndCount(&trial), 0);
    }
}

/* The least workspace holds blocks of 128 in each direction, so these shapes are cut along m, n, k, and all three. The
 * Inf is in a late block, and the result may go to D. */
Test(split64, works_in_panels_within_a_small_workspace) {
    enum { LEAST_BYTES = 17 * 3 * 128 * 128 + 8192, FENCE = 64 };
    static const int shapes[][3] = {{131, 8, 20}, {8, 133, 20}, {8, 8, 300}, {140, 150, 130}, {300, 270, 500}};
    for (int i = 0; i < LENGTH(shapes) - (isSlowDevice() ? 2 : 0); i++) {
        Trial trial = forcedTrial(shapes[i][0], shapes[i][1], shapes[i][2]);
        trial.desc.alpha = 0.7;
        trial.desc.beta = 1.3;
        openTrial(&trial);
        if (i != 2) *elementOf(&trial.a, trial.desc.m - 1, 0) = INFINITY;
        char *memory = managedMemory(LEAST_BYTES + FENCE);
        memset(memory, 0x5A, LEAST_BYTES + FENCE);
        trial.desc.workspace = memory;
        trial.desc.workspaceBytes = LEAST_BYTES;
        const size_t used = planOf(&trial.desc).workspaceBytes;
        cr_assert_leq(used, LEAST_BYTES);
        finishAndCount(&trial);
        for (size_t j = used; j < LEAST_BYTES + FENCE; j++) cr_assert_eq(memory[j], 0x5A, "byte %zu of %zu", j, used);
    }
}

Test(split64, adds_its_chunks_in_d_and_only_reads_c) {
    enum { BYTES = 17 * 3 * 128 * 128 + 8192 };
    Trial trial = forcedTrial(5, 7, 300);
    trial.desc.beta = 1.3;
    trial.desc.workspace = deviceMemory(BYTES);
    trial.desc.workspaceBytes = BYTES;
    openTrial(&trial);
    const Matrix d = makeMatrix(&trial, ambiF64, 5, 7, ambiNoTrans, false);
    uploadMatrix(&d);
    trial.desc.d = onDevice(&d);
    trial.desc.ldd = leadingOf(&d);
    cr_assert_eq(multiplyAndCount(&trial), 0);
    const Matrix c = downloadResult(&trial);
    cr_assert_eq(*elementOf(&c, 4, 6), *elementOf(&trial.c, 4, 6));
    ASSERT_OK(ambiFree(trial.c.device));
    trial.c.device = d.device;
    closeTrial(&trial);
    free(c.host);
    free(d.host);
}

Test(split64, plans_plain_fp64_where_that_is_faster_or_the_workspace_is_too_small) {
    static const int64_t shapes[][3] = {{256, 256, 256}, {8192, 8192, 128}, {1, 8192, 8192}, {8192, 8192, 8192}};
    for (int i = 0; i < LENGTH(shapes); i++) {
        ambiGemmDesc desc = forcedTrial(shapes[i][0], shapes[i][1], shapes[i][2]).desc;
        desc.lda = desc.ldb = desc.ldc = 8192;
        desc.variant = NULL;
        if (i == LENGTH(shapes) - 1) desc.workspace = deviceMemory(desc.workspaceBytes = 1024);
        cr_assert_neq(planOf(&desc).variant->precision, ambiPrecisionSplit, "shape %d", i);
    }
}

Test(split64, keeps_its_workspace_within_the_matrices_and_64_mb) {
    ambiGemmDesc desc = forcedTrial(1, 1, 1).desc;
    for (int i = 0; i < 300; i++) {
        desc.m = 64 + pick(1 << pick(17)), desc.n = 64 + pick(1 << pick(17)), desc.k = 1 + pick(1 << pick(19));
        desc.lda = desc.ldb = desc.ldc = 1 << 19;
        const int64_t values = (desc.m + desc.n) * desc.k + desc.m * desc.n;
        cr_assert_leq(planOf(&desc).workspaceBytes, (size_t)values * sizeof(double) + 64000000);
    }
}
