/* The time of Hopper's kernel for any tiling. */
#include "plan/cost.h"

#include <math.h>

#include "arguments.h"

double ambiEstimateHopper(const ambiProduct *product, const ambiPlan *plan, const ambiCard *card) {
    const ambiTiling *t = &plan->tiling;
    const ambiVariant *v = plan->variant;
    const int pair = t->clusterM * t->clusterN, workers = card->units / pair;
    const double tiles = ambiCountTiles(product, t), kTiles = ceil((double)product->k / v->about.tileK);
    const double pieces = v->needs & ambiNeedsPieces ? 2 : 1;
    double rounds = ceil(tiles * t->slices / workers), steps = rounds * ceil(kTiles / t->slices), extra = 0;
    if (t->policy == ambiStreamK) {
        steps = (rounds - 1) * kTiles + ceil(fmod(tiles, workers) * kTiles / t->streamWorkers);
        extra = 2500 + t->tileM * t->tileN * 0.1 * ceil(t->streamWorkers / fmod(tiles, workers));
    }
    if (t->policy == ambiClusterSplitK) extra = 1200 + t->tileM * t->tileN * 0.08;
    const double ra = ambiHopperRowsFetched(v, plan->packs[0] || product->a.contiguousK,
                                            fmin(t->tileM, product->a.rows), t->clusterN);
    const double rb = ambiHopperRowsFetched(v, plan->packs[1] || product->b.contiguousK,
                                            fmin(t->tileN, product->b.rows), t->clusterM);
    const double math = t->tileM * fmax(t->tileN, 48) * v->about.tileK / v->speed.fmasPerCycle;
    const double busy = fmin(1, tiles * t->slices / workers);
    const double fetch = pieces * 128 * fmax((ra / t->clusterN + rb / t->clusterM) * busy / 45, (ra + rb) / 70);
    const double step = pow(pow(math, 3) + pow(fetch, 3) + 3e6, 1 / 3.0);
    const double store =
        t->tileM * t->tileN * (t->policy == ambiSplitK || ambiHopperStoresByTma(v, product) ? 0.07 : 0.15);
    const double memory = ambiInputBytes(product) * product->batches / card->model->memoryBytesPerCycle / card->units;
    const double total = steps * step + rounds * (store + 400) + extra;
    return memory > 2e4 ? pow(pow(total, 4) + pow(memory, 4), 0.25) : total;
}
