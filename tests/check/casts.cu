/* Casts that C++ leaves undefined, and that both vendors' instructions define. */
#include <climits>
#include <cmath>
#include <cstdio>

__global__ void cast(const float *values, int *results) { results[threadIdx.x] = (int)values[threadIdx.x]; }

int main() {
    float *values = nullptr;
    int *results = nullptr;
    cudaMallocManaged(&values, 2 * sizeof *values);
    cudaMallocManaged(&results, 2 * sizeof *results);
    values[0] = NAN;
    values[1] = 1e30f;
    cast<<<1, 2>>>(values, results);
    cudaDeviceSynchronize();
    puts(results[0] == 0 && results[1] == INT_MAX ? "ok" : "wrong");
}
