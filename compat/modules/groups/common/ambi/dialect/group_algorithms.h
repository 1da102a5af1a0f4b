/* Reductions and scans for any cooperative group that can shuffle, whether the group is ambi's or HIP's. */
#pragma once

namespace cooperative_groups {

#ifndef AMBI_VENDOR_REDUCES_GROUPS
#define AMBI_GROUP_OPERATION(name, result)                                                                             \
    template <class T> struct name {                                                                                   \
        AMBI_DEVICE T operator()(T a, T b) const { return result; }                                                    \
    };

AMBI_GROUP_OPERATION(plus, a + b)
AMBI_GROUP_OPERATION(less, b < a ? b : a)
AMBI_GROUP_OPERATION(greater, a < b ? b : a)
AMBI_GROUP_OPERATION(bit_and, a &b)
AMBI_GROUP_OPERATION(bit_or, a | b)
AMBI_GROUP_OPERATION(bit_xor, a ^ b)
#undef AMBI_GROUP_OPERATION
#endif

template <class Group, class T, class Op = plus<T>>
AMBI_DEVICE T inclusive_scan(const Group &group, T value, Op op = {}) {
    for (unsigned step = 1; step < group.size(); step *= 2) {
        const T left = group.shfl_up(value, step);
        if (group.thread_rank() >= step) value = op(left, value);
    }
    return value;
}

template <class Group, class T, class Op = plus<T>>
AMBI_DEVICE T exclusive_scan(const Group &group, T value, Op op = {}) {
    const T before = group.shfl_up(inclusive_scan(group, value, op), 1);
    return group.thread_rank() == 0 ? T{} : before;
}

#ifndef AMBI_VENDOR_REDUCES_GROUPS
template <class Group, class T, class Op>
AMBI_DEVICE auto ambiReduce(const Group &group, T value, Op op, int) -> decltype(group.shfl_up(value, 1)) {
    return group.shfl(inclusive_scan(group, value, op), group.size() - 1);
}

/* A tile of several waves. */
template <class Group, class T, class Op> AMBI_DEVICE T ambiReduce(const Group &tile, T value, Op op, long) {
    return tile.combine(ambiWaveInclusiveScan(value, op), op, tile.size() / ambiWaveSize());
}

template <class Group, class T, class Op> AMBI_DEVICE T reduce(const Group &group, T value, Op op) {
    return ambiReduce(group, value, op, 0);
}
#endif

} // namespace cooperative_groups
