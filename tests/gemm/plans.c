/* The planner's own interface: plans that no public call can force, and plans for a card that is not there. */
#include <math.h>

#include "plan/split.h"
#include "split_data.h"

static ambiCall callOf(const Trial *trial) {
    ambiCall call;
    ASSERT_OK(ambiCheckCall(&call, &trial->desc, onDevice(&trial->a), onDevice(&trial->b), onDevice(&trial->c), true));
    return call;
}

static const ambiCard *thisCard(void) {
    const ambiCard *card = NULL;
    ASSERT_OK(ambiDescribeCard(&card));
    return card;
}

/* Runs the plan twice on one workspace, as a graph's replay would, and checks every element. */
static void finishWithPlan(Trial *trial, const ambiPlan *plan, const ambiCard *card) {
    const ambiCall call = callOf(trial);
    char *workspace = deviceMemory(plan->workspaceBytes + 1);
    ASSERT_OK(ambiMemset(workspace, 0xFF, plan->workspaceBytes));
    for (int run = 0; run < (isSlowDevice() ? 1 : 2); run++) {
        if (trial->desc.fallbackTiles) *trial->desc.fallbackTiles = 0;
        uploadTrial(trial);
        ASSERT_OK(ambiRunPlan(&call.product, plan, card, workspace, NULL));
        ASSERT_OK(ambiDeviceSynchronize());
    }
    closeTrial(trial);
    ASSERT_OK(ambiFree(workspace));
}

typedef struct {
    ambiPolicy policy;
    int seen;
    ambiPlan plan;
} Draw;

static void drawPlan(void *context, const ambiPlan *plan) {
    Draw *draw = context;
    if (plan->tiling.policy == draw->policy && pick(++draw->seen) == 0) draw->plan = *plan;
}

static ambiPolicy policyUnderTest;
static int variantsTried, plansRun;

/* The card is given out to have only a few units, so that small products take several rounds. */
static void runDrawnPlans(Trial trial, const ambiGemmVariant *variant) {
    enum { DRAWS = 8, MOST_ROWS = 500 };
    if (!((const ambiVariant *)variant)->widthStep) return;
    variantsTried++;
    for (int i = 0; i < DRAWS; i++) {
        Draw draw = {.policy = policyUnderTest};
        const int leastKTiles = draw.policy == ambiWholeTiles ? 0 : 8; /* the others need enough k to share out */
        const int64_t unit = pick(3) ? 8 : 1;
        ambiCard card = *thisCard();
        card.units = 2 * (2 + pick(12));
        setLayout(&trial, pick(8));
        varyOutput(&trial);
        trial.integers = true;
        trial.desc.alpha = 2;
        trial.desc.beta = pick(3) == 0;
        trial.desc.batchCount = pick(3);
        setShape(&trial, variant, unit * (1 + pick(MOST_ROWS) / unit), unit * (1 + pick(MOST_ROWS) / unit),
                 (leastKTiles + pick(8)) * (int64_t)variant->tileK + unit);
        openTrial(&trial);
        const ambiCall call = callOf(&trial);
        ambiForEachPlan(&call.product, &call.constraints, &card, drawPlan, &draw);
        plansRun += draw.seen > 0;
        if (draw.seen) finishWithPlan(&trial, &draw.plan, &card);
        else freeTrial(&trial);
    }
}

/* Each policy is a test of its own, so that the host's references are worked out side by side. */
static void expectExactPlans(ambiPolicy policy) {
    policyUnderTest = policy;
    forEachVariant(runDrawnPlans);
    if (!variantsTried) cr_skip_test("only Hopper's variants have such plans");
    cr_assert_gt(plansRun, 0);
}

Test(plans, whole_tiles_are_exact, .init = requireDevice) { expectExactPlans(ambiWholeTiles); }

Test(plans, split_k_is_exact, .init = requireDevice) { expectExactPlans(ambiSplitK); }

