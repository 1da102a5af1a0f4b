/* A search for a plan takes as long as a small product does, so each thread keeps its recent plans. */
#include <pthread.h>
#include <string.h>

#include "plan.h"

enum { SLOT_BITS = 8 };

typedef struct {
    int64_t rows, pitch, batchStride;
    uint8_t misalignment, contiguousK, indirect, hasScales, scalesRows, scalesBlocks, unused[2];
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
                        .indirect = operand.indirect,
                        .hasScales = operand.scales.values != NULL,
                        .scalesRows = operand.scales.rowStride && !operand.scales.rowShift,
                        .scalesBlocks = operand.scales.kStride != 0};
}

static size_t slotOf(const Key *key) {
    const uint64_t goldenRatio = 0x9E3779B97F4A7C15;
    uint64_t words[KEY_WORDS], hash = 0;
    memcpy(words, key, sizeof words);
    for (int i = 0; i < KEY_WORDS; i++) hash = (hash ^ hash >> 32 ^ words[i]) * goldenRatio;
    return hash >> (64 - SLOT_BITS);
}

static pthread_key_t slotsKey;
static bool hasSlotsKey;

static void makeSlotsKey(void) { hasSlotsKey = pthread_key_create(&slotsKey, free) == 0; }

/* NULL if memory runs out. Thread-local storage would come out of the stack of every thread in the process. */
static Slot *slotsOfThread(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, makeSlotsKey);
    if (!hasSlotsKey) return NULL;
    Slot *slots = pthread_getspecific(slotsKey);
    if (slots) return slots;
    slots = calloc(1 << SLOT_BITS, sizeof *slots);
    if (pthread_setspecific(slotsKey, slots) == 0) return slots;
    free(slots);
    return NULL;
}

ambiError_t ambiPlanProduct(ambiPlan *plan, const ambiProduct *product, const ambiConstraints *constraints) {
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
    Slot *slots = slotsOfThread(), *slot = slots ? &slots[slotOf(&key)] : NULL;
    if (slot && memcmp(&slot->key, &key, sizeof key) == 0) {
        *plan = slot->plan;
        return ambiSuccess;
    }
    const ambiCard *card = NULL;
    AMBI_TRY(ambiDescribeCard(&card));
    AMBI_TRY(ambiChoosePlan(plan, product, constraints, card));
    if (slot) *slot = (Slot){key, *plan};
    return ambiSuccess;
}
