/* hipCUB's algorithms for a warp of 64 lanes. CUB's stop at 32, so these names hide them, or refuse the width. */
#pragma once
#pragma GCC system_header

namespace ambi::wide_warps {

constexpr int lanes = 64, mostLanesOfCub = 32;

struct NoStorage {};

/* The result is the first lane's, of the warp or of each segment. */
template <class T> struct Reduction {
    using TempStorage = NoStorage;
    __device__ explicit Reduction(TempStorage &) {}

    /* Combines the values from the caller's lane up to `end`, in their order. */
    template <class Op> __device__ T Reduce(T value, Op op, int end = lanes) {
        for (int offset = 1; offset < lanes; offset *= 2) {
            const T later = __shfl_down_sync(AMBI_ALL_LANES, value, offset);
            if (ambiLaneId() + offset < end) value = op(value, later);
        }
        return value;
    }
    template <class Flag, class Op> __device__ T HeadSegmentedReduce(T value, Flag isHead, Op op) {
        return Reduce(value, op, nextHead(__ballot_sync(AMBI_ALL_LANES, !!isHead)));
    }
    template <class Flag, class Op> __device__ T TailSegmentedReduce(T value, Flag isTail, Op op) {
        return Reduce(value, op, nextHead(__ballot_sync(AMBI_ALL_LANES, !!isTail) << 1));
    }
    __device__ T Sum(T value, int end = lanes) { return Reduce(value, cub::Sum(), end); }
    template <class Flag> __device__ T HeadSegmentedSum(T value, Flag isHead) {
        return HeadSegmentedReduce(value, isHead, cub::Sum());
    }
    template <class Flag> __device__ T TailSegmentedSum(T value, Flag isTail) {
        return TailSegmentedReduce(value, isTail, cub::Sum());
    }

  private:
    static __device__ int nextHead(ambiLaneMask heads) {
        const ambiLaneMask later = heads & __lanemask_gt();
        return later ? __builtin_ctzll(later) : lanes;
    }
};

template <class T> struct Prefixes {
    using TempStorage = NoStorage;
    __device__ explicit Prefixes(TempStorage &) {}

    __device__ T Broadcast(T value, unsigned lane) { return __shfl_sync(AMBI_ALL_LANES, value, lane); }

    template <class Op> __device__ void InclusiveScan(T value, T &inclusive, Op op) {
        for (int offset = 1; offset < lanes; offset *= 2) {
            const T earlier = __shfl_up_sync(AMBI_ALL_LANES, value, offset);
            if (ambiLaneId() >= offset) value = op(earlier, value);
        }
        inclusive = value;
    }
    template <class Op> __device__ void InclusiveScan(T value, T &inclusive, Op op, T &total) {
        InclusiveScan(value, inclusive, op);
        total = Broadcast(inclusive, lanes - 1);
    }

    /* Without a first value, the first lane's exclusive result means nothing. A total leaves the first value out. */
    template <class Op> __device__ void ExclusiveScan(T value, T &exclusive, Op op, T &total) {
        InclusiveScan(value, value, op, total);
        exclusive = __shfl_up_sync(AMBI_ALL_LANES, value, 1);
    }
    template <class Op> __device__ void ExclusiveScan(T value, T &exclusive, T first, Op op, T &total) {
        ExclusiveScan(value, value, op, total);
        exclusive = ambiLaneId() == 0 ? first : op(first, value);
    }
    template <class Op> __device__ void ExclusiveScan(T value, T &exclusive, Op op) {
        ExclusiveScan(value, exclusive, op, value);
    }
    template <class Op> __device__ void ExclusiveScan(T value, T &exclusive, T first, Op op) {
        ExclusiveScan(value, exclusive, first, op, value);
    }

    template <class Op> __device__ void Scan(T value, T &inclusive, T &exclusive, Op op) {
        InclusiveScan(value, inclusive, op);
        exclusive = __shfl_up_sync(AMBI_ALL_LANES, inclusive, 1);
    }
    template <class Op> __device__ void Scan(T value, T &inclusive, T &exclusive, T first, Op op) {
        ExclusiveScan(value, exclusive, first, op);
        inclusive = op(exclusive, value);
    }

    __device__ void InclusiveSum(T value, T &inclusive) { InclusiveScan(value, inclusive, cub::Sum()); }
    __device__ void InclusiveSum(T value, T &inclusive, T &total) {
        InclusiveScan(value, inclusive, cub::Sum(), total);
    }
    __device__ void ExclusiveSum(T value, T &exclusive) { ExclusiveScan(value, exclusive, T(), cub::Sum()); }
    __device__ void ExclusiveSum(T value, T &exclusive, T &total) {
        ExclusiveScan(value, exclusive, T(), cub::Sum(), total);
    }
};

/* Lane l of a striped warp has items l, l + width and so on of the warp's. A block's last warp may be short. */
template <int count, int threads> struct Stripes {
    int first, width, lane;

    __device__ explicit Stripes(int rank)
        : first(rank / lanes * lanes * count), width(min(lanes, threads - rank / lanes * lanes)), lane(rank % lanes) {}
    __device__ int striped(int item) const { return first + item * width + lane; }
    __device__ int blocked(int item) const { return first + lane * count + item; }
};

template <class T, int threads, int count, class Cubs> struct Exchange : Cubs {
    union TempStorage {
        typename Cubs::TempStorage cubs;
        Storage<T[threads * count]> items;
    };

    __device__ explicit Exchange(TempStorage &storage) : Cubs(storage.cubs), items((T *)&storage.items) {}
    __device__ Exchange() : Exchange(ownStorage()) {}

    template <class Out> __device__ void WarpStripedToBlocked(const T (&in)[count], Out (&out)[count]) {
        const Stripes<count, threads> places(ambiThreadRank());
        for (int i = 0; i < count; i++) items[places.striped(i)] = in[i];
        __syncwarp();
        for (int i = 0; i < count; i++) out[i] = items[places.blocked(i)];
    }
    template <class Out> __device__ void BlockedToWarpStriped(const T (&in)[count], Out (&out)[count]) {
        const Stripes<count, threads> places(ambiThreadRank());
        for (int i = 0; i < count; i++) items[places.blocked(i)] = in[i];
        __syncwarp();
        for (int i = 0; i < count; i++) out[i] = items[places.striped(i)];
    }
    __device__ void WarpStripedToBlocked(T (&own)[count]) { WarpStripedToBlocked(own, own); }
    __device__ void BlockedToWarpStriped(T (&own)[count]) { BlockedToWarpStriped(own, own); }

  private:
    T *items;

    static __device__ TempStorage &ownStorage() {
        __shared__ TempStorage storage;
        return storage;
    }
};

template <int width> constexpr int widthForCub() {
    static_assert(width <= mostLanesOfCub, "ambi: the cpu back end does not have this algorithm of hipCUB's for a warp "
                                           "of over 32 lanes. Give it a width of 32 or less, or build with --wave=32.");
    return width;
}

template <int width> constexpr int unlessWhole() { return widthForCub < width == lanes ? mostLanesOfCub : width > (); }

} // namespace ambi::wide_warps

