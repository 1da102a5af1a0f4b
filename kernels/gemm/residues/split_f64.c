/* Plans split FP64. The residues of whole operands and of C would take twice the workspace that a call may have, so C
 * is cut into blocks, and a long k into chunks. One operand's panel stays while all the other's pass by it. Where it is
 * the whole operand, as for a cube, each value's residues are made once. */
#include <math.h>

#include "host.h"

enum {
    ALIGNMENT = 256,
    PANEL_MULTIPLE = 128,       /* of rows; also of the pitch of a product's result */
    LARGE_PANEL_MULTIPLE = 256, /* wastes no part of any INT8 variant's tiles */
    LEAST_LARGE_PANEL = 1024,
    MOST_CHUNK_K = 1 << 17, /* past it, a sum of residues could overflow 32 bits */
    MOST_K = 1 << 24,       /* the guard's margin covers the rounding of norms up to this length */
    GUARD_LAUNCHES = 12,
    BLOCK_LAUNCHES = 3,
};

/* The host cannot see the data, so it prices the middle of the range: the product of magnitudes, and one modulus more
 * than the fewest. Dense data of one scale needs neither. */
static const double usualProducts = AMBI_LEAST_MODULI + 2;

/* Thin blocks make the products read their operands often, though their sums hide all but this share of that. */
static const double exposedReading = 0.25;

/* A forced variant leaves a tile to the plain kernel only if it must. */
static const double forcedPlainCost = 1e12;

static size_t after(size_t start, double bytes) { return start + (size_t)ambiRoundUp((int64_t)bytes, ALIGNMENT); }

ambiResidueLayout ambiLayOutResidues(const ambiProduct *product) {
    const int64_t m = product->a.rows, n = product->b.rows;
    const int64_t tiles = ambiDivideUp(m, AMBI_FALLBACK_TILE) * ambiDivideUp(n, AMBI_FALLBACK_TILE);
    ambiResidueLayout layout = {.tileStates = after(0, sizeof(ambiResidueState))};
    layout.rows[0] = after(layout.tileStates, (double)tiles * sizeof(unsigned));
    layout.rows[1] = after(layout.rows[0], (double)m * sizeof(ambiScaledRow));
    layout.scratch = after(layout.rows[1], (double)n * sizeof(ambiScaledRow));
    return layout;
}

static ambiSizes padded(ambiSizes sizes) {
    return (ambiSizes){{ambiRoundUp(sizes.rows[0], AMBI_PATCH_ROWS), ambiRoundUp(sizes.rows[1], AMBI_PATCH_ROWS)},
                       ambiRoundUp(sizes.k, AMBI_PATCH_K)};
}

static double bytesOfPlane(ambiSizes sizes, ambiDataType output) {
    sizes = padded(sizes);
    const double sums = (double)sizes.rows[0] * (double)ambiRoundUp(sizes.rows[1], PANEL_MULTIPLE);
    return (double)(sizes.rows[0] + sizes.rows[1]) * (double)sizes.k + sums * ambiBytesOf(output);
}

ambiProduct ambiProductOfPlanes(ambiSizes sizes, ambiSizes room, int planes, ambiDataType output, char *memory) {
    sizes = padded(sizes);
    room = padded(room);
    ambiProduct product = {.input = ambiI8, .batches = planes, .k = sizes.k};
    for (int i = 0; i < 2; i++) {
        *(i == 0 ? &product.a : &product.b) = (ambiOperand){.values = memory,
                                                            .rows = sizes.rows[i],
                                                            .pitch = sizes.k,
                                                            .batchStride = planes > 1 ? sizes.rows[i] * sizes.k : 0,
                                                            .contiguousK = true};
        if (memory) memory += planes * room.rows[i] * room.k;
    }
    const int64_t pitch = ambiRoundUp(sizes.rows[1], PANEL_MULTIPLE);
    product.result = (ambiResult){.d = {memory, pitch, planes > 1 ? sizes.rows[0] * pitch : 0, false},
                                  .type = output,
                                  .alpha = 1,
                                  .rows = sizes.rows[0],
                                  .columns = sizes.rows[1],
                                  .packWidth = 4};
    return product;
}

ambiError_t ambiPlanPlanes(ambiPlan *plan, const ambiProduct *planes, const ambiCard *card) {
    const ambiConstraints constraints = {.precision = ambiPrecisionDefault, .splitK = 1};
    return ambiChoosePlan(plan, planes, &constraints, card);
}

