/* The plans that an H100 and an MI300X get for one shape of each kind, so that a change to the planner or its figures
 * shows. They need no card. When a change is meant, measure it, and copy the new plans from the failures. */
#include "plan/plan.h"
#include "plan/tuning.h"
#include "trial.h"

enum { NN = 0, TN = 1, NT = 2 };                          /* for setLayout */
enum { F32 = 0, SPLIT = 2, TF32 = 3, BF16 = 6, F64 = 8 }; /* for setMode */

typedef struct {
    int mode, layout;
    int64_t m, n, k, batches;
    const char *plan;
} Record;

static const Record h100Records[] = {
    {F32, NN, 4096, 4096, 4096, 1, "nvidia_128x128, 128 wide, whole tiles"},
    {F32, NN, 512, 512, 512, 1, "nvidia_32x64, 64 wide, whole tiles"},
    {F32, NN, 256, 256, 32768, 1, "nvidia_64x128, 128 wide, split-K"},
    {F32, NN, 1, 8192, 8192, 1, "vector_f32, 32 wide, whole tiles"},
    {F32, NN, 8, 8, 8, 100000, "batched_f32_8x8, 8 wide, whole tiles"},
    {SPLIT, NN, 8192, 8192, 8192, 1, "hopper_split_128x192, 192 wide, stream-K, paired, packed"},
    {SPLIT, TN, 768, 3072, 8192, 1, "hopper_split_128x192, 192 wide, stream-K, paired, packed"},
    {SPLIT, NN, 512, 512, 512, 1, "nvidia_32x64, 64 wide, whole tiles"},
    {TF32, NN, 4096, 4096, 4096, 1, "hopper_tf32_128x256, 256 wide, whole tiles, paired, swapped"},
    {BF16, NN, 8192, 8192, 8192, 1, "hopper_bf16_128x256, 256 wide, stream-K, paired"},
    {BF16, NN, 4095, 4097, 4093, 1, "hopper_bf16_turns, 160 wide, whole tiles, in fours, packed"},
    {BF16, NT, 8, 4096, 14336, 1, "hopper_bf16_64x256, 8 wide, split-K in a cluster, swapped"},
    {BF16, NT, 777, 4096, 4096, 1, "hopper_bf16_128x256, 200 wide, whole tiles, paired, swapped"},
    {BF16, TN, 768, 3072, 8192, 1, "hopper_bf16_128x256, 160 wide, whole tiles, in fours"},
    {BF16, NN, 8192, 8192, 256, 1, "hopper_bf16_turns, 192 wide, whole tiles, paired"},
    {BF16, NN, 256, 256, 32768, 1, "hopper_bf16_128x256, 64 wide, split-K, in fours"},
    {F64, NN, 4096, 4096, 4096, 1, "mma_f64, 128 wide, whole tiles"},
    {F64, NN, 1000000, 32, 32, 1, "mma_f64_64x32, 32 wide, whole tiles"},
    {F64, TN, 32, 32, 1000000, 1, "mma_f64_any_32x32, 32 wide, split-K"},
};

/* From estimates, not from measurements. */
static const Record mi300xRecords[] = {
    {BF16, NT, 8192, 8192, 8192, 1, "mfma_large_bf16, 256 wide, whole tiles"},
    {BF16, NT, 1024, 1024, 1024, 1, "mfma_bf16, 128 wide, split-K"},
    {SPLIT, NN, 8192, 8192, 8192, 1, "mfma_large_split, 128 wide, whole tiles, packed"},
};

static void describe(char *text, size_t size, const ambiPlan *plan) {
    static const char *const policies[] = {"whole tiles", "split-K", "split-K in a cluster", "stream-K"};
    static const char *const clusters[] = {[1] = "", [2] = ", paired", [4] = ", in fours"};
    const ambiTiling *tiling = &plan->tiling;
    snprintf(text, size, "%s, %d wide, %s%s%s%s", plan->variant->about.name, tiling->tileN, policies[tiling->policy],
             clusters[tiling->clusterM * tiling->clusterN], plan->swapsOperands ? ", swapped" : "",
             plan->packs[0] || plan->packs[1] ? ", packed" : "");
}

static bool hasVariant(const char *name) {
    for (int i = 0; ambiGemmGetVariant(i); i++)
        if (strcmp(ambiGemmGetVariant(i)->name, name) == 0) return true;
    return false;
}