Test(plans, split_k_in_a_cluster_is_exact, .init = requireDevice) { expectExactPlans(ambiClusterSplitK); }

Test(plans, stream_k_is_exact, .init = requireDevice) { expectExactPlans(ambiStreamK); }

/* The planner keeps wide pieces for large products, so they are forced here. The first pair is plainly hard, the second
 * is found out by the FP16 kernel, and the third also needs FMAs in the tile of its one infinite row. */
static void fallBackToWidePieces(Trial trial, const ambiGemmVariant *variant) {
    static const Kind pairs[][2] = {{GAUSSIAN_KERNEL, WIDE_EXPONENTS}, {GRADED, SELECTING}, {GRADED, SELECTING}};
    if (variant->precision != ambiPrecisionSplit || variant->input != ambiF32) return;
    variantsTried++;
    trial.desc.fallbackTiles = managedMemory(sizeof(unsigned));
    for (int i = 0; i < (isSlowDevice() ? 1 : 8) * LENGTH(pairs); i++) {
        ambiCard card = *thisCard();
        card.units = 2;
        const int64_t m = isSlowDevice() ? 66 : 300 + i % 2, n = isSlowDevice() ? 8 : 200;
        setLayout(&trial, pick(4));
        setShape(&trial, variant, m, n, isSlowDevice() ? 64 : 300);
        trial.desc.beta = i % 2 ? 0x1p-60 : 0;
        openTrial(&trial);
        fillOperands(&trial, pairs[i % LENGTH(pairs)][0], pairs[i % LENGTH(pairs)][1]);
        if (i % LENGTH(pairs) == 2) *elementOf(&trial.a, m - 1, 0) = INFINITY;

        const ambiCall call = callOf(&trial);
        ambiPlan plan;
        ASSERT_OK(ambiChoosePlan(&plan, &call.product, &call.constraints, &card));
        plan.widePieces = plan.variant->widePieces;
        ambiPlanWorkspace(&plan, &call.product, &card);
        finishWithPlan(&trial, &plan, &card);
        cr_assert_eq(*trial.desc.fallbackTiles,
                     ambiDivideUp(m, AMBI_FALLBACK_TILE) * ambiDivideUp(n, AMBI_FALLBACK_TILE));
    }
}

Test(plans, wide_pieces_keep_the_bound_where_fp16_cannot, .init = requireDevice) {
    forEachVariant(fallBackToWidePieces);
    if (!variantsTried) cr_skip_test("this family has no split variant for this device");
}

/* One row's peak makes its tile need two more moduli than the other tiles do. A forced plan would always pay for them.
 */
Test(plans, split_fp64_weighs_more_moduli_against_plain_tiles, .init = requireDevice) {
    enum { TILES = 16, K = 128 };
    static const struct {
        double plainCost;
        unsigned plainTiles;
    } cases[] = {{64, 0}, {24, 1}, {10, TILES}};
    for (int i = 0; i < LENGTH(cases); i++) {
        Trial trial = plainTrial((int64_t)TILES * AMBI_FALLBACK_TILE, 2, K);
        trial.desc.input = trial.desc.output = ambiF64;
        trial.desc.precision = ambiPrecisionSplit;
        trial.desc.variant = "split_f64";
        trial.desc.beta = 1;
        trial.desc.fallbackTiles = managedMemory(sizeof(unsigned));
        openTrial(&trial);
        *elementOf(&trial.a, 0, 0) = 0x1p10;
        *elementOf(&trial.b, 0, 0) = *elementOf(&trial.b, 0, 1) = 0;

        const ambiCall call = callOf(&trial);
        ambiPlan plan;
        ASSERT_OK(ambiChoosePlan(&plan, &call.product, &call.constraints, thisCard()));
        plan.panels.plainCost = cases[i].plainCost;
        finishWithPlan(&trial, &plan, thisCard());
        cr_assert_eq(*trial.desc.fallbackTiles, cases[i].plainTiles, "case %d", i);
    }
}
