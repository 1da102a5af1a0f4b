/* Launches a planned product on the tiled kernels. */
#include <limits.h>

#include "product.h"

/* Every run of adjacent values starts on a 16-byte boundary and ends on one. */
static bool allowsVectors(const void *values, int64_t pitch, int64_t length) {
    return (uintptr_t)values % 16 == 0 && pitch % 4 == 0 && length % 4 == 0;
}

static ambiError_t launchTiles(const ambiProduct *product, const ambiGemmVariant *variant, int parts,
                               ambiStream_t stream) {
    const int64_t m = product->m, n = product->n, k = product->k;
    const int64_t tilesM = ambiDivideUp(m, variant->tileM), tilesN = ambiDivideUp(n, variant->tileN);
    if (tilesM * tilesN > INT_MAX)
        return ambiFail(ambiErrorInvalidValue, "ambiGemm: C has more tiles than a grid has blocks");
    ambiGemmArguments arguments = {
        .a = product->a,
        .b = product->b,
        .c = product->c,
        .ldc = product->ldc,
        .m = m,
        .n = n,
        .k = k,
        .partDepth = ambiDivideUp(ambiDivideUp(k, variant->tileK), parts) * variant->tileK,
        .partStride = m * n,
        .tilesM = (unsigned)tilesM,
        .tilesN = (unsigned)tilesN,
        .alpha = product->alpha,
        .beta = product->beta,
    };
    const bool aligned = allowsVectors(product->a.values, product->a.pitch, product->contiguousKA ? k : m) &&
                         allowsVectors(product->b.values, product->b.pitch, product->contiguousKB ? k : n) &&
                         allowsVectors(product->c, product->ldc, n);
    const ambiGemmKernels *kernels = ambiKernelsOf(variant);
    void *pointer = &arguments;
    return ambiLaunchDescribed(&kernels->kernels[product->contiguousKA][product->contiguousKB][aligned],
                               ambiDim3((unsigned)(tilesM * tilesN), (unsigned)parts, 1),
                               ambiDim3((unsigned)variant->threads, 1, 1), kernels->sharedBytes, stream, &pointer);
}

ambiError_t ambiRunProduct(const ambiProduct *product, const ambiGemmPlan *plan, ambiStream_t stream) {
    if (plan->splitK == 1) return launchTiles(product, plan->variant, 1, stream);

    void *workspace = NULL;
    ambiError_t status = ambiMallocWorkspace(&workspace, plan->workspaceBytes, stream);
    if (status == ambiErrorMemoryAllocation)
        return ambiFail(status, "ambiGemm: no memory for a workspace of %zu bytes; splitK = 1 needs none",
                        plan->workspaceBytes);
    if (status != ambiSuccess) return status;
    ambiProduct parts = *product;
    parts.c = workspace;
    parts.ldc = product->n;
    parts.alpha = 1;
    parts.beta = 0;
    status = launchTiles(&parts, plan->variant, plan->splitK, stream);
    if (status == ambiSuccess) status = ambiAddParts(product, workspace, plan->splitK, stream);
    const ambiError_t released = ambiFreeAsync(workspace, stream);
    return status == ambiSuccess ? released : status;
}
