/* INT8 sums as residues, which split FP64 asks of the planner and no public call can. */
#include "plan/plan.h"
#include "trial.h"

static const int moduli[] = {251, 0, 256, 2, 255, 173};

static void checkResidues(const Trial *trial, const ambiResult *result) {
    const unsigned char *residues = result->d.values;
    for (int64_t n = 0; n < batchesOf(trial) * result->rows * result->columns; n++) {
        const int64_t batch = n / result->columns / result->rows, i = n / result->columns % result->rows,
                      j = n % result->columns;
        const int modulus = moduli[batch], got = residues[batch * result->d.batchStride + i * result->d.pitch + j];
        const int64_t sum = (int64_t)expectedAt(trial, batch, i, j).value;
        const int64_t wanted = modulus ? (sum % modulus + modulus) % modulus : 0;
        if (got != wanted) failAt(trial, "residue", i, j, got, (double)wanted);
    }
    const unsigned char *end = residues + batchesOf(trial) * result->d.batchStride;
    for (int64_t i = 0; i < result->d.pitch; i++) cr_assert_eq(end[i], 0, "%s wrote past the end", trial->desc.variant);
}

static void multiplyToResidues(Trial trial, const ambiGemmVariant *variant) {
    if (variant->input != ambiI8 || strcmp(variant->family, "cpu") == 0) return; /* which leaves them to generic_i8 */
    const ambiCard *card = NULL;
    ASSERT_OK(ambiDescribeCard(&card));
    int *onCard = managedMemory(sizeof moduli);
    memcpy(onCard, moduli, sizeof moduli);
    for (int i = 0; i < (isSlowDevice() ? 1 : 12); i++) {
        const int most = isSlowDevice() ? 40 : 400;
        setLayout(&trial, 2);
        setShape(&trial, variant, 1 + pick(most), 1 + pick(most), (int64_t)AMBI_SCALE_BLOCK * (1 + i % 6));
        trial.desc.batchCount = isSlowDevice() ? 3 : LENGTH(moduli);
        trial.desc.splitK = 1;
        openTrial(&trial);
        uploadTrial(&trial);

        ambiCall call;
        ASSERT_OK(ambiCheckCall(&call, &trial.desc, onDevice(&trial.a), onDevice(&trial.b), onDevice(&trial.c), true));
        const int64_t rows = trial.desc.m, pitch = ambiRoundUp(trial.desc.n, AMBI_WIDE_ACCESS);
        void *residues = managedMemory((size_t)((trial.desc.batchCount * rows + 1) * pitch));
        call.product.result = (ambiResult){.d = {residues, pitch, rows * pitch, false},
                                           .type = ambiI8,
                                           .alpha = 1,
                                           .rows = rows,
                                           .columns = trial.desc.n,
                                           .packWidth = 4,
                                           .moduli = onCard};
        ambiPlan plan;
        ASSERT_OK(ambiChoosePlan(&plan, &call.product, &call.constraints, card));
        ASSERT_OK(ambiRunPlan(&call.product, &plan, card, deviceMemory(plan.workspaceBytes + 1), NULL));
        ASSERT_OK(ambiDeviceSynchronize());
        checkResidues(&trial, &call.product.result);
        freeTrial(&trial);
    }
}

Test(residue_variants, int8_gives_residues_and_skips_a_modulus_of_0, .init = requireDevice) {
    forEachVariant(multiplyToResidues);
}
