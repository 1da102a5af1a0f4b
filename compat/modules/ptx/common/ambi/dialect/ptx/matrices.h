/* PTX's matrix instructions, over shuffles or the back end's scratch memory. Programs depend on NVIDIA's layouts, so no
 * matrix unit is used.
 *
 * A warp is eight groups of four lanes. A register across the warp is a matrix of eight rows: a group holds a row, and
 * each of its lanes one register's worth of neighbouring elements. */
#pragma once

#include <ambi/dialect/ptx/lanes.h>
#include <ambi/dialect/ptx/memory.h>

namespace ambi::ptx {

constexpr int lanesOfGroup = 4, rowsOfMatrix = 8, bytesOfRow = 16;

/* The types that exist only in a fragment. */
struct tf32 {};
struct s4 {};
struct u4 {};

template <class T> inline constexpr int elementWidth = isSame<T, tf32> ? 32 : isOneOf<T, s4, u4> ? 4 : widthOf<T>;
template <class T> using WordOf = Choose<isSame<T, f64>, u64, u32>;
template <class T> inline constexpr int elementsOfWord = widthOf<WordOf<T>> / elementWidth<T>;

template <class T> AMBI_DEVICE auto elementOf(Register word, int index) {
    if constexpr (isSame<T, tf32>) return as<float>(word - word % tf32Step);
    else if constexpr (isOneOf<T, s4, s8>) return fieldOf<elementWidth<T>>((s32)word, index);
    else if constexpr (isOneOf<T, u4, u8>) return fieldOf<elementWidth<T>>((u32)word, index);
    else return widened(as<T>(word >> index * widthOf<T>));
}

/* A lane's part of a multiplicand, in a form that one shuffle moves. */
template <class T, int count> struct Fragment {
    WordOf<T> words[count];

    static AMBI_DEVICE Fragment of(Registers<count> registers) {
        Fragment fragment;
        for (int i = 0; i < count; i++) fragment.words[i] = (WordOf<T>)registers.at[i];
        return fragment;
    }

    /* Element `index` of all, in the registers' order. */
    AMBI_DEVICE auto operator[](int index) const {
        return elementOf<T>(words[index / elementsOfWord<T>], index % elementsOfWord<T>);
    }
};

template <class D> using SumOf = Choose<isSame<D, s32>, s64, Choose<isSame<D, f64>, double, float>>;

template <class Sum, class T> AMBI_DEVICE void addProduct(Sum &sum, T a, T b) {
    if constexpr (isInteger<Sum>) sum += a * b;
    else sum = fused(a, b, sum);
}

template <class D, bool saturates, int count> AMBI_DEVICE auto accumulatorsOf(const SumOf<D> (&sums)[count]) {
    Registers<count / elementsOfWord<D>> result;
    for (int i = 0; i < count / elementsOfWord<D>; i++) {
        if constexpr (isSame<D, f16>)
            result.at[i] = bitsOf(f16x2{rounded<D>(sums[2 * i]), rounded<D>(sums[2 * i + 1])});
        else if constexpr (isSame<D, s32>) result.at[i] = bitsOf(resized<D, saturates>(sums[i]));
        else result.at[i] = bitsOf(sums[i]);
    }
    return result;
}

/* A's rows and B's columns, each along k. */
template <class Element, int k> struct WholeOperands { Element a[2 * rowsOfMatrix][k], b[rowsOfMatrix][k]; };

template <class Sum, class Element, int k>
AMBI_DEVICE void addProducts(Sum &sum, const Element (&a)[k], const Element (&b)[k]) {
    if constexpr (isInteger<Sum>) {
        int exact = 0; /* of at most 64 products of bytes */
        for (int i = 0; i < k; i++) exact += a[i] * b[i];
        sum += exact;
    } else {
        constexpr int chains = 4; /* which the compiler can keep in vectors. Each product is exact as a double */
        double parts[chains] = {sum, -0.0, -0.0, -0.0};
        for (int i = 0; i < k; i += chains)
            for (int j = 0; j < chains; j++) parts[j] += a[i + j] * b[i + j];
        sum = (Sum)((parts[0] + parts[2]) + (parts[1] + parts[3]));
    }
}

AMBI_BEGIN_WARP_SIZED

/* Each of B's registers is a stretch of k, with a column in each group. For each of those, A has a register for each
 * eight rows. A lane's sums are two neighbouring columns of its group's row, and of the row eight below. */
constexpr int columnsOfLane = 2;

template <class Sum, class A, int aCount, class B, int bCount>
AMBI_DEVICE void multiplyByShuffles(Sum *sums, Fragment<A, aCount> a, Fragment<B, bCount> b) {
    constexpr int rows = aCount / bCount, depth = elementsOfWord<A>;
    const int group = ownLane() / lanesOfGroup, place = ownLane() % lanesOfGroup;
    AMBI_NO_UNROLL
    for (int holder = 0; holder < lanesOfGroup; holder++) {
        const auto left = fromLane(group * lanesOfGroup + holder, a);
        AMBI_UNROLL
        for (int column = 0; column < columnsOfLane; column++) {
            const auto right = fromLane((place * columnsOfLane + column) * lanesOfGroup + holder, b);
            AMBI_UNROLL
            for (int k = 0; k < bCount * depth; k++)
                for (int row = 0; row < rows; row++)
                    addProduct(sums[row * columnsOfLane + column], left[(k / depth * rows + row) * depth + k % depth],
                               right[k]);
        }
    }
}

template <class Sum, class A, int aCount, class B, int bCount>
__device__ __attribute__((noinline)) void multiplyInScratch(Sum *sums, Fragment<A, aCount> a, Fragment<B, bCount> b) {
    constexpr int rows = aCount / bCount, depth = elementsOfWord<A>, ofLane = bCount * depth;
    using Element = Choose<isInteger<Sum>, short, double>;
    auto &whole = warpScratch<WholeOperands<Element, lanesOfGroup * ofLane>>();
    const int group = ownLane() / lanesOfGroup, place = ownLane() % lanesOfGroup;
    for (int k = 0; k < ofLane; k++) { /* in another order than the instruction's, but the same for both */
        for (int row = 0; row < rows; row++)
            whole.a[row * rowsOfMatrix + group][place * ofLane + k] =
                (Element)a[(k / depth * rows + row) * depth + k % depth];
        whole.b[group][place * ofLane + k] = (Element)b[k];
    }
    syncWarp(allLanes);
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columnsOfLane; column++)
            addProducts(sums[row * columnsOfLane + column], whole.a[row * rowsOfMatrix + group],
                        whole.b[place * columnsOfLane + column]);
    syncWarp(allLanes);
}

