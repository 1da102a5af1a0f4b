/* Tells the checker what a call uses, from the extents of its arrays. */
#include <string.h>

#include "calls.h"

static const void *startOf(const Call *call, const Extent *array) {
    const void *start = NULL;
    memcpy(&start, (const char *)call + array->field, sizeof start);
    return start;
}

/* 0 if the array is not used at all. */
static ambiFootprintUse useOf(const Call *call, Use use) {
    switch (use) {
    case READS: return ambiFootprintRead;
    case READS_BY_ALPHA: return isZero(call->alpha, typeOfAlpha(call)) ? 0 : ambiFootprintRead;
    case READS_BY_BETA: return isZero(call->beta, call->scalar) ? 0 : ambiFootprintRead;
    case WRITES: return ambiFootprintWritten;
    case UPDATES: return ambiFootprintUpdated;
    default: return isZero(call->beta, call->scalar) ? ambiFootprintWritten : ambiFootprintUpdated;
    }
}

/* In band storage, element (i, j) is in row above + i - j. That is a full matrix whose pitch is one less. */
static Block unbanded(Block stored, int rows, int above) {
    const char *start = (const char *)stored.start + (size_t)above * stored.elementBytes;
    return (Block){start, rows, stored.columns, stored.pitch - 1, stored.elementBytes};
}

static void visitPacked(ambiFootprintVisitor *visit, ambiFootprintUse use, const Call *call, Block block) {
    const bool isUpper = call->uplo == AMBI_BLAS_FILL_MODE_UPPER, isUnit = call->diag == AMBI_BLAS_DIAG_UNIT;
    const char *column = block.start;
    for (int j = 0; j < call->n; j++) {
        const int length = isUpper ? j + 1 : call->n - j;
        visitArray(visit, use, column + (isUnit && !isUpper) * block.elementBytes, length - isUnit, block.elementBytes);
        column += (size_t)length * block.elementBytes;
    }
}

static void visitExtent(ambiFootprintVisitor *visit, const Call *call, const Extent *array) {
    const ambiFootprintUse use = useOf(call, array->use);
    const size_t bytes = array->elementBytes ? array->elementBytes : bytesOf(call->element);
    const Block block = {startOf(call, array), array->rows, array->columns, array->pitch, bytes};
    const bool isUpper = call->uplo == AMBI_BLAS_FILL_MODE_UPPER, isUnit = call->diag == AMBI_BLAS_DIAG_UNIT;
    if (!use || !block.start || (array->field == offsetof(Call, result) && call->hasResultOnHost)) return;
    switch (array->part) {
    case WHOLE: visitBlock(visit, use, block); break;
    case TRIANGLE: visitTriangle(visit, use, block, isUpper, !isUnit); break;
    case PACKED: visitPacked(visit, use, call, block); break;
    case GENERAL_BAND: visitBand(visit, use, unbanded(block, call->m, call->ku), call->kl, call->ku); break;
    case TRIANGULAR_BAND:
        if (isUpper) visitBand(visit, use, unbanded(block, call->n, call->k), -isUnit, call->k);
        else visitBand(visit, use, unbanded(block, call->n, 0), call->k, -isUnit);
    }
}

void ambiListBlasFootprints(const void *whole, ambiFootprintVisitor *visit) {
    const Call *call = whole;
    ambiVisitScalar(visit, &call->keptAlpha, typeOfAlpha(call));
    ambiVisitScalar(visit, &call->keptBeta, call->scalar);
    const void *const lists[] = {call->a, call->b, call->c, call->x, call->y};
    for (size_t i = 0; call->batches != UNBATCHED && call->strideA == LISTED && i < sizeof lists / sizeof *lists; i++)
        visitArray(visit, ambiFootprintRead, lists[i], call->batches, sizeof(void *));
    for (size_t index = 0; index < countOfMembers(call); index++) {
        const Call member = ambiMemberOfBatch(call, index);
        for (int i = 0; i < MAX_EXTENTS && call->extents[i].field; i++) visitExtent(visit, &member, &call->extents[i]);
    }
}
