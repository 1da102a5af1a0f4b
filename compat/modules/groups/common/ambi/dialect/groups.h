/* Cooperative groups over ambi's wave: blocks, grids, tiles and coalesced groups. */
#pragma once

#include <ambi/dialect/device.h>

namespace cooperative_groups {
AMBI_BEGIN_WARP_SIZED

/* Any group but a tile of several warps. */
class thread_group {
  public:
    enum class Reach { Lanes, Block, Grid };

    AMBI_DEVICE thread_group(Reach extent, ambiLaneMask lanes) : reach(extent), members(lanes) {}
    AMBI_DEVICE unsigned long long size() const {
        if (reach == Reach::Lanes) return (unsigned)__popcll(members);
        return (reach == Reach::Grid ? 1ULL * gridDim.x * gridDim.y * gridDim.z : 1) * (unsigned)ambiBlockThreads();
    }
    AMBI_DEVICE unsigned long long num_threads() const { return size(); }
    AMBI_DEVICE unsigned long long thread_rank() const {
        if (reach == Reach::Lanes) return (unsigned)__popcll(members & ambiLaneMaskLt());
        return (reach == Reach::Grid ? blockRank() * (unsigned)ambiBlockThreads() : 0) + (unsigned)ambiThreadRank();
    }
    AMBI_DEVICE void sync() const {
        if (reach == Reach::Lanes) ambiSyncWave(members);
        else if (reach == Reach::Block) __syncthreads();
        else ambi::syncGrid();
    }

    static AMBI_DEVICE unsigned long long blockRank() {
        return blockIdx.x + gridDim.x * (blockIdx.y + 1ULL * gridDim.y * blockIdx.z);
    }

    Reach reach;
    ambiLaneMask members; /* of the wave */
};

struct grid_group : thread_group {
    AMBI_DEVICE grid_group() : thread_group(Reach::Grid, 0) {}
    static AMBI_DEVICE bool is_valid() { return ambi::isCooperative(); }
    static AMBI_DEVICE unsigned long long block_rank() { return blockRank(); }
    static AMBI_DEVICE unsigned long long num_blocks() { return 1ULL * gridDim.x * gridDim.y * gridDim.z; }
    static AMBI_DEVICE dim3 block_index() { return blockIdx; }
    static AMBI_DEVICE dim3 dim_blocks() { return gridDim; }
    static AMBI_DEVICE dim3 group_dim() { return gridDim; }
};

struct thread_block : thread_group {
    AMBI_DEVICE thread_block() : thread_group(Reach::Block, 0) {}
    static AMBI_DEVICE void sync() { __syncthreads(); }
    static AMBI_DEVICE unsigned size() { return (unsigned)ambiBlockThreads(); }
    static AMBI_DEVICE unsigned num_threads() { return size(); }
    static AMBI_DEVICE unsigned thread_rank() { return (unsigned)ambiThreadRank(); }
    static AMBI_DEVICE dim3 group_index() { return blockIdx; }
    static AMBI_DEVICE dim3 thread_index() { return threadIdx; }
    static AMBI_DEVICE dim3 dim_threads() { return blockDim; }
    static AMBI_DEVICE dim3 group_dim() { return blockDim; }
};

/* Some lanes of one warp, numbered from 0 in their order. */
struct coalesced_group : thread_group {
    unsigned metaRank, metaSize;

    AMBI_DEVICE coalesced_group(ambiLaneMask lanes, unsigned rank = 0, unsigned count = 1)
        : thread_group(Reach::Lanes, lanes), metaRank(rank), metaSize(count) {}
    AMBI_DEVICE unsigned size() const { return (unsigned)__popcll(members); }
    AMBI_DEVICE unsigned num_threads() const { return size(); }
    AMBI_DEVICE unsigned thread_rank() const { return (unsigned)__popcll(members & ambiLaneMaskLt()); }
    AMBI_DEVICE unsigned meta_group_rank() const { return metaRank; }
    AMBI_DEVICE unsigned meta_group_size() const { return metaSize; }

    /* The members from that rank on. */
    AMBI_DEVICE ambiLaneMask from(unsigned rank) const {
        ambiLaneMask rest = members;
        for (; rank > 0 && rest; rank--) rest &= rest - 1;
        return rest;
    }
    AMBI_DEVICE ambi::WarpMask byRank(ambiLaneMask lanes) const {
        ambi::WarpMask ranks = 0, bit = 1;
        for (ambiLaneMask rest = members; rest; rest &= rest - 1, bit <<= 1)
            if (lanes & rest & ~(rest - 1)) ranks |= bit;
        return ranks;
    }