namespace hipcub {

template <class T, int width = ambi::wide_warps::lanes, int arch = 0>
using WarpReduce = ambi::Choose<width == ambi::wide_warps::lanes, ambi::wide_warps::Reduction<T>,
                                cub::WarpReduce<T, ambi::wide_warps::unlessWhole<width>()>>;
template <class T, int width = ambi::wide_warps::lanes, int arch = 0>
using WarpScan = ambi::Choose<width == ambi::wide_warps::lanes, ambi::wide_warps::Prefixes<T>,
                              cub::WarpScan<T, ambi::wide_warps::unlessWhole<width>()>>;

template <class T, int items, cub::WarpLoadAlgorithm algorithm = cub::WARP_LOAD_DIRECT,
          int width = ambi::wide_warps::lanes>
using WarpLoad = cub::WarpLoad<T, items, algorithm, ambi::wide_warps::widthForCub<width>()>;
template <class T, int items, cub::WarpStoreAlgorithm algorithm = cub::WARP_STORE_DIRECT,
          int width = ambi::wide_warps::lanes>
using WarpStore = cub::WarpStore<T, items, algorithm, ambi::wide_warps::widthForCub<width>()>;
template <class T, int items, int width = ambi::wide_warps::lanes>
using WarpExchange = cub::WarpExchange<T, items, ambi::wide_warps::widthForCub<width>()>;
template <class Key, int items, int width = ambi::wide_warps::lanes, class Value = cub::NullType>
using WarpMergeSort = cub::WarpMergeSort<Key, items, ambi::wide_warps::widthForCub<width>(), Value>;

template <class T, int x, int count, bool slicesTime = false, int y = 1, int z = 1, int arch = 0>
using BlockExchange =
    ambi::wide_warps::Exchange<T, x * y * z, count, cub::BlockExchange<T, x, count, slicesTime, y, z>>;

template <class T, int count, class In>
__device__ void LoadDirectWarpStriped(int rank, In from, T (&items)[count], int valid = INT_MAX) {
    const ambi::wide_warps::Stripes<count, INT_MAX> places(rank);
    for (int i = 0; i < count; i++)
        if (places.striped(i) < valid) items[i] = from[places.striped(i)];
}
template <class T, class Default, int count, class In>
__device__ void LoadDirectWarpStriped(int rank, In from, T (&items)[count], int valid, Default absent) {
    for (T &item : items) item = absent;
    hipcub::LoadDirectWarpStriped(rank, from, items, valid);
}
template <class T, int count, class Out>
__device__ void StoreDirectWarpStriped(int rank, Out to, T (&items)[count], int valid = INT_MAX) {
    const ambi::wide_warps::Stripes<count, INT_MAX> places(rank);
    for (int i = 0; i < count; i++)
        if (places.striped(i) < valid) to[places.striped(i)] = items[i];
}

/* A mask of 32 bits cannot name the lanes, so the bound and the mask are unused, as on AMD. */
template <int width, class T> __device__ T ShuffleUp(T value, int offset, int, unsigned) {
    return __shfl_up(value, offset, width);
}
template <int width, class T> __device__ T ShuffleDown(T value, int offset, int, unsigned) {
    return __shfl_down(value, offset, width);
}
template <int width, class T> __device__ T ShuffleIndex(T value, int lane, unsigned) {
    return __shfl(value, lane, width);
}

template <int width> __device__ ambiLaneMask WarpMask(unsigned warp) {
    return AMBI_ALL_LANES >> (ambi::wide_warps::lanes - width) << (warp * width % ambi::wide_warps::lanes);
}

} // namespace hipcub
