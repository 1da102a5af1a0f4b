/* Matrix multiplication: C = alpha op(A) op(B) + beta C, where op(A) is m by k and op(B) is k by n, with an
 * optional epilogue: D = activation(alpha op(A) op(B) + beta C + bias).
 *
 * The contract is BLAS's: alpha = 0 or k = 0 reads neither A nor B, beta = 0 does not read C, and m = 0 or
 * n = 0 does nothing. Pointers need only their element's alignment. C must not overlap A or B. A call is
 * ordered in its stream, gives the same bits on every run on one card, and leaves C untouched if refused. */
#pragma once

#include <ambi/runtime.h>

AMBI_BEGIN_C

typedef enum { ambiRowMajor, ambiColMajor } ambiLayout;
typedef enum { ambiNoTrans, ambiTrans } ambiTranspose;

/* FP8 has OCP's formats on every card. The three 8-bit types are inputs only, and ambiI32 is an output only. */
typedef enum { ambiF32, ambiF16, ambiBF16, ambiF64, ambiF8E4M3, ambiF8E5M2, ambiI8, ambiI32 } ambiDataType;

typedef enum {
    ambiPrecisionDefault,      /* full products, summed in FP32 or FP64 in an order that suits the card */
    ambiPrecisionReproducible, /* FP32 and FP64: one order of FMAs, so the same bits on every back end */
    ambiPrecisionSplit, /* the type's accuracy in every element, where FP32 is faster from FP16 products, or FP64 from
                           INT8 ones */
    ambiPrecisionTF32   /* FP32 inputs that the card may round to 11 bits */
} ambiPrecision;

typedef enum {
    ambiActivationNone,
    ambiActivationRelu,
    ambiActivationGelu,         /* with the tanh approximation */
    ambiActivationReluGradient, /* multiplies the value by the function's slope at `aux` */
    ambiActivationGeluGradient
} ambiActivation;

/* What `biasGradient` receives. */
typedef enum {
    ambiBiasGradientOfResult, /* the sum of the result's rows, or in ambiColMajor of its columns: a bias's length */
    ambiBiasGradientOfA,      /* op(A) summed over k: m values */
    ambiBiasGradientOfB       /* op(B) summed over k: n values */
} ambiBiasGradientSource;

/* Which values of an operand share a scale. A "row" is one of op(A)'s m rows, or one of op(B)'s n columns. */
typedef enum {
    ambiScalePerTensor,
    ambiScalePerRow,
    ambiScalePerRowBlock, /* each 128 values of k in each row */
    ambiScalePerBlock     /* each 128 values of k in each 128 rows */
} ambiScaleKind;

/* The factors by which an 8-bit operand's values are multiplied. Strides count floats. */
typedef struct {
    const float *values; /* device memory, or NULL for none */
    ambiScaleKind kind;
    int64_t stride;             /* between a batch's products; 0 shares the scales */
    int64_t rowStride, kStride; /* to the next scale along the rows and along k; with both 0 the array is dense, with
 k's scales adjacent, and otherwise 0 means 1 */
} ambiGemmScale;

/* Start from zeros: every field after beta means "default" when zero. The output's type is the input's, or
 * ambiF32 for a 16-bit input. An 8-bit input gives ambiF32, ambiF16 or ambiBF16, and ambiI8 also gives ambiI32. */
typedef struct {
    ambiLayout layout;
    ambiTranspose transA, transB;
    int64_t m, n, k, lda, ldb, ldc;
    double alpha, beta;
    ambiDataType input, output;
    ambiPrecision precision;
    const char *variant;               /* forces one of ambiGemmGetVariant's names */
    int splitK;                        /* forces k into at most this many slices */
    int64_t batchCount;                /* products in one call; 0 means 1 */
    int64_t strideA, strideB, strideC; /* elements between a batch's matrices; 0 shares one A or B */
    void *workspace;                   /* device memory aligned to 16 bytes; without it, ambi allocates in the stream */
    size_t workspaceBytes;             /* the call keeps within it, on a slower path if need be */
    unsigned *fallbackTiles; /* device memory; ambiPrecisionSplit adds the 64 by 64 tiles that leave its fast path */

    /* If not 0, a, b, c and d are device arrays of a pointer for each product, and their strides are not used. */
    int pointerArrays;
    void *d; /* takes the result in place of C, which is then only read, and may be NULL if beta is 0 */
    int64_t ldd, strideD;

    /* The epilogue, for every output but ambiF64 and ambiI32. Its arrays are device memory of the output's type. */
    const void *bias; /* n values that are added to each row; in ambiColMajor, m values added to each column */
    int64_t strideBias;
    ambiActivation activation;
    void *aux; /* m by n, in C's layout: the value before the activation, which ReLU and GELU write if it is not
                  NULL, and their gradients read */
    int64_t ldAux, strideAux;
    void *biasGradient;
    int64_t strideBiasGradient;
    ambiBiasGradientSource biasGradientOf;

    ambiGemmScale scaleA, scaleB; /* for an 8-bit input with a floating output */
} ambiGemmDesc;

ambiError_t ambiGemm(const ambiGemmDesc *desc, const void *a, const void *b, void *c, ambiStream_t stream);

ambiError_t ambiSgemm(ambiLayout layout, ambiTranspose transA, ambiTranspose transB, int64_t m, int64_t n, int64_t k,
                      float alpha, const float *a, int64_t lda, const float *b, int64_t ldb, float beta, float *c,
                      int64_t ldc, ambiStream_t stream);

typedef struct {
    const char *name;
    const char *family;               /* "nvidia", "amd", "generic", "cpu" or "cblas" */
    const char *summary;              /* what it does, in a sentence */
    int waveSize;                     /* 0 if it runs at either */
    int tileM, tileN, tileK, threads; /* the largest tile; Hopper's variants narrow theirs to fill the card */
    ambiDataType input;
    ambiPrecision precision; /* a reproducible or default variant serves the looser modes too */
} ambiGemmVariant;

/* The variants built in, from index 0 until NULL. */
const ambiGemmVariant *ambiGemmGetVariant(int index);

typedef struct {
    const ambiGemmVariant *variant; /* NULL if there is nothing to multiply */
    int splitK;
    size_t workspaceBytes;
    double cost;  /* in proportion to the estimated time; it compares plans for one product on one card */
    int measured; /* whether the cost rests on timings of this model of card, built in or from its tuning file */
} ambiGemmPlan;

/* What ambiGemm would do with these arguments on the current device. */
ambiError_t ambiGemmGetPlan(ambiGemmPlan *plan, const ambiGemmDesc *desc, const void *a, const void *b, const void *c);

AMBI_END_C
