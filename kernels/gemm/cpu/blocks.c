/* Cuts a product into blocks for the cores, prices that, and enqueues it. */
#include "blocks.h"

#include <math.h>

#include <ambi/cores.h>

#include "plan/plan.h"

/* Larger blocks pack each value less often. These keep B's panels within a core's share of L3. */
enum { MOST_BLOCK_ROWS = 12 * AMBI_CPU_BAND_ROWS, MOST_BLOCK_ROW_BYTES = 4096 };

/* Rough costs, in a core's cycles. */
enum { PACKING_CYCLES = 1, STORING_CYCLES = 1, BLOCK_CYCLES = 200, WAKING_CYCLES = 50000 };

static const ambiCpuKind *kindOf(const ambiVariant *variant) { return (const ambiCpuKind *)variant->kind; }
static int sumBytesOf(const ambiProduct *product) { return ambiBytesOf(ambiTypes[product->input].sum); }

typedef struct {
    const ambiVariant *variant;
    const ambiProduct *product;
    int slices, cores;
} Job;

/* Into at most this many blocks along m and n, of equal sizes. */
static ambiCpuCut cutInto(const Job *job, int64_t blocksM, int64_t blocksN) {
    const int64_t m = job->product->a.rows, n = job->product->b.rows;
    ambiCpuCut blocks = {.blockRows = (int)ambiRoundUp(ambiDivideUp(m, blocksM), kindOf(job->variant)->tileRows),
                         .blockColumns = (int)ambiRoundUp(ambiDivideUp(n, blocksN), kindOf(job->variant)->tileColumns)};
    blocks.blocksM = ambiDivideUp(m, blocks.blockRows);
    blocks.blocksN = ambiDivideUp(n, blocks.blockColumns);
    return blocks;
}

static double countBlocks(const Job *job, const ambiCpuCut *blocks) {
    return (double)blocks->blocksM * (double)blocks->blocksN * job->slices * job->product->batches;
}

static double cyclesOf(const Job *job, const ambiCpuCut *blocks) {
    const double rows = blocks->blockRows, columns = blocks->blockColumns, k = (double)job->product->k / job->slices;
    const double multiplying = rows * columns * k / job->variant->speed.fmasPerCycle;
    const double moving = (rows + columns) * k * PACKING_CYCLES + rows * columns * STORING_CYCLES;
    const double count = countBlocks(job, blocks);
    return ceil(count / job->cores) * (multiplying + moving + BLOCK_CYCLES) + (count > 1 ? WAKING_CYCLES : 0);
}

/* From the largest blocks, it cuts the longer side once more at each step, and keeps the cheapest cut. */
static ambiCpuCut chooseCut(const Job *job) {
    enum { ENOUGH_BLOCKS_FOR_A_CORE = 8 };
    const ambiCpuKind *kind = kindOf(job->variant);
    int64_t blocksM = ambiDivideUp(job->product->a.rows, MOST_BLOCK_ROWS);
    int64_t blocksN = ambiDivideUp(job->product->b.rows, MOST_BLOCK_ROW_BYTES / sumBytesOf(job->product));
    ambiCpuCut best = cutInto(job, blocksM, blocksN), last = best;
    while (countBlocks(job, &last) < ENOUGH_BLOCKS_FOR_A_CORE * job->cores && cyclesOf(job, &best) > WAKING_CYCLES) {
        const bool canCutRows = last.blockRows > kind->tileRows, canCutColumns = last.blockColumns > kind->tileColumns;
        if (!canCutRows && !canCutColumns) break;
        if (canCutRows && (last.blockRows >= last.blockColumns || !canCutColumns)) blocksM++;
        else blocksN++;
        last = cutInto(job, blocksM, blocksN);
        if (cyclesOf(job, &last) < cyclesOf(job, &best)) best = last;
    }
    return best;
}

/* Only the device knows which products of residues are skipped, so their footprints cannot be told. */
bool ambiAcceptsCpuBlocks(const ambiVariant *variant, const ambiProduct *product) {
    (void)variant;
    return !product->result.moduli;
}

double ambiEstimateCpuBlocks(const ambiProduct *product, const ambiPlan *plan, const ambiCard *card) {
    const Job job = {plan->variant, product, plan->tiling.slices, card->units};
    const ambiCpuCut blocks = chooseCut(&job);
    return cyclesOf(&job, &blocks);
}

