/* Launches split FP64. The host enqueues the same kernels whatever the data, and those with nothing to do end at once.
 */
#include "host.h"

typedef struct {
    ambiProduct product;
    const ambiPlan *plan;
    const ambiCard *card;
    ambiResidueGuard guard;
    char *scratch;
    ambiStream_t stream;
} Run;

/* What the allowed error leaves for rounding the operands. Rebuilding a sum and applying alpha and beta take one unit,
 * and adding each chunk half of one. A chunk's rebuilding is also off by up to 2^-7 of the operands' loss. The margin
 * covers the products of two values' errors, and the guard's own rounding. */
static float allowanceFor(int64_t k, int64_t chunkK) {
    const double chunks = (double)ambiDivideUp(k, chunkK), margin = 0x1p-10;
    return (float)((ambiAllowedError(k) - 1 - chunks / 2) / (1 + chunks * 0x1p-7 + margin));
}

static ambiResidueGuard makeGuard(const ambiProduct *product, const ambiPlan *plan, const ambiResidueLayout *layout,
                                  char *workspace) {
    return (ambiResidueGuard){
        .state = (ambiResidueState *)workspace,
        .tileStates = (unsigned *)(workspace + layout->tileStates),
        .rows = {(ambiScaledRow *)(workspace + layout->rows[0]), (ambiScaledRow *)(workspace + layout->rows[1])},
        .m = product->a.rows,
        .n = product->b.rows,
        .k = product->k,
        .tilesM = (int)ambiDivideUp(product->a.rows, AMBI_FALLBACK_TILE),
        .tilesN = (int)ambiDivideUp(product->b.rows, AMBI_FALLBACK_TILE),
        .allowance = allowanceFor(product->k, plan->panels.k),
        .plainCost = plan->panels.plainCost,
        .fallbackTiles = product->guard.fallbackTiles,
    };
}

static int64_t least(int64_t a, int64_t b) { return a < b ? a : b; }

/* A block of the product: its operands' panels, and the INT8 product of their planes. */
typedef struct {
    ambiPanel panels[2];
    ambiProduct planes;
} Block;

static Block blockAt(const Run *run, ambiSizes corner, ambiSizes size, int planes, ambiDataType output) {
    const ambiOperand operands[] = {run->product.a, run->product.b};
    ambiSizes room = size, sizes = {.k = least(size.k, run->product.k - corner.k)};
    for (int i = 0; i < 2; i++) {
        room.rows[i] = least(size.rows[i], operands[i].rows);
        sizes.rows[i] = least(size.rows[i], operands[i].rows - corner.rows[i]);
    }
    Block block = {.planes = ambiProductOfPlanes(sizes, room, planes, output, run->scratch)};
    for (int i = 0; i < 2; i++)
        block.panels[i] = (ambiPanel){.from = operands[i],
                                      .to = i == 0 ? block.planes.a : block.planes.b,
                                      .rows = run->guard.rows[i],
                                      .firstRow = corner.rows[i],
                                      .firstK = corner.k,
                                      .endRow = corner.rows[i] + sizes.rows[i],
                                      .endK = corner.k + sizes.k};
    return block;
}

static ambiError_t multiplyPlanes(const Run *run, ambiProduct planes, const int *moduli) {
    ambiPlan plan;
    planes.result.moduli = moduli;
    AMBI_TRY(ambiPlanPlanes(&plan, &planes, run->card));
    return ambiRunPlan(&planes, &plan, run->card, NULL, run->stream);
}

static ambiError_t chooseModuli(const Run *run) {
    const ambiSizes whole = {{run->guard.m, run->guard.n}, run->guard.k};
    const Block block = blockAt(run, (ambiSizes){0}, whole, 1, ambiI32);
    AMBI_TRY(ambiScaleRows(&run->product, run->guard, run->scratch, run->stream));
    for (int i = 0; i < 2; i++) AMBI_TRY(ambiMakeMagnitudes(block.panels[i], run->guard, run->stream));
    AMBI_TRY(multiplyPlanes(run, block.planes, &run->guard.state->needsMagnitudes));
    return ambiChooseModuli(run->guard, block.planes.result.d, run->stream);
}

/* Each chunk past the first adds to what those before it have stored. */
static ambiError_t multiplyChunk(const Run *run, int64_t firstK) {
    const ambiPanels *panels = &run->plan->panels;
    const ambiSizes size = {{panels->rows[0], panels->rows[1]}, panels->k};
    const int64_t rows[] = {run->guard.m, run->guard.n};
    const int staying = panels->staying, passing = 1 - staying;
    ambiProduct product = run->product;
    if (firstK > 0) {
        product.result.c = product.result.d;
        product.result.beta = 1;
    }
    ambiSizes corner = {.k = firstK};
    int64_t made[] = {-1, -1}; /* the first row of each operand's panel in the scratch */
    for (corner.rows[staying] = 0; corner.rows[staying] < rows[staying]; corner.rows[staying] += size.rows[staying]) {
        for (corner.rows[passing] = 0; corner.rows[passing] < rows[passing];
             corner.rows[passing] += size.rows[passing]) {
            const Block block = blockAt(run, corner, size, AMBI_MOST_MODULI, ambiI8);
            for (int i = 0; i < 2; i++) {
                if (made[i] != corner.rows[i]) AMBI_TRY(ambiMakeResidues(block.panels[i], run->guard, run->stream));
                made[i] = corner.rows[i];
            }
            AMBI_TRY(multiplyPlanes(run, block.planes, run->guard.state->chosen.moduli));
            AMBI_TRY(ambiRebuild(&product, block.panels, block.planes.result.d, run->guard, run->stream));
        }
    }
    return ambiSuccess;
}

/* To the plain kernel, this is the last stage of a split product that has no list of doubts. */
static ambiError_t multiplyPlainTiles(const Run *run) {
    const ambiVariant *variant = run->plan->fmas;
    ambiProduct product = run->product;
    product.guard = (ambiGuard){.totals = &run->guard.state->totals,
                                .tileStates = run->guard.tileStates,
                                .tilesM = run->guard.tilesM,
                                .tilesN = run->guard.tilesN,
                                .stage = ambiByFmas};
    return ambiMultiply(&product, variant, ambiWholeTilesOf(variant), ambiDivideUp(product.k, variant->about.tileK),
                        run->card, NULL, run->stream);
}

ambiError_t ambiRunResidues(const ambiProduct *product, const ambiPlan *plan, const ambiCard *card, char *workspace,
                            ambiStream_t stream) {
    const ambiResidueLayout layout = ambiLayOutResidues(product);
    const Run run = {*product, plan, card, makeGuard(product, plan, &layout, workspace), workspace + layout.scratch,
                     stream};
    AMBI_TRY(ambiMemsetAsync(workspace, 0, layout.rows[0], stream));
    AMBI_TRY(chooseModuli(&run));
    for (int64_t firstK = 0; firstK < product->k; firstK += plan->panels.k) AMBI_TRY(multiplyChunk(&run, firstK));
    return multiplyPlainTiles(&run);
}
