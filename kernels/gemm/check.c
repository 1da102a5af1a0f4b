/* Checks a call's arguments, and restates a column-major product as the row-major product of the transposes. */
#include <inttypes.h>
#include <string.h>

#include "product.h"

#define REFUSE(...) ambiFail(ambiErrorInvalidValue, "ambiGemm: " __VA_ARGS__)

/* A kernel counts its steps of K in an int. */
static const int64_t maxDepth = INT64_C(1) << 33;

static ambiError_t checkChoices(const ambiGemmDesc *desc) {
    if (desc->layout > ambiColMajor) return REFUSE("layout is %d, not ambiRowMajor or ambiColMajor", (int)desc->layout);
    if (desc->transA > ambiTrans) return REFUSE("transA is %d, not ambiNoTrans or ambiTrans", (int)desc->transA);
    if (desc->transB > ambiTrans) return REFUSE("transB is %d, not ambiNoTrans or ambiTrans", (int)desc->transB);
    if (desc->input > ambiF64) return REFUSE("input is %d, not an ambiDataType", (int)desc->input);
    if (desc->output > ambiF64) return REFUSE("output is %d, not an ambiDataType", (int)desc->output);
    if (desc->precision > ambiPrecisionTF32)
        return REFUSE("precision is %d, not an ambiPrecision", (int)desc->precision);
    if (desc->m < 0) return REFUSE("m is %" PRId64 ", but must not be negative", desc->m);
    if (desc->n < 0) return REFUSE("n is %" PRId64 ", but must not be negative", desc->n);
    if (desc->k < 0) return REFUSE("k is %" PRId64 ", but must not be negative", desc->k);
    if (desc->k > maxDepth) return REFUSE("k is %" PRId64 ", but may be at most %" PRId64, desc->k, maxDepth);
    if (desc->splitK < 0) return REFUSE("splitK is %d, but must not be negative", desc->splitK);
    if (desc->input != ambiF32 || desc->output != ambiF32 || desc->precision != ambiPrecisionDefault)
        return ambiFail(ambiErrorNotSupported, "ambiGemm: only ambiF32 at ambiPrecisionDefault is supported");
    return ambiSuccess;
}

typedef struct {
    const char *name;
    const void *values;
    int64_t pitch, lines, length; /* as stored: `lines` runs of `length` adjacent values */
    bool used;
} Stored;

static ambiError_t checkMatrix(Stored matrix) {
    const int64_t leastPitch = matrix.length > 1 ? matrix.length : 1;
    if (matrix.pitch < leastPitch)
        return REFUSE("ld%s is %" PRId64 ", but must be at least %" PRId64, matrix.name, matrix.pitch, leastPitch);
    if (!matrix.used) return ambiSuccess;
    if (!matrix.values) return REFUSE("%s is NULL", matrix.name);
    if ((uintptr_t)matrix.values % sizeof(float))
        return REFUSE("%s, %p, is not aligned to its element's size", matrix.name, matrix.values);
    if (matrix.lines > (INT64_C(1) << 56) / matrix.pitch)
        return REFUSE("%s, with %" PRId64 " lines and ld%s of %" PRId64 ", is larger than any memory", matrix.name,
                      matrix.lines, matrix.name, matrix.pitch);
    return ambiSuccess;
}

static ambiError_t findVariant(const ambiGemmVariant **variant, const char *name) {
    char known[320] = "";
    for (int i = 0; (*variant = ambiGemmGetVariant(i)); i++) {
        if (strcmp((*variant)->name, name) == 0) return ambiSuccess;
        snprintf(known + strlen(known), sizeof known - strlen(known), " %s", (*variant)->name);
    }
    return REFUSE("variant '%.64s' is not built in; these are:%s", name, known);
}

ambiError_t ambiCheckProduct(ambiProduct *product, const ambiGemmDesc *desc, const void *a, const void *b, void *c) {
    if (!desc) return REFUSE("desc is NULL");
    ambiError_t status = checkChoices(desc);
    if (status != ambiSuccess) return status;

    const int64_t m = desc->m, n = desc->n, k = desc->k;
    const bool rowMajor = desc->layout == ambiRowMajor;
    const bool contiguousKA = rowMajor == (desc->transA == ambiNoTrans),
               contiguousKB = rowMajor == (desc->transB == ambiTrans);
    const bool writes = m > 0 && n > 0, reads = writes && k > 0 && (float)desc->alpha != 0;
    const Stored matrices[] = {
        {"a", a, desc->lda, contiguousKA ? m : k, contiguousKA ? k : m, reads},
        {"b", b, desc->ldb, contiguousKB ? n : k, contiguousKB ? k : n, reads},
        {"c", c, desc->ldc, rowMajor ? m : n, rowMajor ? n : m, writes},
    };
    for (int i = 0; i < 3 && status == ambiSuccess; i++) status = checkMatrix(matrices[i]);
    const ambiGemmVariant *variant = NULL;
    if (status == ambiSuccess && desc->variant) status = findVariant(&variant, desc->variant);
    if (status != ambiSuccess) return status;

    const ambiGemmOperand left = {a, desc->lda}, right = {b, desc->ldb};
    *product = (ambiProduct){
        .a = rowMajor ? left : right,
        .b = rowMajor ? right : left,
        .contiguousKA = rowMajor ? contiguousKA : contiguousKB,
        .contiguousKB = rowMajor ? contiguousKB : contiguousKA,
        .c = c,
        .ldc = desc->ldc,
        .m = rowMajor ? m : n,
        .n = rowMajor ? n : m,
        .k = reads ? k : 0,
        .alpha = reads ? (float)desc->alpha : 0,
        .beta = (float)desc->beta,
        .variant = variant,
        .splitK = desc->splitK,
    };
    return ambiSuccess;
}
