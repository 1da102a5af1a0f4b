/* Checks a call's arguments, and restates a column-major product as the row-major product of the transposes. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "plan.h"

#define REFUSE(...) ambiFail(ambiErrorInvalidValue, "ambiGemm: " __VA_ARGS__)

static const int64_t maxDepth = INT64_C(1) << 33; /* a kernel counts its turns of the K loop in an int */
static const double maxElements = 0x1p56;
static const double spareWorkspace = 64e6;

static ambiError_t checkRanges(const ambiGemmDesc *desc) {
    const struct {
        const char *name;
        int64_t value, most;
    } fields[] = {
        {"layout", (int)desc->layout, ambiColMajor},
        {"transA", (int)desc->transA, ambiTrans},
        {"transB", (int)desc->transB, ambiTrans},
        {"input", (int)desc->input, ambiF64},
        {"output", (int)desc->output, ambiF64},
        {"precision", (int)desc->precision, ambiPrecisionTF32},
        {"m", desc->m, INT64_MAX},
        {"n", desc->n, INT64_MAX},
        {"k", desc->k, maxDepth},
        {"splitK", desc->splitK, INT64_MAX},
        {"batchCount", desc->batchCount, INT64_MAX},
        {"strideA", desc->strideA, INT64_MAX},
        {"strideB", desc->strideB, INT64_MAX},
        {"strideC", desc->strideC, INT64_MAX},
    };
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) {
        if (fields[i].value < 0)
            return REFUSE("%s is %" PRId64 ", but must not be negative", fields[i].name, fields[i].value);
        if (fields[i].value > fields[i].most)
            return REFUSE("%s is %" PRId64 ", but may be at most %" PRId64, fields[i].name, fields[i].value,
                          fields[i].most);
    }
    if ((uintptr_t)desc->workspace % 16) return REFUSE("workspace, %p, is not aligned to 16 bytes", desc->workspace);
    if (desc->workspaceBytes && !desc->workspace)
        return REFUSE("workspaceBytes is %zu, but workspace is NULL", desc->workspaceBytes);
    return ambiSuccess;
}

static ambiError_t checkTypes(const ambiGemmDesc *desc) {
    static const char *const types[] = {"ambiF32", "ambiF16", "ambiBF16", "ambiF64"};
    static const char *const precisions[] = {"Default", "Reproducible", "Split", "TF32"};
    const bool narrow = ambiBytesOf(desc->input) == 2;
    const bool outputFits = desc->output == desc->input || (narrow && desc->output == ambiF32);
    const bool precisionFits = desc->precision == ambiPrecisionDefault || desc->input == ambiF32 ||
                               (desc->precision == ambiPrecisionReproducible && !narrow);
    if (outputFits && precisionFits) return ambiSuccess;
    return ambiFail(ambiErrorNotSupported, "ambiGemm: input %s with output %s at ambiPrecision%s is not supported",
                    types[desc->input], types[desc->output], precisions[desc->precision]);
}

typedef struct {
    const char *name;
    const void *values;
    ambiDataType type;
    int64_t pitch, batchStride, lines, length; /* as stored: `lines` runs of `length` adjacent values */
    bool used;
} Stored;

static ambiError_t checkMatrix(const Stored *matrix, int64_t batches) {
    const int64_t leastPitch = matrix->length > 1 ? matrix->length : 1;
    if (matrix->pitch < leastPitch)
        return REFUSE("ld%s is %" PRId64 ", but must be at least %" PRId64, matrix->name, matrix->pitch, leastPitch);
    if (!matrix->used) return ambiSuccess;
    if (!matrix->values) return REFUSE("%s is NULL", matrix->name);
    if ((uintptr_t)matrix->values % (unsigned)ambiBytesOf(matrix->type))
        return REFUSE("%s, %p, is not aligned to its element's size", matrix->name, matrix->values);
    if ((double)matrix->lines * (double)matrix->pitch + (double)batches * (double)matrix->batchStride > maxElements)
        return REFUSE("%s, with its leading dimension and stride, is larger than any memory", matrix->name);
    return ambiSuccess;
}

static ambiError_t findVariant(const ambiVariant **variant, const char *name) {
    for (int i = 0; (*variant = ambiVariantAt(i)); i++)
        if (strcmp((*variant)->about.name, name) == 0) return ambiSuccess;
    return REFUSE("variant '%.64s' is not built in; ambi-info lists those that are", name);
}

ambiError_t ambiCheckProduct(ambiProduct *product, ambiWishes *wishes, const ambiGemmDesc *desc, const void *a,
                             const void *b, void *c) {
    if (!desc) return REFUSE("desc is NULL");
    AMBI_TRY(checkRanges(desc));
    AMBI_TRY(checkTypes(desc));

    const int64_t m = desc->m, n = desc->n, k = desc->k;
    const bool rowMajor = desc->layout == ambiRowMajor, batched = desc->batchCount > 1, wide = desc->input == ambiF64;
    const bool contiguousKA = rowMajor == (desc->transA == ambiNoTrans),
               contiguousKB = rowMajor == (desc->transB == ambiTrans);
    const double alpha = wide ? desc->alpha : (float)desc->alpha, beta = wide ? desc->beta : (float)desc->beta;
    const bool writes = m > 0 && n > 0, reads = writes && k > 0 && alpha != 0;
    const int batches = !batched ? 1 : desc->batchCount < AMBI_MAX_BATCHES ? (int)desc->batchCount : AMBI_MAX_BATCHES;
    const Stored matrices[] = {
        {"a", a, desc->input, desc->lda, batched ? desc->strideA : 0, contiguousKA ? m : k, contiguousKA ? k : m,
         reads},
        {"b", b, desc->input, desc->ldb, batched ? desc->strideB : 0, contiguousKB ? n : k, contiguousKB ? k : n,
         reads},
        {"c", c, desc->output, desc->ldc, batched ? desc->strideC : 0, rowMajor ? m : n, rowMajor ? n : m, writes},
    };
    double bytes = spareWorkspace;
    for (const Stored *matrix = matrices; matrix < matrices + 3; matrix++) {
        AMBI_TRY(checkMatrix(matrix, desc->batchCount));
        bytes += (double)matrix->lines * (double)matrix->length * ambiBytesOf(matrix->type) *
                 (matrix->batchStride ? batches : 1);
    }
    if (batched && writes && desc->strideC < matrices[2].length)
        return REFUSE("strideC is %" PRId64 ", so the batch's results would overlap", desc->strideC);

    *wishes = (ambiWishes){desc->precision, NULL, desc->splitK, (size_t)fmin(bytes, 0x1p62)};
    if (desc->workspace && desc->workspaceBytes < wishes->workspaceLimit) wishes->workspaceLimit = desc->workspaceBytes;
    if (desc->variant) AMBI_TRY(findVariant(&wishes->variant, desc->variant));

    const ambiOperand left = {a, m, desc->lda, matrices[0].batchStride, contiguousKA, NULL};
    const ambiOperand right = {b, n, desc->ldb, matrices[1].batchStride, contiguousKB, NULL};
    *product = (ambiProduct){
        .a = rowMajor ? left : right,
        .b = rowMajor ? right : left,
        .c = {c, desc->output, desc->ldc, 1, matrices[2].batchStride, 0, reads ? alpha : 0, beta},
        .input = desc->input,
        .batches = batches,
        .k = reads ? k : 0,
        .parts = reads,
        .partDepth = k,
        .fallbackTiles = desc->fallbackTiles,
    };
    return ambiSuccess;
}
