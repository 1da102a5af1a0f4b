/* A BLAS call in terms of ambiGemm, for cuBLASLt and for AMBI_BLAS_OWN_GEMM. */
#pragma once

#include <stdbool.h>

#include <ambi/dialect/blas.h>
#include <ambi/gemm.h>

/* Fills in the types and the precision, or says that ambiGemm has no such combination. */
ambiBlasStatus_t ambiChooseGemmTypes(ambiGemmDesc *desc, ambiLibraryType input, ambiLibraryType output,
                                     ambiBlasComputeType_t compute);

typedef struct {
    const void *alpha, *beta;
    ambiLibraryType type;
    bool onDevice; /* ambiGemm takes them by value, so the call then waits for the stream, and cannot be captured */
} ambiGemmScalars;

/* The desc's workspace is as the caller gave it, and is left out if it does not suit. */
ambiBlasStatus_t ambiGemmForBlas(ambiGemmDesc desc, ambiGemmScalars scalars, const void *a, const void *b, void *c,
                                 ambiStream_t stream);
ambiBlasStatus_t ambiPlanGemmForBlas(ambiGemmPlan *plan, const ambiGemmDesc *desc, void *anyMatrix);
