/* A search for a plan takes as long as a small product does, so each thread keeps its recent plans. */
#include <string.h>

#include "plan.h"

enum { KEY_WORDS = 14, SLOT_BITS = 5 };

typedef struct {
    int64_t key[KEY_WORDS];
    ambiPlan plan;
} Slot;

static int64_t formOf(ambiOperand operand) {
    return (int64_t)((uintptr_t)operand.values % 16 * 2 + operand.contiguousK);
}

ambiError_t ambiPlanProduct(ambiPlan *plan, const ambiProduct *product, const ambiWishes *wishes) {
    static _Thread_local Slot slots[1 << SLOT_BITS];
    int device = 0;
    AMBI_TRY(ambiGetDevice(&device));
    const int64_t kind =
        (((formOf(product->a) * 32 + formOf(product->b)) * 4 + product->input) * 4) + wishes->precision;
    const int64_t key[KEY_WORDS] = {
        product->a.lines,
        product->a.pitch,
        product->a.batchStride,
        product->b.lines,
        product->b.pitch,
        product->b.batchStride,
        product->k,
        product->c.rowStride,
        product->batches,
        kind,
        device,
        (intptr_t)wishes->variant,
        wishes->splitK,
        (int64_t)wishes->workspaceLimit,
    };
    uint64_t hash = 0;
    for (int i = 0; i < KEY_WORDS; i++) hash = (hash ^ hash >> 32 ^ (uint64_t)key[i]) * 0x9E3779B97F4A7C15;
    Slot *slot = &slots[hash >> (64 - SLOT_BITS)];
    if (memcmp(slot->key, key, sizeof key) != 0) {
        AMBI_TRY(ambiSearchForPlan(&slot->plan, product, wishes));
        memcpy(slot->key, key, sizeof key);
    }
    *plan = slot->plan;
    return ambiSuccess;
}