double ambiAllowedError(int64_t k) { return fmax(16, sqrt((double)k)); }

static double countOf(int64_t length, int64_t part) { return (double)ambiDivideUp(length, part); }

static double blocksOf(ambiSizes whole, const ambiPanels *panels) {
    return countOf(whole.rows[0], panels->rows[0]) * countOf(whole.rows[1], panels->rows[1]) *
           countOf(whole.k, panels->k);
}

static double cyclesToMove(double bytes, const ambiCard *card) {
    return bytes / card->model->memoryBytesPerCycle / card->units;
}

/* Making the residues, and rebuilding C. Each chunk past the first reads C again. */
static double conversionCycles(ambiSizes whole, const ambiPanels *panels, const ambiCard *card) {
    const int staying = panels->staying, passing = 1 - staying;
    const bool passesOnce = panels->rows[passing] >= whole.rows[passing];
    const double passes = passesOnce ? 1 : countOf(whole.rows[staying], panels->rows[staying]);
    const double values = ((double)whole.rows[staying] + passes * (double)whole.rows[passing]) * (double)whole.k;
    const double elements = (double)whole.rows[0] * (double)whole.rows[1], chunks = countOf(whole.k, panels->k);
    const double bytes =
        (values + chunks * elements) * (AMBI_LEAST_MODULI + sizeof(double)) + (chunks - 1) * elements * sizeof(double);
    return cyclesToMove(bytes, card) + blocksOf(whole, panels) * BLOCK_LAUNCHES * card->model->kernelCycles;
}

static int64_t multipleFor(double rows) { return rows >= LEAST_LARGE_PANEL ? LARGE_PANEL_MULTIPLE : PANEL_MULTIPLE; }

/* Gives the passing operand as few panels as fit beside the other's, all of about one size. False if none fits. */
static bool fitPassingPanel(ambiPanels *panels, ambiSizes whole, double scratchBytes) {
    const int passing = 1 - panels->staying;
    const double stayingRows = (double)panels->rows[panels->staying], k = (double)panels->k;
    const double fitting = (scratchBytes / AMBI_MOST_MODULI - stayingRows * k) / (stayingRows + k);
    const int64_t multiple = multipleFor(fitting), most = (int64_t)fitting / multiple * multiple;
    if (most <= 0) return false;
    panels->rows[passing] =
        ambiRoundUp(ambiDivideUp(whole.rows[passing], ambiDivideUp(whole.rows[passing], most)), multiple);
    return true;
}

static ambiSizes firstBlockOf(ambiSizes whole, const ambiPanels *panels) {
    for (int i = 0; i < 2; i++)
        if (panels->rows[i] < whole.rows[i]) whole.rows[i] = panels->rows[i];
    whole.k = panels->k;
    return whole;
}

/* Their k is 0 if none fit. Each chunk adds a rounding, and together they may take a quarter of the allowed error. */
static ambiPanels choosePanels(ambiSizes whole, double scratchBytes, const ambiCard *card) {
    const int64_t mostChunks = (int64_t)(ambiAllowedError(whole.k) / 2);
    ambiPanels best = {0};
    double leastCycles = INFINITY;
    for (int64_t chunks = ambiDivideUp(whole.k, MOST_CHUNK_K); chunks <= mostChunks; chunks += 1 + chunks / 2) {
        for (int staying = 1; staying >= 0; staying--) {
            ambiPanels panels = {.k = ambiRoundUp(ambiDivideUp(whole.k, chunks), AMBI_PATCH_K), .staying = staying};
            const int64_t mostParts = ambiDivideUp(whole.rows[staying], PANEL_MULTIPLE);
            for (int64_t parts = 1; parts < 2 * mostParts; parts += 1 + parts / 4) {
                const int64_t rows = ambiDivideUp(whole.rows[staying], parts);
                panels.rows[staying] = ambiRoundUp(rows, multipleFor((double)rows));
                if (!fitPassingPanel(&panels, whole, scratchBytes)) continue;
                const double productBytes = AMBI_LEAST_MODULI * bytesOfPlane(firstBlockOf(whole, &panels), ambiI8);
                const double cycles = conversionCycles(whole, &panels, card) +
                                      exposedReading * blocksOf(whole, &panels) * cyclesToMove(productBytes, card);
                if (cycles < leastCycles) best = panels;
                leastCycles = fmin(leastCycles, cycles);
            }
        }
    }
    return best;
}

