/* The prefix scan, in one pass over memory. Each block scans a tile in registers, publishes the tile's total, and
 * looks back at what earlier tiles have published to learn the sum before its own. */
#include <ambi/ambi.h>

#include "arrays.h"

constexpr int threads = 512, loads = 8; /* of four floats, for each thread */
constexpr int64_t tileFloats = threads * loads * 4;

/* A tile's news is one 64-bit word, so that its two halves arrive together and need no fence. */
using Word = unsigned long long;
struct News {
    enum { None, OwnTotal, RunningTotal } kind;
    float total;
};

/* The sum of all the tiles before this one. A whole wave calls it, and each lane reads one tile. */
static AMBI_DEVICE float lookBack(volatile Word *news, int tile, float total) {
    const int lane = ambiLaneId();
    if (lane == 0) news[tile] = ambi::bitCast<Word>(News{News::OwnTotal, total});
    float before = 0;
    ambiLaneMask running = 0;
    for (int other = tile - 1 - lane; !running; other -= ambiWaveSize()) {
        News seen = {News::RunningTotal, 0};
        do {
            if (other >= 0) seen = ambi::bitCast<News>((Word)news[other]);
        } while (ambiAnySync(AMBI_ALL_LANES, seen.kind == News::None));
        running = ambiBallotSync(AMBI_ALL_LANES, seen.kind == News::RunningTotal);
        if (!(running & ambiLaneMaskLt())) before += seen.total; /* a running total covers the tiles before it */
    }
    before = ambiWaveReduce(before);
    if (lane == 0) news[tile] = ambi::bitCast<Word>(News{News::RunningTotal, before + total});
    return before;
}

/* `left` floats lie at and after the address, and there may be none. */
template <bool whole> static AMBI_DEVICE float4 loadFour(const float *from, int left) {
    if (whole) return __ldcs((const float4 *)from);
    return make_float4(left > 0 ? from[0] : 0, left > 1 ? from[1] : 0, left > 2 ? from[2] : 0, left > 3 ? from[3] : 0);
}

template <bool whole> static AMBI_DEVICE void storeFour(float *to, int left, float4 v) {
    if (whole) __stcs((float4 *)to, v);
    if (!whole && left > 0) to[0] = v.x;
    if (!whole && left > 1) to[1] = v.y;
    if (!whole && left > 2) to[2] = v.z;
    if (!whole && left > 3) to[3] = v.w;
}

/* Each wave takes one run of the tile, so that its lanes' accesses lie side by side. */
template <bool inclusive, bool whole>
static AMBI_DEVICE void scanTile(const float *values, int64_t count, float *sums, Word *news, int tile) {
    constexpr int lanes = ambiWaveSize(), waves = threads / lanes, step = lanes * 4;
    const int lane = ambiLaneId(), wave = ambiWaveId();
    const int64_t first = tile * tileFloats + (wave * loads * step + lane * 4);
    const int left = (int)min(count - first, tileFloats);
    float4 v[loads];
    AMBI_UNROLL
    for (int i = 0, at = 0; i < loads; i++, at += step) v[i] = loadFour<whole>(values + first + at, left - at);

    float total = 0;
    AMBI_UNROLL
    for (int i = 0; i < loads; i++) {
        const float x = v[i].x, y = x + v[i].y, z = y + v[i].z, w = z + v[i].w;
        const float start = ambiWaveExclusiveScan(w, total);
        v[i] = inclusive ? make_float4(start + x, start + y, start + z, start + w)
                         : make_float4(start, start + x, start + y, start + z);
        total = ambiShflSync(AMBI_ALL_LANES, start + w, lanes - 1);
    }

    __shared__ float waveSums[waves]; /* each wave's total, and then the sum of all before it */
    if (lane == 0) waveSums[wave] = total;
    __syncthreads();
    if (wave == 0) {
        const float own = lane < waves ? waveSums[lane] : 0, start = ambiWaveExclusiveScan(own, 0.0f);
        const float before = lookBack(news, tile, ambiShflSync(AMBI_ALL_LANES, start + own, lanes - 1));
        if (lane < waves) waveSums[lane] = before + start;
    }
    __syncthreads();
    const float base = waveSums[wave];
    AMBI_UNROLL
    for (int i = 0, at = 0; i < loads; i++, at += step)
        storeFour<whole>(sums + first + at, left - at,
                         make_float4(base + v[i].x, base + v[i].y, base + v[i].z, base + v[i].w));
}

/* Blocks may start in any order. Each takes the next tile from a counter, so it waits only for blocks that run. */
template <bool inclusive>
static __global__ void AMBI_LAUNCH_BOUNDS(threads, 2)
    scanTiles(const float *values, int64_t count, float *sums, Word *news) {
    __shared__ int tile;
    if (threadIdx.x == 0) tile = (int)atomicAdd(news + gridDim.x, 1ULL);
    __syncthreads();
    const bool aligned = ((uintptr_t)values | (uintptr_t)sums) % sizeof(float4) == 0;
    if (aligned && tile < count / tileFloats) scanTile<inclusive, true>(values, count, sums, news, tile);
    else scanTile<inclusive, false>(values, count, sums, news, tile);
}

template <bool inclusive>
static ambiError_t scan(const char *call, const float *values, int64_t count, float *sums, ambiStream_t stream) {
    const ambiArray input = {"values", values, 1, count, count}, output = {"sums", sums, 1, count, count};
    AMBI_TRY(values == sums ? ambiValidateArray(call, input) : ambiValidateApart(call, input, output));
    if (count == 0) return ambiSuccess;

    const auto tiles = (unsigned)((count + tileFloats - 1) / tileFloats);
    void *news = nullptr;
    AMBI_TRY(ambiMallocWorkspace(&news, (tiles + 1) * sizeof(Word), stream));
    ambiError_t status = ambiMemsetAsync(news, 0, (tiles + 1) * sizeof(Word), stream);
    if (status == ambiSuccess)
        status = ambiLaunch<scanTiles<inclusive>>(tiles, threads, 0, stream, values, count, sums, (Word *)news);
    const ambiError_t released = ambiFreeAsync(news, stream);
    return status == ambiSuccess ? released : status;
}

ambiError_t ambiInclusiveScanF32(const float *values, int64_t count, float *sums, ambiStream_t stream) {
    return scan<true>(__func__, values, count, sums, stream);
}

ambiError_t ambiExclusiveScanF32(const float *values, int64_t count, float *sums, ambiStream_t stream) {
    return scan<false>(__func__, values, count, sums, stream);
}
