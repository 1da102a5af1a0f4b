/* What the planner knows of a variant, and how it is launched. Each file of variants has a table of them, and
 * CMakeLists.txt lists each family's files. */
#pragma once

#include <ambi/launch.h>

#include "product.h"

AMBI_BEGIN_C

/* What a variant's kernels need of an operand. One that lacks it is packed first. */
enum {
    ambiNeedsAlignedStarts = 1 << 0, /* see ambiStartsAligned */
    ambiNeedsAlignedEnds = 1 << 1,   /* see ambiIsAligned */
    ambiNeedsContiguousKInA = 1 << 2,
    ambiNeedsContiguousKInB = 1 << 3,
    ambiNeedsPieces = 1 << 4,   /* both operands split, as by ambiSplitOperands */
    ambiNeedsResidues = 1 << 5, /* split FP64, which has no kernel of its own: see residues/host.h */
};

/* What they can do. */
enum {
    ambiCanSplitK = 1 << 0,
    ambiCanSplitKInCluster = 1 << 1,
    ambiCanStreamK = 1 << 2,
    ambiCanMulticast = 1 << 3,
    ambiCanSwapOperands = 1 << 4,  /* write a transposed result */
    ambiCanRedoTiles = 1 << 5,     /* serve as ambiPrecisionSplit's last resort: heed the guard, and need no packing */
    ambiCanScaleBlocks = 1 << 6,   /* apply scales that change along k */
    ambiCanOverlapStores = 1 << 7, /* store one tile while they multiply the next */
};

/* Figures for the planner's model, for one unit (an SM or a compute unit). */
typedef struct {
    int blocksPerUnit;
    float fmasPerCycle; /* in a long K loop on a full unit, if fetching took no time */
    int kTileCycles;    /* the least that a k-tile takes, waiting for memory */
    int rampDepth;      /* a block's start and its stores cost as much as this many steps of k */
} ambiVariantSpeed;

/* A variant's kernels, by the operands' layouts and alignment. Where the last makes no difference, those that have
 * AMBI_ALL_ALIGNED are left empty. */
enum { AMBI_A_HAS_CONTIGUOUS_K = 1, AMBI_B_HAS_CONTIGUOUS_K = 2, AMBI_ALL_ALIGNED = 4, AMBI_KERNEL_FORMS = 8 };

struct ambiCard;
struct ambiPlan;
struct ambiVariant;

/* What the variants of one kind of kernel share. Any of the functions but the first may be NULL. */
typedef struct {
    ambiError_t (*launch)(const struct ambiVariant *variant, const ambiProduct *product, ambiStream_t stream);
    /* Whether it takes the product at all, for limits that packing cannot lift. */
    bool (*accepts)(const struct ambiVariant *variant, const ambiProduct *product);
    /* The kernel's time in a unit's cycles, in place of the skeleton's model. */
    double (*estimate)(const ambiProduct *product, const struct ambiPlan *plan, const struct ambiCard *card);
    /* In place of ambiPackOperands and ambiAddSlices. */
    ambiError_t (*pack)(const ambiProduct *product, const ambiOperand packed[2], ambiStream_t stream);
    ambiError_t (*addSlices)(const ambiProduct *product, const ambiResult *slices, ambiStream_t stream);
    /* Whether this processor has the instructions of a CPU kernel. */
    bool (*isUsable)(void);
    bool isHostCode; /* it is no GPU kernel, so the CPU back end runs it without emulating one */
} ambiVariantKind;

/* Never written, but not const: HIP would copy a const one, with its host functions, to the device. */
typedef struct ambiVariant {
    ambiGemmVariant about;
    const char *archs; /* prefixes of ambiDeviceProp's arch or matrixInstruction, between spaces; NULL for any */
    unsigned needs, can;
    int widthStep; /* if not 0, its tile may have any multiple of this many columns, up to about.tileN */
    ambiVariantSpeed speed;
    const ambiVariantKind *kind;
    const struct ambiVariant *widePieces; /* of a split variant: its twin for three BF16 pieces, which no table lists */
    size_t sharedBytes;
    ambiKernel kernels[AMBI_KERNEL_FORMS];
} ambiVariant;

typedef struct {
    const ambiVariant *variants;
    int count;
} ambiVariantTable;

/* Defines the table of the file `name`, from an array of its variants. */
#define AMBI_VARIANT_TABLE(name, rows)                                                                                 \
    AMBI_BEGIN_C                                                                                                       \
    extern ambiVariantTable ambiVariants_##name;                                                                       \
    AMBI_END_C                                                                                                         \
    ambiVariantTable ambiVariants_##name = {rows, sizeof rows / sizeof *rows}

/* A block for each tile of C in the grid's x, the slices of k in y and the batch in z. The product is the argument. */
ambiError_t ambiLaunchTiles(const ambiVariant *variant, const ambiProduct *product, ambiStream_t stream);
extern const ambiVariantKind ambiSkeletonKind, ambiVectorKind, ambiBatchedKind;

static inline const ambiVariant *ambiVariantAt(int index) { return (const ambiVariant *)ambiGemmGetVariant(index); }

static inline int ambiLayoutForm(const ambiProduct *product) {
    return product->a.contiguousK * AMBI_A_HAS_CONTIGUOUS_K + product->b.contiguousK * AMBI_B_HAS_CONTIGUOUS_K;
}

AMBI_END_C
