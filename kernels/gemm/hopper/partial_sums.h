/* How a warp's sums over part of k reach the warp that finishes the same 16 rows. They travel as they lie in
 * registers, four at a time with the lanes side by side, and are added in a fixed order. INT32 sums travel as floats'
 * bits. */
#pragma once

#include "pipeline.h"

namespace ambi::hopper {

constexpr int quadColumns = 8; /* a lane has four sums for each 8 columns */

/* A kernel with one set of sums has the registers for more. */
template <int count> constexpr int quadsInFlight = count == 128 ? 16 : 8;

/* Calls move(first quad) for each few quads of a tile of `columns`. */
template <int count, class F> AMBI_DEVICE void forEachFewQuads(int columns, F move) {
    AMBI_UNROLL
    for (int first = 0; first < count / 4; first += quadsInFlight<count>)
        if (first * quadColumns < columns) move(first);
}

template <class Sum, int count> AMBI_DEVICE void putSums(float4 *to, const Sum (&sums)[count], int columns) {
    forEachFewQuads<count>(columns, [&](int first) {
        AMBI_UNROLL
        for (int i = first; i < first + quadsInFlight<count>; i++)
            if (i * quadColumns < columns)
                to[i * warpThreads] = make_float4(bitCast<float>(sums[4 * i]), bitCast<float>(sums[4 * i + 1]),
                                                  bitCast<float>(sums[4 * i + 2]), bitCast<float>(sums[4 * i + 3]));
    });
}

template <class Sum, int count, class Load>
AMBI_DEVICE void addSums(Sum (&sums)[count], const float4 *from, int columns, Load load) {
    forEachFewQuads<count>(columns, [&](int first) {
        float4 quads[quadsInFlight<count>] = {};
        AMBI_UNROLL
        for (int i = 0; i < quadsInFlight<count>; i++)
            if ((first + i) * quadColumns < columns) quads[i] = load(from + (first + i) * warpThreads);
        AMBI_UNROLL
        for (int i = 0; i < quadsInFlight<count>; i++) {
            Sum *quad = &sums[4 * (first + i)];
            gemm::addTo(quad[0], bitCast<Sum>(quads[i].x));
            gemm::addTo(quad[1], bitCast<Sum>(quads[i].y));
            gemm::addTo(quad[2], bitCast<Sum>(quads[i].z));
            gemm::addTo(quad[3], bitCast<Sum>(quads[i].w));
        }
    });
}

AMBI_DEVICE int quadsOfWarp(const ambiHopperArguments &args) {
    return tilingOf(args).tileN / quadColumns * warpThreads;
}

/* Stream-K's sums go through the workspace, which has room for each block's one contribution. */
class Contribution {
    uint64_t *flag;
    float4 *quads;
    uint64_t ready;

  public:
    AMBI_DEVICE Contribution(const ambiHopperArguments &args, unsigned worker, int warp) : ready(args.readyFlag) {
        const unsigned block = worker * blocksOfWorker(args) + (blockIdx.x & (blocksOfWorker(args) - 1));
        const int blockBytes =
            AMBI_STREAM_FLAG_BYTES + (int)sizeof(float) * tilingOf(args).tileM * tilingOf(args).tileN;
        char *start = static_cast<char *>(args.product.partialSums) + block * blockBytes;
        flag = reinterpret_cast<uint64_t *>(start) + warp;
        quads = reinterpret_cast<float4 *>(start + AMBI_STREAM_FLAG_BYTES) + warp * quadsOfWarp(args) + laneFromHere();
    }

    template <class Sum, int count> AMBI_DEVICE void make(const Sum (&sums)[count], int columns) const {
        putSums(quads, sums, columns);
        ambiSyncWave();
        raiseFlag(flag, ready);
    }

    /* It lowers the flag again, since a replay of a graph has the same value for it. */
    template <class Sum, int count> AMBI_DEVICE void addTo(Sum (&sums)[count], int columns) const {
        while (!ambiAllSync(AMBI_ALL_LANES, readFlag(flag) == ready)) {}
        if (threadIdx.x % warpThreads == 0) *flag = 0;
        addSums(sums, quads, columns, [](const float4 *quad) { return __ldcg(quad); });
    }
};

/* Every thread of a cluster that splits k comes to the two barriers below, the producers' group by this call. */
AMBI_DEVICE void passClusterBarriers() {
    meetCluster();
    syncCluster();
}

/* The cluster's blocks take the warps' rows in turn. Once all are done with their stages, each warp puts its sums into
 * those of the block that finishes its rows. Returns whether this is that block. */
template <class Sum, int count>
AMBI_DEVICE bool addAcrossCluster(Sum (&sums)[count], Shared &shared, const ambiHopperArguments &args, int warp,
                                  int slice, int columns) {
    const int slices = tilingOf(args).slices, finisher = warp % slices;
    float4 *inbox =
        reinterpret_cast<float4 *>(shared.stages()) + warp / slices * (slices - 1) * quadsOfWarp(args) + laneFromHere();
    meetCluster();
    if (slice != finisher)
        putSums(inBlock(inbox, finisher) + (slice - (slice > finisher)) * quadsOfWarp(args), sums, columns);
    syncCluster();
    if (slice != finisher) return false;
    AMBI_NO_UNROLL
    for (int other = 0; other < slices - 1; other++)
        addSums(sums, inbox + other * quadsOfWarp(args), columns, [](const float4 *quad) { return *quad; });
    return true;
}

} // namespace ambi::hopper
