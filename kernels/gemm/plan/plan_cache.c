/* A search for a plan takes as long as a small product does, so each thread keeps its recent plans. */
#include <string.h>

#include "plan.h"

enum { SLOT_BITS = 6 };

typedef struct {
    int64_t rows, pitch, batchStride;
    uint8_t misalignment, contiguousK, indirect, unused[5];
} OperandKey;

/* All that a plan depends on. It has no padding, so it compares as bytes. */
typedef struct {
    OperandKey a, b;
    int64_t k, resultPitch;
    const ambiVariant *variant;
    size_t workspaceLimit;
    int32_t batches, device, splitK;
    uint8_t input, output, precision, packWidth;
    uint8_t activation, hasBias, hasAux, readsC, inPlace, resultMisalignment, unused[2];
} Key;

enum { KEY_WORDS = sizeof(Key) / sizeof(uint64_t) };

typedef struct {
    Key key;
    ambiPlan plan;
} Slot;

static OperandKey keyOfOperand(ambiOperand operand) {
    return (OperandKey){.rows = operand.rows,
                        .pitch = operand.pitch,
                        .batchStride = operand.batchStride,
                        .misalignment = (uintptr_t)operand.values % AMBI_WIDE_ACCESS,
                        .contiguousK = operand.contiguousK,
                        .indirect = operand.indirect};
}

static size_t slotOf(const Key *key) {
    const uint64_t goldenRatio = 0x9E3779B97F4A7C15;
    uint64_t words[KEY_WORDS], hash = 0;
    memcpy(words, key, sizeof words);
    for (int i = 0; i < KEY_WORDS; i++) hash = (hash ^ hash >> 32 ^ words[i]) * goldenRatio;
    return hash >> (64 - SLOT_BITS);
}

ambiError_t ambiPlanProduct(ambiPlan *plan, const ambiProduct *product, const ambiConstraints *constraints) {
    static _Thread_local Slot slots[1 << SLOT_BITS];
    const ambiResult *result = &product->result;
    Key key = {.a = keyOfOperand(product->a),
               .b = keyOfOperand(product->b),
               .k = product->k,
               .resultPitch = result->d.pitch,
               .variant = constraints->variant,
               .workspaceLimit = constraints->workspaceLimit,
               .batches = product->batches,
               .splitK = constraints->splitK,
               .input = product->input,
               .output = result->type,
               .precision = constraints->precision,
               .packWidth = result->packWidth,
               .activation = result->activation,
               .hasBias = result->bias.values != NULL,
               .hasAux = result->aux.values != NULL,
               .readsC = result->beta != 0,
               .inPlace = result->d.values == result->c.values,
               .resultMisalignment = !ambiSuitsWideAccess(result->d.values, result->d.batchStride, result->type)};
    AMBI_TRY(ambiGetDevice(&key.device));
    Slot *slot = &slots[slotOf(&key)];
    if (memcmp(&slot->key, &key, sizeof key) != 0) {
        const ambiCard *card = NULL;
        AMBI_TRY(ambiDescribeCard(&card));
        AMBI_TRY(ambiChoosePlan(&slot->plan, product, constraints, card));
        slot->key = key;
    }
    *plan = slot->plan;
    return ambiSuccess;
}
