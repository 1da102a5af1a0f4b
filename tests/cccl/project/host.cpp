#include <stdio.h>

#include <cuda/std/array>
#include <thrust/pair.h>

int main() {
    const cuda::std::array<int, 2> factors = {6, 7};
    printf("%d\n", thrust::make_pair(factors[0] * factors[1], 0).first);
}
