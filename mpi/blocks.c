#include "blocks.h"

#include <inttypes.h>

ambiMpiRange ambiMpiPart(int64_t total, int parts, int index) {
    if (total < 0 || index < 0 || index >= parts) return (ambiMpiRange){0, 0};
    const int64_t least = total / parts, longer = total % parts;
    return (ambiMpiRange){index * least + (index < longer ? index : longer), least + (index < longer)};
}

int ambiMpiOwnerOf(int64_t total, int parts, int64_t position) {
    const int64_t least = total / parts, longer = total % parts;
    return (int)(position < longer * (least + 1) ? position / (least + 1) : (position - longer) / least);
}

static ambiError_t checkDesc(const ambiGemmDesc *desc) {
    if (desc->pointerArrays || desc->d || desc->bias || desc->activation || desc->aux || desc->biasGradient)
        return ambiFail(ambiErrorNotSupported, "a distributed product takes no epilogue, d or pointerArrays");
    /* ambiGemm's own checks, on a product with no elements, of which it checks no pointer. */
    ambiGemmDesc empty = *desc;
    empty.m = desc->m < 0 ? desc->m : 0;
    empty.n = desc->n < 0 ? desc->n : 0;
    empty.lda = empty.ldb = empty.ldc = INT64_MAX;
    AMBI_TRY(ambiGemmGetPlan(&(ambiGemmPlan){0}, &empty, NULL, NULL, NULL));

    if (desc->m > AMBI_MPI_MOST_BYTES || desc->n > AMBI_MPI_MOST_BYTES)
        return AMBI_MPI_REFUSE("m and n may be at most %" PRId64, AMBI_MPI_MOST_BYTES);
    if (desc->batchCount > 1) return ambiFail(ambiErrorNotSupported, "batchCount may be at most 1");
    if (desc->input == ambiF8E4M3 || desc->input == ambiF8E5M2 || desc->input == ambiI8)
        return ambiFail(ambiErrorNotSupported, "a distributed product takes no 8-bit input");
    if (desc->output == ambiF16 || desc->output == ambiBF16)
        return ambiFail(ambiErrorNotSupported, "a 16-bit output would be rounded after each panel; use ambiF32");
    if (desc->precision == ambiPrecisionReproducible)
        return ambiFail(ambiErrorNotSupported, "ambiPrecisionReproducible cannot be kept where k is cut into panels");
    return ambiSuccess;
}

static size_t bytesOf(ambiDataType type) { return type == ambiF64 ? 8 : type == ambiF32 ? 4 : 2; }

static ambiError_t checkBlock(ambiMpiComm_t comm, const char *name, const ambiMpiSlab *block, size_t elementBytes) {
    const int64_t lines = ambiMpiLinesOf(block), length = ambiMpiLengthOf(block);
    if (lines == 0 || length == 0) return ambiSuccess;
    if (block->pitch < length)
        return AMBI_MPI_REFUSE("ld%s is %" PRId64 ", but must be at least %" PRId64, name, block->pitch, length);
    if ((uintptr_t)block->values % elementBytes)
        return AMBI_MPI_REFUSE("%s, %p, is not aligned to its element's size", name, (const void *)block->values);
    size_t padded;
    const size_t bytes = __builtin_mul_overflow(lines, block->pitch, &padded) || padded > SIZE_MAX / elementBytes
                             ? SIZE_MAX
                             : (padded - (size_t)(block->pitch - length)) * elementBytes;
    return ambiMpiCheckBuffer(comm, name, block->values, bytes);
}

ambiError_t ambiMpiCheckBlocks(ambiMpiBlocks *blocks, const ambiGemmDesc *desc, const void *a, const void *b,
                               const void *c, ambiMpiComm_t comm) {
    AMBI_TRY(checkDesc(desc));
    const ambiMpiInfo *info = &comm->info;
    const int64_t rows = ambiMpiPart(desc->m, info->gridRows, info->row).count,
                  columns = ambiMpiPart(desc->n, info->gridColumns, info->column).count;
    const bool rowMajor = desc->layout == ambiRowMajor;
    *blocks = (ambiMpiBlocks){
        .a = {a, desc->lda, rows, ambiMpiPart(desc->k, info->gridColumns, info->column),
              rowMajor == (desc->transA == ambiNoTrans)},
        .b = {b, desc->ldb, columns, ambiMpiPart(desc->k, info->gridRows, info->row),
              rowMajor == (desc->transB == ambiTrans)},
        .elementBytes = bytesOf(desc->input),
        .multiplies = desc->m > 0 && desc->n > 0 && desc->k > 0 && desc->alpha != 0,
    };
    if (blocks->multiplies) {
        AMBI_TRY(checkBlock(comm, "a", &blocks->a, blocks->elementBytes));
        AMBI_TRY(checkBlock(comm, "b", &blocks->b, blocks->elementBytes));
    }
    /* C lies as an untransposed A would, with n for k. */
    return checkBlock(comm, "c", &(ambiMpiSlab){c, desc->ldc, rows, {0, columns}, rowMajor}, bytesOf(desc->output));
}
