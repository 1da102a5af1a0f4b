/* Describes the operands to TMA, and launches one persistent block on each SM. */
#include <cudaTypedefs.h>
#include <limits.h>
#include <pthread.h>

#include "arguments.h"
#include "card.h"
#include "pairing.h"

enum { CACHE_BYTES = 50 << 20 };

static PFN_cuTensorMapEncodeTiled_v12000 encodeTiled;

/* Through the runtime, so that libcuda need not be linked. */
static void findEncoder(void) {
#if CUDART_VERSION >= 12050
    cudaGetDriverEntryPointByVersion("cuTensorMapEncodeTiled", (void **)&encodeTiled, 12000, cudaEnableDefault, NULL);
#else
    cudaGetDriverEntryPoint("cuTensorMapEncodeTiled", (void **)&encodeTiled, cudaEnableDefault, NULL);
#endif
}

typedef struct {
    const void *values;
    CUtensorMapDataType type;
    int elementBytes;
    int64_t length, rows, layers, pitch, layerStride;
    unsigned boxRows;
    bool halfRows; /* of 64 bytes */
} Tensor;

static ambiError_t describe(CUtensorMap *map, Tensor tensor) {
    const cuuint64_t sizes[] = {tensor.length, tensor.rows, tensor.layers};
    const cuuint64_t strides[] = {tensor.pitch * tensor.elementBytes, tensor.layerStride * tensor.elementBytes};
    const cuuint32_t box[] = {(AMBI_HOPPER_ROW_BYTES >> tensor.halfRows) / tensor.elementBytes, tensor.boxRows, 1},
                     steps[] = {1, 1, 1};
    const CUresult status = encodeTiled(map, tensor.type, 3, (void *)tensor.values, sizes, strides, box, steps,
                                        CU_TENSOR_MAP_INTERLEAVE_NONE,
                                        tensor.halfRows ? CU_TENSOR_MAP_SWIZZLE_64B : CU_TENSOR_MAP_SWIZZLE_128B,
                                        CU_TENSOR_MAP_L2_PROMOTION_L2_128B, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
    return status == CUDA_SUCCESS ? ambiSuccess
                                  : ambiFail(ambiErrorInvalidValue,
                                             "ambiGemm: the driver refused a tensor map, with code %d", (int)status);
}

/* Loading as TFLOAT32 rounds to nearest, where wgmma would truncate. */
static ambiError_t describeOperand(ambiHopperOperand *maps, const ambiVariant *variant, const ambiProduct *product,
                                   ambiOperand operand, int tileLines, unsigned sharers) {
    const bool tf32 = variant->about.precision == ambiPrecisionTF32;
    const int elementBytes = tf32 ? 4 : 2, squareLines = AMBI_HOPPER_ROW_BYTES / elementBytes;
    Tensor tensor = {operand.values,
                     tf32 ? CU_TENSOR_MAP_DATA_TYPE_TFLOAT32 : CU_TENSOR_MAP_DATA_TYPE_UINT16,
                     elementBytes,
                     operand.contiguousK ? product->k : operand.lines,
                     operand.contiguousK ? operand.lines : product->k,
                     ambiCopiesOf(product, operand),
                     operand.pitch,
                     operand.batchStride,
                     (unsigned)(operand.contiguousK ? tileLines : squareLines) / sharers,
                     false};
    AMBI_TRY(describe(&maps->whole, tensor));
    maps->lastFirstLine = (int)(operand.lines / tileLines * tileLines);
    /* Half a box must hold whole groups of 8 rows. */
    maps->lastLines = (int)ambiRoundUp(operand.lines - maps->lastFirstLine, operand.contiguousK ? 16 : squareLines);
    maps->last = maps->whole;
    tensor.boxRows = (unsigned)maps->lastLines / sharers;
    return operand.contiguousK && maps->lastLines ? describe(&maps->last, tensor) : ambiSuccess;
}

static ambiError_t describeResult(ambiHopperArguments *arguments) {
    const ambiProduct *product = &arguments->product;
    const ambiResult *c = &product->c;
    const bool transposed = c->columnStride != 1;
    const int64_t pitch = transposed ? c->columnStride : c->rowStride;
    /* TMA may write the whole of the 16 bytes in which a row ends; the parts' rows are padded for it. */
    const int64_t length = transposed ? product->a.lines : product->parts > 1 ? pitch : product->b.lines;
    arguments->storesByTma = c->beta == 0 && ambiStartsAligned(c->values, pitch | length, c->batchStride, c->type);
    if (!arguments->storesByTma) return ambiSuccess;
    return describe(
        &arguments->c,
        (Tensor){c->values, c->type == ambiF32 ? CU_TENSOR_MAP_DATA_TYPE_UINT32 : CU_TENSOR_MAP_DATA_TYPE_UINT16,
                 ambiBytesOf(c->type), length, transposed ? product->b.lines : product->a.lines,
                 (int64_t)product->batches * product->parts, pitch, product->parts > 1 ? c->partStride : c->batchStride,
                 AMBI_HOPPER_WARP_ROWS << transposed, transposed});
}

/* Returns the number of tasks. */
static int64_t chooseClusters(ambiHopperArguments *arguments, const ambiGemmVariant *tile, int units) {
    const ambiProduct *product = &arguments->product;
    const int64_t tilesM = ambiDivideUp(product->a.lines, tile->tileM),
                  tilesN = ambiDivideUp(product->b.lines, tile->tileN);
    const int64_t layers = (int64_t)product->batches * product->parts;
    const ambiPairing pairing = ambiPairBlocks(tile, (double)tilesM, (double)tilesN, (double)layers, units);
    arguments->clusterM = 1 + pairing.sharesB;
    arguments->clusterN = 1 + pairing.sharesA;
    arguments->tilesM = (unsigned)ambiDivideUp(tilesM, arguments->clusterM);
    arguments->tilesN = (unsigned)ambiDivideUp(tilesN, arguments->clusterN);
    return (int64_t)arguments->tilesM * arguments->tilesN * layers;
}

ambiError_t ambiLaunchHopper(const ambiVariant *variant, const ambiProduct *product, ambiStream_t stream) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, findEncoder);
    if (!encodeTiled) return ambiFail(ambiErrorInsufficientDriver, "ambiGemm: the driver lacks cuTensorMapEncodeTiled");
    const ambiKernel *kernel = &variant->kernels[product->a.contiguousK + 2 * product->b.contiguousK];
    /* This also gives the thread the context that the driver's call needs. */
    AMBI_TRY(
        ambiFuncSetAttribute(kernel->entry, ambiFuncAttributeMaxDynamicSharedMemorySize, (int)variant->sharedBytes));

    ambiCard card;
    AMBI_TRY(ambiDescribeCard(&card));
    ambiHopperArguments arguments = {.product = *product};
    const int64_t tasks = chooseClusters(&arguments, &variant->about, card.units);
    if (tasks > INT_MAX) return ambiFail(ambiErrorInvalidValue, "ambiGemm: C has more tiles than a grid has blocks");
    arguments.tasks = (unsigned)tasks;
    AMBI_TRY(describeOperand(&arguments.a, variant, product, product->a, variant->about.tileM, arguments.clusterN));
    AMBI_TRY(describeOperand(&arguments.b, variant, product, product->b, variant->about.tileN, arguments.clusterM));
    AMBI_TRY(describeResult(&arguments));

    const unsigned clusterBlocks = arguments.clusterM * arguments.clusterN,
                   clusters = (unsigned)card.units / clusterBlocks;
    arguments.streamsB = product->parts > 1 && arguments.tasks <= clusters;
    arguments.streamsC =
        product->a.lines * product->b.lines * product->batches * ambiBytesOf(product->c.type) > CACHE_BYTES;
    /* The kernel may set itself up while the one before it drains; it waits for that one before it touches memory. */
    cudaLaunchAttribute attributes[] = {
        {.id = cudaLaunchAttributeProgrammaticStreamSerialization, .val.programmaticStreamSerializationAllowed = 1},
        {.id = cudaLaunchAttributeClusterDimension, .val.clusterDim = {clusterBlocks, 1, 1}},
    };
    const cudaLaunchConfig_t config = {
        ambiDim3(clusterBlocks * (arguments.tasks < clusters ? arguments.tasks : clusters), 1, 1),
        ambiDim3((unsigned)variant->about.threads, 1, 1),
        variant->sharedBytes,
        stream,
        attributes,
        2};
    void *pointer = &arguments;
    return ambiRecord(cudaLaunchKernelExC(&config, kernel->entry, &pointer), kernel->name);
}
