/* One rank's share of a product of small whole numbers, whose result is exact in any order. */
#pragma once

#include "worker.h"

typedef struct {
    ambiDataType type;
    ambiMpiRange rows, columns; /* of op(X) */
    int64_t rowStride, columnStride;
    size_t count;
    void *device;
} Block;

typedef struct {
    ambiGemmDesc desc;
    Block a, b, c;
} Product;

/* Fills in the leading dimensions. The padding is NaN, and so is any matrix that must not be read. */
Product openProduct(ambiGemmDesc desc, int padding, ambiMpiComm_t comm);
ambiError_t multiplyProduct(const Product *product, ambiMpiComm_t comm);
void freeProduct(const Product *product);
/* Checks that C holds the result, or else what it began with, and that its padding is untouched; then frees. */
void closeProduct(const Product *product, bool multiplied);

void runProduct(ambiGemmDesc desc, int padding, ambiMpiComm_t comm);
