/* Where the guide to native ambi starts: a transpose in CUDA. It stands alone, so that ambi-port can convert it. */
#include <cuda_runtime.h>
#include <stdio.h>

// [transpose]
__global__ void transpose(const float *in, float *out, int rows, int columns) {
    __shared__ float tile[32][33];
    const int top = blockIdx.y * 32, left = blockIdx.x * 32, x = threadIdx.x;
    for (int y = threadIdx.y; y < 32; y += blockDim.y)
        if (top + y < rows && left + x < columns) tile[y][x] = in[(size_t)(top + y) * columns + left + x];
    __syncthreads();
    for (int y = threadIdx.y; y < 32; y += blockDim.y)
        if (left + y < columns && top + x < rows) out[(size_t)(left + y) * rows + top + x] = tile[x][y];
}
// [end]

int main() {
    const int rows = 70, columns = 45, count = rows * columns;
    float *in = nullptr;
    if (cudaMallocManaged(&in, 2 * count * sizeof(float)) != cudaSuccess) return puts("no memory"), 1;
    float *out = in + count;
    for (int i = 0; i < count; i++) in[i] = (float)i;

    const dim3 grid((columns + 31) / 32, (rows + 31) / 32), block(32, 8);
    transpose<<<grid, block>>>(in, out, rows, columns);
    if (cudaGetLastError() != cudaSuccess || cudaDeviceSynchronize() != cudaSuccess) return puts("no kernel ran"), 1;

    for (int i = 0; i < count; i++)
        if (out[i % columns * rows + i / columns] != in[i]) return printf("element %d is wrong\n", i), 1;
    puts("ok");
}