/* Returns the bytes of scratch memory. */
static size_t planDepthAndScratch(ambiCpuBlocks *blocks, const Job *job) {
    const ambiCpuKind *kind = kindOf(job->variant);
    const int64_t k = job->product->k, tileK = job->variant->about.tileK, sumBytes = sumBytesOf(job->product);
    const int64_t kTiles = ambiDivideUp(ambiDivideUp(k, tileK), job->slices);
    blocks->sliceLength = job->slices == 1 ? k : kTiles * tileK;
    blocks->depth = (int)ambiDivideUp(blocks->sliceLength, kTiles); /* so that the last k-tile is no sliver */
    if (ambiBytesOf(job->product->input) == 1) blocks->depth = AMBI_SCALE_BLOCK;

    const int64_t rowBytes = blocks->depth * sumBytes;
    const int64_t bandRows = blocks->cut.blockRows < AMBI_CPU_BAND_ROWS ? blocks->cut.blockRows : AMBI_CPU_BAND_ROWS;
    const int64_t sums =
        kTiles > 1 ? blocks->cut.blockRows * blocks->cut.blockColumns : kind->tileRows * kind->tileColumns;
    blocks->startOfA = (size_t)ambiRoundUp(blocks->cut.blockColumns * rowBytes, AMBI_SCRATCH_ALIGNMENT);
    blocks->startOfTiles = blocks->startOfA + (size_t)ambiRoundUp(bandRows * rowBytes, AMBI_SCRATCH_ALIGNMENT);
    return blocks->startOfTiles + (size_t)(sums * sumBytes);
}

typedef struct {
    ambiFootprint items[AMBI_MAX_FOOTPRINTS];
    size_t count;
} Footprints;

/* Of a matrix that is given by an array of pointers, only the array can be told. */
static void addFootprint(Footprints *list, const ambiProduct *product, ambiFootprintUse use, ambiMatrix matrix,
                         int64_t rows, int64_t columns, ambiDataType type) {
    const int64_t bytes = ambiBytesOf(type);
    if (!matrix.values) return;
    list->items[list->count++] = matrix.indirect
                                     ? (ambiFootprint){ambiFootprintRead, matrix.values,
                                                       product->batches * sizeof(void *), .rows = 1, .slices = 1}
                                     : (ambiFootprint){.use = use,
                                                       .start = matrix.values,
                                                       .rowBytes = (size_t)(columns * bytes),
                                                       .rows = (size_t)rows,
                                                       .slices = matrix.batchStride ? (size_t)product->batches : 1,
                                                       .rowPitch = matrix.pitch * bytes,
                                                       .slicePitch = matrix.batchStride * bytes};
}

/* The axis with the shorter stride makes the runs. */
static void addScales(Footprints *list, const ambiProduct *product, ambiOperand operand) {
    const ambiScales *scales = &operand.scales;
    const int64_t counts[] = {((operand.rows - 1) >> scales->rowShift) + 1, ambiDivideUp(product->k, AMBI_SCALE_BLOCK)};
    const int64_t strides[] = {scales->rowStride, scales->kStride};
    const int along = scales->kStride && scales->kStride < scales->rowStride, across = !along;
    const ambiMatrix matrix = {(void *)scales->values, strides[across], scales->batchStride, false};
    addFootprint(list, product, ambiFootprintRead, matrix, strides[across] ? counts[across] : 1,
                 (counts[along] - 1) * strides[along] + 1, ambiF32);
}

static void addOperand(Footprints *list, const ambiProduct *product, ambiOperand operand) {
    const ambiMatrix matrix = {(void *)operand.values, operand.pitch, operand.batchStride, operand.indirect};
    const int64_t runs = operand.contiguousK ? operand.rows : product->k;
    const int64_t runLength = operand.contiguousK ? product->k : operand.rows;
    addFootprint(list, product, ambiFootprintRead, matrix, runs, runLength, product->input);
    addScales(list, product, operand);
}

static Footprints footprintsOf(const ambiProduct *product) {
    const ambiResult *result = &product->result;
    const int64_t rows = result->rows, columns = result->columns;
    const bool readsAux =
        result->activation == ambiActivationReluGradient || result->activation == ambiActivationGeluGradient;
    Footprints list = {0};
    addOperand(&list, product, product->a);
    addOperand(&list, product, product->b);
    if (result->beta != 0) addFootprint(&list, product, ambiFootprintRead, result->c, rows, columns, result->type);
    addFootprint(&list, product, ambiFootprintRead, result->bias, 1, columns, result->type);
    if (result->activation)
        addFootprint(&list, product, readsAux ? ambiFootprintRead : ambiFootprintWritten, result->aux, rows, columns,
                     result->type);
    /* The slices' results follow each other, as the rows of one taller matrix. */
    addFootprint(&list, product, ambiFootprintWritten, result->d, rows * product->schedule.tiling.slices, columns,
                 result->type);
    return list;
}

ambiError_t ambiLaunchCpuBlocks(const ambiVariant *variant, const ambiProduct *product, ambiStream_t stream) {
    const ambiCard *card = NULL;
    AMBI_TRY(ambiDescribeCard(&card));
    const Job job = {variant, product, product->schedule.tiling.slices, card->units};
    ambiCpuBlocks blocks = {.product = *product, .cut = chooseCut(&job)};
    const size_t scratchBytes = planDepthAndScratch(&blocks, &job);
    const Footprints footprints = footprintsOf(product);
    const ambiCoreWork work = {.name = "ambiGemm",
                               .run = kindOf(variant)->multiplyBlock,
                               .arguments = &blocks,
                               .argumentBytes = sizeof blocks,
                               .items = (size_t)countBlocks(&job, &blocks.cut),
                               .scratchBytes = scratchBytes,
                               .footprints = footprints.items,
                               .footprintCount = footprints.count};
    return ambiRunOnCores(&work, stream);
}