/* mma. */
template <class D, class A, class B, class C, bool saturates, int aCount, int bCount, int cCount>
__device__ auto multiplyAccumulate(Registers<aCount> a, Registers<bCount> b, Registers<cCount> c) {
    constexpr int count = aCount / bCount * columnsOfLane;
    SumOf<D> sums[count];
    for (int i = 0; i < count; i++) sums[i] = Fragment<C, cCount>::of(c)[i];
    /* FP64 is added in the instruction's own order, which shows in its results. */
    if constexpr (hasWarpScratch && !isSame<D, f64>)
        multiplyInScratch(sums, Fragment<A, aCount>::of(a), Fragment<B, bCount>::of(b));
    else multiplyByShuffles(sums, Fragment<A, aCount>::of(a), Fragment<B, bCount>::of(b));
    return accumulatorsOf<D, saturates>(sums);
}

/* Volta's mma.m8n8k4 is four products. Each takes a group in the warp's lower half, which has rows and columns 0 to 3,
 * and the group 16 lanes on, which has the others. This gives element k of that row of A or column of B. */
template <bool runsAlongK> AMBI_DEVICE float elementOfQuadPair(Fragment<f16, 2> own, int line, int k) {
    const int group = (ownLane() & 12) + line / 4 * 16;
    return fromLane(group + (runsAlongK ? line % 4 : k), own)[runsAlongK ? k : line % 4];
}