    template <class T> AMBI_DEVICE T shfl(T value, unsigned rank) const {
        return ambiShflSync(members, value, __ffsll((long long)from(rank % size())) - 1);
    }
    template <class T> AMBI_DEVICE T shfl_up(T value, unsigned delta) const {
        return shfl(value, thread_rank() - (delta <= thread_rank() ? delta : 0));
    }
    template <class T> AMBI_DEVICE T shfl_down(T value, unsigned delta) const {
        return shfl(value, thread_rank() + (delta < size() - thread_rank() ? delta : 0));
    }
    AMBI_DEVICE int any(int vote) const { return ambiAnySync(members, vote); }
    AMBI_DEVICE int all(int vote) const { return ambiAllSync(members, vote); }
    AMBI_DEVICE ambi::WarpMask ballot(int vote) const { return byRank(ambiBallotSync(members, vote)); }
    template <class T> AMBI_DEVICE ambi::WarpMask match_any(T value) const {
        return byRank(ambi::matching(members, value));
    }
    template <class T> AMBI_DEVICE ambi::WarpMask match_all(T value, int &allMatch) const {
        allMatch = ambi::matching(members, value) == members;
        return allMatch ? byRank(members) : 0;
    }
};

AMBI_DEVICE ambiLaneMask lanesOfTile(unsigned size) { return AMBI_ALL_LANES >> (64 - size) << (ambiLaneId() & -size); }

template <unsigned count> struct LanesTile : coalesced_group {
    AMBI_DEVICE LanesTile(unsigned rank, unsigned tiles) : coalesced_group(lanesOfTile(count), rank, tiles) {}
    static AMBI_HOST_DEVICE constexpr unsigned size() { return count; }
    static AMBI_HOST_DEVICE constexpr unsigned num_threads() { return count; }
    static AMBI_DEVICE unsigned thread_rank() { return (unsigned)ambiLaneId() % count; }
    template <class T> AMBI_DEVICE T shfl(T value, int rank) const { return ambiShflSync(members, value, rank, count); }
    template <class T> AMBI_DEVICE T shfl_up(T value, int delta) const {
        return ambiShflUpSync(members, value, delta, count);
    }
    template <class T> AMBI_DEVICE T shfl_down(T value, int delta) const {
        return ambiShflDownSync(members, value, delta, count);
    }
    template <class T> AMBI_DEVICE T shfl_xor(T value, int bits) const {
        return ambiShflXorSync(members, value, bits, count);
    }
    AMBI_DEVICE ambi::WarpMask ballot(int vote) const {
        return (ambi::WarpMask)(ambiBallotSync(members, vote) >> (ambiLaneId() & -count));
    }
};

/* A tile of several waves, which meet at a counter in shared memory. It is cut from a whole block. */
template <unsigned count> struct WavesTile {
    static AMBI_DEVICE unsigned *arrivals() {
        __shared__ unsigned counters[AMBI_MAX_BLOCK_THREADS / count];
        return counters + meta_group_rank();
    }

    AMBI_DEVICE WavesTile(unsigned, unsigned) {
        __syncthreads();
        if (thread_rank() == 0) *arrivals() = 0;
        __syncthreads();
    }
    static AMBI_HOST_DEVICE constexpr unsigned size() { return count; }
    static AMBI_HOST_DEVICE constexpr unsigned num_threads() { return count; }
    static AMBI_DEVICE unsigned thread_rank() { return (unsigned)ambiThreadRank() % count; }
    static AMBI_DEVICE unsigned meta_group_rank() { return (unsigned)ambiThreadRank() / count; }
    static AMBI_DEVICE unsigned meta_group_size() { return (unsigned)ambiBlockThreads() / count; }

    AMBI_DEVICE void sync() const {
        constexpr unsigned waves = (count + ambi::waveSize - 1) / ambi::waveSize;
        ambiSyncWave();
        if (ambiLaneId() == 0) {
            __threadfence_block();
            const unsigned round = atomicAdd(arrivals(), 1u) / waves;
            while (atomicAdd(arrivals(), 0u) / waves == round) __nanosleep(1);
            __threadfence_block();
        }
        ambiSyncWave();
    }

    /* Each wave's last lane offers a value, and the caller gets those of the tile's first `waves`, combined. */
    template <class T, class Op> AMBI_DEVICE T combine(T value, Op op, unsigned waves) const {
        __shared__ ambi::Storage<T> offered[AMBI_MAX_BLOCK_THREADS / ambi::waveSize];
        if (ambiLaneId() == ambi::waveSize - 1) offered[ambiWaveId()] = ambi::bitCast<ambi::Storage<T>>(value);
        sync();
        const auto *own = offered + meta_group_rank() * (count / ambi::waveSize);
        T result = ambi::bitCast<T>(own[0]);
        for (unsigned wave = 1; wave < waves; wave++) result = op(result, ambi::bitCast<T>(own[wave]));
        sync();
        return result;
    }
    template <class T> AMBI_DEVICE T shfl(T value, unsigned rank) const {
        return combine(
            ambiShflSync(AMBI_ALL_LANES, value, (int)rank), [](T, T later) { return later; },
            rank % count / ambi::waveSize + 1);
    }
    AMBI_DEVICE int any(int vote) const {
        return combine<int>(ambiAnySync(AMBI_ALL_LANES, vote), ambiMax{}, count / ambi::waveSize);
    }
    AMBI_DEVICE int all(int vote) const { return !any(!vote); }
};

template <unsigned count, class Parent = void> struct thread_block_tile;

template <unsigned count>
struct thread_block_tile<count, void> : ambi::Choose<(count <= ambi::waveSize), LanesTile<count>, WavesTile<count>> {
    static_assert(count >= 1 && count <= AMBI_MAX_BLOCK_THREADS && (count & (count - 1)) == 0,
                  "a tile's size is a power of two");
    using Base = ambi::Choose<(count <= ambi::waveSize), LanesTile<count>, WavesTile<count>>;
    AMBI_DEVICE thread_block_tile(unsigned rank, unsigned tiles) : Base(rank, tiles) {}
};

template <unsigned count, class Parent> struct thread_block_tile : thread_block_tile<count> {
    AMBI_DEVICE thread_block_tile(unsigned rank, unsigned tiles) : thread_block_tile<count>(rank, tiles) {}
};

/* Tiles here bring their own shared memory. */
template <unsigned maxThreads = 1024> struct block_tile_memory {};

AMBI_DEVICE grid_group this_grid() { return {}; }
AMBI_DEVICE thread_block this_thread_block() { return {}; }
template <unsigned maxThreads> AMBI_DEVICE thread_block this_thread_block(block_tile_memory<maxThreads> &) {
    return {};
}
AMBI_DEVICE thread_block_tile<1> this_thread() { return {0, 1}; }

AMBI_DEVICE coalesced_group coalesced_threads(ambi::Site site = ambi::here()) {
    return ambi::inWave(__activemask(site));
}

template <unsigned count, class Parent>
AMBI_DEVICE thread_block_tile<count, Parent> tiled_partition(const Parent &parent) {
    static_assert(count <= 32 || ambi::isSame<Parent, thread_block>,
                  "a tile of over 32 threads must be cut from a block");
    return {(unsigned)parent.thread_rank() / count, ((unsigned)parent.size() + count - 1) / count};
}

AMBI_DEVICE coalesced_group tiled_partition(const thread_group &parent, unsigned count) {
    const unsigned tile = (unsigned)parent.thread_rank() / count, tiles = ((unsigned)parent.size() + count - 1) / count;
    if (count > ambi::waveSize) __trap();
    if (parent.reach != thread_group::Reach::Lanes) return {lanesOfTile(count), tile, tiles};
    const coalesced_group lanes = parent.members;
    return {lanes.from(tile * count) & ~lanes.from(tile * count + count), tile, tiles};
}

template <class Label> AMBI_DEVICE coalesced_group labeled_partition(const coalesced_group &parent, Label label) {
    const ambiLaneMask alike = ambi::matching(parent.members, label), first = alike & ~(alike - 1);
    const ambiLaneMask leaders = ambiBallotSync(parent.members, first >> ambiLaneId() == 1);
    return {alike, (unsigned)__popcll(leaders & (first - 1)), (unsigned)__popcll(leaders)};
}

AMBI_DEVICE coalesced_group binary_partition(const coalesced_group &parent, bool side) {
    const ambiLaneMask chosen = ambiBallotSync(parent.members, side), others = ambiBallotSync(parent.members, !side);
    return {side ? chosen : others, side && others ? 1u : 0u, chosen && others ? 2u : 1u};
}

template <class Group> AMBI_DEVICE void sync(const Group &group) { group.sync(); }
template <class Group> AMBI_DEVICE auto thread_rank(const Group &group) { return group.thread_rank(); }
template <class Group> AMBI_DEVICE auto group_size(const Group &group) { return group.size(); }

AMBI_END_WARP_SIZED
} // namespace cooperative_groups

#include <ambi/dialect/group_algorithms.h>