static void expectPlans(const ambiCard *card, const Record *records, int count) {
    static _Alignas(16) char unread[16];
    for (int i = 0; i < count; i++) {
        Trial trial = plainTrial(records[i].m, records[i].n, records[i].k);
        ambiGemmDesc *desc = &trial.desc;
        setMode(&trial, records[i].mode);
        setLayout(&trial, records[i].layout);
        desc->lda = desc->transA ? desc->m : desc->k;
        desc->ldb = desc->transB ? desc->k : desc->n;
        desc->ldc = desc->n;
        desc->batchCount = records[i].batches;
        desc->strideA = desc->m * desc->k;
        desc->strideB = desc->k * desc->n;
        desc->strideC = desc->m * desc->n;
        ambiCall call;
        ambiPlan plan;
        char text[128];
        ASSERT_OK(ambiCheckCall(&call, desc, unread, unread, unread, false));
        ASSERT_OK(ambiChoosePlan(&plan, &call.product, &call.constraints, card));
        describe(text, sizeof text, &plan);
        cr_expect_str_eq(text, records[i].plan, "record %d is now \"%s\"", i, text);
    }
}

Test(recorded_plans, hold_for_an_h100) {
    if (!hasVariant("hopper_bf16_128x256")) cr_skip_test("Hopper's variants are not built in");
    const ambiCard card = ambiMakeCard("sm_90", "mma", /* units */ 132, /* waveSize */ 32);
    expectPlans(&card, h100Records, LENGTH(h100Records));
}

Test(recorded_plans, heed_stored_times_of_renamed_variants) {
    if (!hasVariant("hopper_e4m3_128x256")) cr_skip_test("Hopper's variants are not built in");
    const ambiCard card = ambiMakeCard("sm_90", "mma", /* units */ 132, /* waveSize */ 32);
    ambiTunedTime times[] = {{"hopper_e4m3_128x192", false, true, 4096, 4096, 4096, 1, 125000},
                             {"hopper_e4m3_64x192", false, true, 4096, 4096, 4096, 1, 160000}};
    struct ambiCorrections *corrections = ambiMakeCorrections(&(ambiTuning){times, LENGTH(times)}, &card);
    for (int i = 0; ambiVariantAt(i); i++) {
        const char *name = ambiVariantAt(i)->about.name;
        const bool isRenamed = strcmp(name, "hopper_e4m3_128x256") == 0 || strcmp(name, "hopper_e4m3_64x256") == 0;
        cr_expect_eq(ambiWasTimed(corrections, ambiVariantAt(i)), isRenamed, "%s", name);
    }
    free(corrections);
}

static ambiPlan planOfSplitFp64(const ambiCard *card, int64_t size, const char *variant) {
    static _Alignas(16) char unread[16];
    Trial trial = plainTrial(size, size, size);
    setMode(&trial, F64);
    trial.desc.precision = ambiPrecisionSplit;
    trial.desc.lda = trial.desc.ldb = trial.desc.ldc = size;
    trial.desc.variant = variant;
    ambiCall call;
    ambiPlan plan;
    ASSERT_OK(ambiCheckCall(&call, &trial.desc, unread, unread, unread, false));
    ASSERT_OK(ambiChoosePlan(&plan, &call.product, &call.constraints, card));
    return plan;
}

Test(recorded_plans, split_fp64_on_a_card_with_little_fp64_only_if_it_has_an_int8_matrix_unit) {
    const ambiCard with = ambiMakeCard("sm_120", "mma", 84, 32), without = ambiMakeCard("sm_75", "none", 40, 32);
    cr_assert_neq(planOfSplitFp64(&without, 4096, NULL).variant->about.precision, ambiPrecisionSplit);
    cr_assert_eq(planOfSplitFp64(&with, 4096, NULL).variant->about.precision == ambiPrecisionSplit,
                 hasVariant("mma_i8"));
}

Test(recorded_plans, split_fp64_makes_a_cubes_residues_once) {
    const ambiCard card = ambiMakeCard("sm_90", "mma", 132, 32);
    for (int64_t size = 4096; size <= 32768; size *= 2) {
        const ambiPanels panels = planOfSplitFp64(&card, size, "split_f64").panels;
        cr_assert(panels.rows[panels.staying] == size && panels.k == size, "size %ld", size);
    }
}

Test(recorded_plans, hold_for_an_mi300x) {
    if (!hasVariant("mfma_large_bf16")) cr_skip_test("AMD's variants are not built in");
    const ambiCard card = ambiMakeCard("gfx942", "mfma", /* units */ 304, /* waveSize */ 64);
    expectPlans(&card, mi300xRecords, LENGTH(mi300xRecords));
}