template <class D, bool isARowMajor, bool isBRowMajor, int cCount>
__device__ auto multiplyInQuadPairs(Registers<2> a, Registers<2> b, Registers<cCount> c) {
    constexpr int count = 8, depth = 4;
    const int lane = ownLane(), firstRow = lane / 16 * 4;
    SumOf<D> sums[count];
    for (int i = 0; i < count; i++) {
        const int row = firstRow + (isSame<D, f16> ? lane % 4 : (lane & 1) + (i & 2));
        const int column = isSame<D, f16> ? i : (i & 4) + (lane & 2) + (i & 1);
        sums[i] = Fragment<D, cCount>::of(c)[i];
        for (int k = 0; k < depth; k++) {
            const float left = elementOfQuadPair<isARowMajor>(Fragment<f16, 2>::of(a), row, k);
            addProduct(sums[i], left, elementOfQuadPair<!isBRowMajor>(Fragment<f16, 2>::of(b), column, k));
        }
    }
    return accumulatorsOf<D, false>(sums);
}

/* movmatrix, of 16-bit elements. */
AMBI_DEVICE u32 transposeMatrix(u32 word) {
    const int column = ownLane() / lanesOfGroup, row = ownLane() % lanesOfGroup * 2;
    const u32 low = fromLane(row * lanesOfGroup + column / 2, word);
    const u32 high = fromLane((row + 1) * lanesOfGroup + column / 2, word);
    return (u16)(low >> column % 2 * 16) | high >> column % 2 * 16 << 16;
}

/* In ldmatrix and stmatrix, lanes 8i to 8i + 7 give the shared addresses of the rows of matrix i. */
AMBI_DEVICE void *ownWordOfMatrix(int matrix, u32 rowAddress) {
    const u32 row = fromLane(matrix * rowsOfMatrix + ownLane() / lanesOfGroup, rowAddress);
    require(row % bytesOfRow == 0, "a row of ldmatrix or stmatrix is not aligned to 16 bytes");
    return sharedPointerTo(row + ownLane() % lanesOfGroup * sizeof(u32));
}

/* Lanes beyond those may give any address at all, so each generic one is converted only if it counts. */
template <Space space, int count> AMBI_DEVICE u32 rowAddressOf(Register address) {
    if (space == Space::Shared || ownLane() >= count * rowsOfMatrix) return (u32)address;
    return sharedAddressOf(address);
}

struct RowAddresses {
    u32 ofLane[lanesOfWarp];
};

template <int count, bool transposes>
__device__ __attribute__((noinline)) Registers<count> loadMatricesByScratch(u32 rowAddress) {
    auto &rows = warpScratch<RowAddresses>().ofLane;
    const int group = ownLane() / lanesOfGroup, pair = ownLane() % lanesOfGroup * 2;
    rows[ownLane()] = rowAddress;
    syncWarp(allLanes);
    Registers<count> matrices;
    for (int i = 0; i < count; i++) {
        const auto at = [&](int row, int column) {
            return static_cast<const u16 *>(sharedPointerTo(rows[i * rowsOfMatrix + row]))[column];
        };
        const u32 low = transposes ? at(pair, group) : at(group, pair);
        const u32 high = transposes ? at(pair + 1, group) : at(group, pair + 1);
        matrices.at[i] = low | high << 16;
    }
    syncWarp(allLanes);
    return matrices;
}

/* The warp makes these accesses as one, so it meets before and after them. */
template <Space space, int count, bool transposes> AMBI_DEVICE Registers<count> loadMatrices(Register address) {
    const u32 rowAddress = rowAddressOf<space, count>(address);
    if constexpr (hasWarpScratch) return loadMatricesByScratch<count, transposes>(rowAddress);
    Registers<count> matrices;
    syncWarp(allLanes);
    for (int i = 0; i < count; i++) {
        const u32 word = (u32)loadWeak<u32, 1>(ownWordOfMatrix(i, rowAddress)).at[0];
        matrices.at[i] = transposes ? transposeMatrix(word) : word;
    }
    syncWarp(allLanes);
    return matrices;
}

template <Space space, bool transposes, int count>
AMBI_DEVICE void storeMatrices(Register address, Registers<count> matrices) {
    const u32 rowAddress = rowAddressOf<space, count>(address);
    syncWarp(allLanes);
    for (int i = 0; i < count; i++) {
        const u32 word = transposes ? transposeMatrix((u32)matrices.at[i]) : (u32)matrices.at[i];
        storeWeak<u32, 1>(ownWordOfMatrix(i, rowAddress), {{word}});
    }
    syncWarp(allLanes);
}

AMBI_END_WARP_SIZED
} // namespace ambi::ptx
