/* CUB's and Thrust's algorithms over whole arrays, in either dialect. The sizes give several tiles and a part of one,
 * so blocks wait for each other's results. Every algorithm costs seconds to compile, so the types are few. */
#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/transform.h>

#include "../dialect/programs/check.h"

constexpr int itemCount = 20011;

/* Of 24 bits, so that in the radix sort's last pass all keys have one digit. */
static std::vector<int> scrambledItems() {
    std::vector<int> items(itemCount);
    for (unsigned i = 0; i < itemCount; i++) items[i] = (int)(i * 2654435761u >> 8);
    return items;
}

static std::vector<int> onHost(const thrust::device_vector<int> &vector) {
    std::vector<int> copy(vector.size());
    thrust::copy(vector.begin(), vector.end(), copy.begin());
    return copy;
}

/* CUB's calls come twice: to learn the size of the workspace, and to do the work. */
template <class Call> void withWorkspace(Call call) {
    size_t bytes = 0;
    void *workspace = nullptr;
    CHECK(call(workspace, bytes));
    CHECK(RUNTIME(Malloc)(&workspace, bytes));
    CHECK(call(workspace, bytes));
    CHECK(RUNTIME(Free)(workspace));
}

static void checkAlgorithms() {
    std::vector<int> wanted = scrambledItems();
    thrust::device_vector<int> given(wanted), results(itemCount);
    const int *in = thrust::raw_pointer_cast(given.data());
    int *out = thrust::raw_pointer_cast(results.data());

    withWorkspace(
        [&](void *room, size_t &bytes) { return CUB::DeviceRadixSort::SortKeys(room, bytes, in, out, itemCount); });
    std::sort(wanted.begin(), wanted.end());
    EXPECT(onHost(results) == wanted, true);

    const int modulus = 1000;
    thrust::transform(THRUST_POLICY, results.begin(), results.end(), given.begin(),
                      [=] __host__ __device__(int item) { return item % modulus; });
    for (int &item : wanted) item %= modulus;
    EXPECT(onHost(given) == wanted, true);

    withWorkspace(
        [&](void *room, size_t &bytes) { return CUB::DeviceScan::InclusiveSum(room, bytes, in, out, itemCount); });
    std::partial_sum(wanted.begin(), wanted.end(), wanted.begin());
    EXPECT(onHost(results) == wanted, true);
}
