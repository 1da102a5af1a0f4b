#include "product.h"

#include <inttypes.h>
#include <math.h>

#include "gemm/elements.h"

enum { PERIOD = 11 }; /* of A's rows, so that a tall product's reference is cheap */

static double inA(int64_t row, int64_t column) {
    return (double)((row % PERIOD * 7 + column * 3 + column / 5) % 13 - 6);
}
static double inB(int64_t row, int64_t column) {
    return (double)((row * 5 + column * 2 + row / 7 + column / 3) % 9 - 4);
}
static double inC(int64_t row, int64_t column) { return (double)((row * 3 + column) % 17 - 8); }

static Block openBlock(ambiDataType type, int64_t rows, int64_t columns, bool byRows, int padding, int64_t *pitch,
                       double (*valueAt)(int64_t, int64_t), ambiMpiInfo info) {
    Block block = {.type = type,
                   .rows = ambiMpiPart(rows, info.gridRows, info.row),
                   .columns = ambiMpiPart(columns, info.gridColumns, info.column)};
    *pitch = (byRows ? block.columns : block.rows).count + padding;
    block.rowStride = byRows ? *pitch : 1;
    block.columnStride = byRows ? 1 : *pitch;
    if (block.rows.count == 0 || block.columns.count == 0) return block;

    block.count = (size_t)((byRows ? block.rows : block.columns).count * *pitch - padding);
    void *host = memset(malloc(block.count * bytesOf(type)), 0xff, block.count * bytesOf(type));
    for (int64_t i = 0; i < block.rows.count && valueAt; i++)
        for (int64_t j = 0; j < block.columns.count; j++)
            storeElement(host, type, (size_t)(i * block.rowStride + j * block.columnStride),
                         valueAt(block.rows.first + i, block.columns.first + j));
    block.device = copyToDevice(host, block.count * bytesOf(type));
    free(host);
    return block;
}

Product openProduct(ambiGemmDesc desc, int padding, ambiMpiComm_t comm) {
    const bool rowMajor = desc.layout == ambiRowMajor;
    Product product;
    product.a = openBlock(desc.input, desc.m, desc.k, rowMajor == (desc.transA == ambiNoTrans), padding, &desc.lda,
                          desc.alpha != 0 ? inA : NULL, infoOf(comm));
    product.b = openBlock(desc.input, desc.k, desc.n, rowMajor == (desc.transB == ambiNoTrans), padding, &desc.ldb,
                          desc.alpha != 0 ? inB : NULL, infoOf(comm));
    product.c =
        openBlock(desc.output, desc.m, desc.n, rowMajor, padding, &desc.ldc, desc.beta != 0 ? inC : NULL, infoOf(comm));
    product.desc = desc;
    return product;
}

ambiError_t multiplyProduct(const Product *product, ambiMpiComm_t comm) {
    return ambiMpiGemm(&product->desc, product->a.device, product->b.device, product->c.device, comm, stream);
}

/* Each element that it has checked becomes NaN, like the padding. */
static void checkColumn(const Product *product, void *host, int64_t j, bool multiplied) {
    const ambiGemmDesc *desc = &product->desc;
    const Block *c = &product->c;
    const int64_t column = c->columns.first + j;
    double sums[PERIOD] = {0};
    for (int row = 0; row < PERIOD; row++)
        for (int64_t i = 0; i < desc->k; i++) sums[row] += inA(row, i) * inB(i, column);
    for (int64_t i = 0; i < c->rows.count; i++) {
        const int64_t row = c->rows.first + i;
        const size_t index = (size_t)(i * c->rowStride + j * c->columnStride);
        const double got = loadElement(host, c->type, index),
                     wanted = multiplied ? desc->alpha * sums[row % PERIOD] + desc->beta * inC(row, column)
                                         : inC(row, column);
        EXPECT(got == wanted,
               "C[%" PRId64 "][%" PRId64 "] is %g, not %g, in %" PRId64 " x %" PRId64 " x %" PRId64
               " with layout %d, transposes %d %d and input %d",
               row, column, got, wanted, desc->m, desc->n, desc->k, desc->layout, desc->transA, desc->transB,
               desc->input);
        storeElement(host, c->type, index, NAN);
    }
}

void freeProduct(const Product *product) {
    AMBI_CHECK(ambiFree(product->a.device));
    AMBI_CHECK(ambiFree(product->b.device));
    AMBI_CHECK(ambiFree(product->c.device));
}

void closeProduct(const Product *product, bool multiplied) {
    const Block *c = &product->c;
    void *host = copyToHost(c->device, c->count * bytesOf(c->type));
    for (int64_t j = 0; j < c->columns.count; j++) checkColumn(product, host, j, multiplied);
    for (size_t i = 0; i < c->count; i++) EXPECT(isnan(loadElement(host, c->type, i)), "padding at %zu was written", i);
    free(host);
    freeProduct(product);
}

void runProduct(ambiGemmDesc desc, int padding, ambiMpiComm_t comm) {
    const Product product = openProduct(desc, padding, comm);
    AMBI_CHECK(multiplyProduct(&product, comm));
    closeProduct(&product, true);
}
