/* Goes through the variants, the operands' orders and their packings, and chooses the plan that the cost model finds
 * fastest. tilings.c goes through the tilings of each. */
#include <math.h>

#include "cost.h"
#include "residues/host.h"
#include "split.h"
#include "tuning.h"

typedef struct {
    const ambiProduct *given;
    const ambiConstraints *constraints;
    const ambiCard *card;
    ambiPlanVisitor *visit;
    void *context;
    ambiProduct product; /* with its operands in the order that is being tried */
    double correction;   /* of the estimates for the variant that is being tried */
} Search;

static bool servesPrecision(const ambiVariant *variant, const ambiProduct *product,
                            const ambiConstraints *constraints) {
    const ambiPrecision offered = variant->about.precision, wanted = constraints->precision;
    if (offered == ambiPrecisionSplit && product->k < AMBI_LEAST_SPLIT_K && !constraints->variant) return false;
    return offered == wanted || offered == ambiPrecisionReproducible ||
           (offered == ambiPrecisionDefault && wanted != ambiPrecisionReproducible);
}

static bool mustPack(const ambiProduct *product, unsigned needs, int which) {
    const ambiOperand operand = which == 0 ? product->a : product->b;
    const unsigned needsContiguousK = which == 0 ? ambiNeedsContiguousKInA : ambiNeedsContiguousKInB;
    if (needs & ambiNeedsPieces) return true;
    if (needs & needsContiguousK && !operand.contiguousK) return true;
    if (needs & ambiNeedsAlignedEnds) return !ambiIsAligned(product, operand);
    return needs & ambiNeedsAlignedStarts && !ambiStartsAligned(product, operand);
}

static void priceAndVisit(void *context, const ambiPlan *tiled) {
    const Search *search = context;
    const ambiProduct *product = &search->product;
    ambiPlan plan = *tiled;
    ambiPlanWorkspace(&plan, product, search->card);
    if (plan.workspaceBytes > search->constraints->workspaceLimit && plan.widePieces) {
        plan.widePieces = NULL;
        ambiPlanWorkspace(&plan, product, search->card);
    }
    if (plan.workspaceBytes > search->constraints->workspaceLimit) return;
    plan.cycles = search->correction * ambiEstimateCycles(product, &plan, search->card);
    search->visit(search->context, &plan);
}

/* Besides an operand that must be packed, one may be that the variant can read, but slowly. */
static void tryPackings(Search *search, ambiPlan plan) {
    const ambiProduct *product = &search->product;
    const unsigned needs = plan.variant->needs;
    bool mustA = mustPack(product, needs, 0), mustB = mustPack(product, needs, 1);
    /* Only when both are packed does k grow to their padded length. */
    const bool kEndsAligned = product->k * ambiBytesOf(product->input) % AMBI_WIDE_ACCESS == 0;
    if (needs & ambiNeedsAlignedEnds && (mustA || mustB) && !kEndsAligned) mustA = mustB = true;

    const bool hasChoice = needs & ambiNeedsAlignedStarts;
    const bool mayA = mustA || (hasChoice && ambiSplitsSectors(product, product->a));
    const bool mayB = mustB || (hasChoice && ambiSplitsSectors(product, product->b));
    for (int packsA = mustA; packsA <= mayA; packsA++) {
        for (int packsB = mustB; packsB <= mayB; packsB++) {
            plan.packs[0] = packsA;
            plan.packs[1] = packsB;
            ambiForEachTiling(plan, product, search->constraints, search->card, priceAndVisit, search);
        }
    }
}

static void tryResidues(Search *search, ambiPlan plan) {
    if (!ambiPlanResidues(&plan, &search->product, search->constraints, search->card)) return;
    plan.cycles *= search->correction;
    search->visit(search->context, &plan);
}

static const char *tryVariant(Search *search, const ambiVariant *variant) {
    const bool scalesBlocks = search->given->a.scales.kStride || search->given->b.scales.kStride;
    const unsigned wanted = search->constraints->can | (scalesBlocks ? ambiCanScaleBlocks : 0);
    if (variant->about.input != search->given->input) return "takes another input type";
    if (!servesPrecision(variant, search->given, search->constraints)) return "has another precision";
    if (!ambiRunsOn(variant, search->card)) return "is for another architecture";

    const char *objection = "cannot take this shape, alignment or epilogue";
    if ((variant->can & wanted) != wanted) return objection;
    if (variant->needs & ambiNeedsPieces && !ambiCanBeSplit(search->given)) return objection;
    search->correction = ambiCorrectionOf(search->card->corrections, variant, search->given);
    for (int swaps = 0; swaps <= (variant->can & ambiCanSwapOperands ? 1 : 0); swaps++) {
        search->product = ambiOrient(search->given, swaps);
        if (variant->kind->accepts && !variant->kind->accepts(variant, &search->product)) continue;
        objection = NULL;
        ambiPlan plan = {.variant = variant, .swapsOperands = swaps};
        if (variant->needs & ambiNeedsPieces) ambiPlanFallbacks(&plan, search->given, search->card);
        if (variant->needs & ambiNeedsResidues) tryResidues(search, plan);
        else tryPackings(search, plan);
    }
    return objection;
}

const char *ambiForEachPlan(const ambiProduct *product, const ambiConstraints *constraints, const ambiCard *card,
                            ambiPlanVisitor *visit, void *context) {
    Search search = {.given = product, .constraints = constraints, .card = card, .visit = visit, .context = context};
    if (constraints->variant) return tryVariant(&search, constraints->variant);
    const ambiVariant *variant = NULL;
    for (int i = 0; (variant = ambiVariantAt(i)); i++) tryVariant(&search, variant);
    return NULL;
}

typedef struct {
    ambiPlan best;
    bool wantsSlices; /* a forced split of k yields only to a lack of memory */
} Choice;

static void keepIfBetter(void *context, const ambiPlan *plan) {
    Choice *choice = context;
    const bool obeys = choice->wantsSlices && plan->tiling.slices > 1;
    const bool bestObeys = choice->wantsSlices && choice->best.tiling.slices > 1;
    if (obeys != bestObeys ? obeys : plan->cycles < choice->best.cycles) choice->best = *plan;
}

/* Every family has a variant for each type that reads anything, so only a forced variant can leave no plan. */
ambiError_t ambiChoosePlan(ambiPlan *plan, const ambiProduct *product, const ambiConstraints *constraints,
                           const ambiCard *card) {
    Choice choice = {.best.cycles = INFINITY, .wantsSlices = constraints->splitK > 1};
    const char *objection = ambiForEachPlan(product, constraints, card, keepIfBetter, &choice);
    if (!choice.best.variant)
        return ambiFail(ambiErrorNotSupported, "ambiGemm: variant %s %s", constraints->variant->about.name,
                        objection ? objection : "needs more workspace than there is");
    *plan = choice.best;
    return ambiSuccess;
}
