/* HIP's cooperative groups, with the reduction, the 16-bit headers and the constant warpSize that versions differ in.
 */
#include <hip/hip_bf16.h>
#include <hip/hip_cooperative_groups.h>
#include <hip/hip_fp16.h>

#include "check.h"

namespace cg = cooperative_groups;

__global__ void addRanks(int *sum) {
    __shared__ int ranks[warpSize];
    const auto tile = cg::tiled_partition<16>(cg::this_thread_block());
    ranks[threadIdx.x] = (int)tile.thread_rank();
    const int total = cg::reduce(tile, ranks[threadIdx.x], cg::plus<int>());
    if (threadIdx.x == 0) *sum = total;
}

int main() {
    int *sum = nullptr;
    CHECK(hipMallocManaged(&sum, sizeof *sum));
    addRanks<<<1, 16>>>(sum);
    CHECK(hipDeviceSynchronize());
    puts(*sum == 120 ? "ok" : "the sum is wrong");
    return *sum != 120;
}