static double volumeOf(ambiSizes sizes) {
    sizes = padded(sizes);
    return (double)sizes.rows[0] * (double)sizes.rows[1] * (double)sizes.k;
}

bool ambiPlanResidues(ambiPlan *plan, const ambiProduct *product, const ambiConstraints *constraints,
                      const ambiCard *card) {
    const ambiSizes whole = {{product->a.rows, product->b.rows}, product->k};
    const double beforeScratch = (double)ambiLayOutResidues(product).scratch;
    const double scratchBytes = (double)constraints->workspaceLimit - beforeScratch;
    const double magnitudeBytes = bytesOfPlane(whole, ambiI32);
    if (magnitudeBytes > scratchBytes) return false;
    plan->panels = choosePanels(whole, scratchBytes, card);
    if (plan->panels.k == 0) return false;

    /* Every family has a variant of each type that takes these products. */
    static const int anyModuli[AMBI_MOST_MODULI];
    const ambiSizes block = firstBlockOf(whole, &plan->panels);
    const ambiConstraints heedsGuard = {.precision = ambiPrecisionDefault, .splitK = 1, .can = ambiCanRedoTiles};
    ambiProduct planes = ambiProductOfPlanes(block, block, AMBI_LEAST_MODULI, ambiI8, NULL);
    planes.result.moduli = anyModuli;
    ambiPlan onBytes = {0}, plain = {0};
    (void)ambiPlanPlanes(&onBytes, &planes, card);
    (void)ambiChoosePlan(&plain, product, &heedsGuard, card);
    const bool hasMatrixUnit = onBytes.variant->archs && !card->emulates;
    if (!hasMatrixUnit && !constraints->variant) return false;

    const double modulusCycles =
        (onBytes.cycles * volumeOf(whole) / volumeOf(block) + conversionCycles(whole, &plan->panels, card)) /
        AMBI_LEAST_MODULI;
    const double operandBytes = (double)(whole.rows[0] + whole.rows[1]) * (double)whole.k * sizeof(double);
    const double guardBytes = 2 * operandBytes + 2 * magnitudeBytes; /* read twice; written and read */
    const double guardCycles = cyclesToMove(guardBytes, card) + GUARD_LAUNCHES * card->model->kernelCycles;
    plan->cycles = product->batches * (usualProducts * modulusCycles + guardCycles) + card->model->workspaceCycles;
    plan->panels.plainCost = constraints->variant ? forcedPlainCost : plain.cycles / product->batches / modulusCycles;
    plan->fmas = plain.variant;
    plan->tiling = ambiWholeTilesOf(plan->variant);
    plan->workspaceBytes =
        (size_t)(beforeScratch + fmax(magnitudeBytes, AMBI_MOST_MODULI * bytesOfPlane(block, ambiI8)));
    return true;
}

/* The kernels' grids have one dimension, and HIP counts its threads in 32 bits. A long batch of small products would
 * be nothing but launches, even to time it. */
static bool accepts(const ambiVariant *variant, const ambiProduct *product) {
    (void)variant;
    const double mostValues = 0x1p35, padding = LARGE_PANEL_MULTIPLE, longBatch = 64, smallVolume = 0x1p24;
    const double volume = (double)product->a.rows * (double)product->b.rows * (double)product->k;
    if (product->batches > longBatch && volume < smallVolume) return false;
    const double m = (double)product->a.rows + padding, n = (double)product->b.rows + padding;
    return product->k <= MOST_K && fmax(m * n, fmax(m, n) * ((double)product->k + padding)) <= mostValues;
}

static const ambiVariantKind kind = {.accepts = accepts};

static ambiVariant variants[] = {
    {.about = {"split_f64", "generic", "FP64 from INT8 products of residues, on the card's fastest INT8 variant",
               .tileM = AMBI_PATCH_ROWS, .tileN = AMBI_PATCH_ROWS, .tileK = AMBI_PATCH_K, .threads = 256,
               .input = ambiF64, .precision = ambiPrecisionSplit},
     .needs = ambiNeedsResidues,
     .kind = &kind},
};
AMBI_VARIANT_TABLE(split_f64, variants);
