// Kernels that cannot wait run a row of threads as one vectorised loop, with the results of one thread at a time.
#include "../dialect/programs/check.h"

template <class T> __global__ void shift(const T *from, T *__restrict__ to, size_t n) {
    const size_t i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    T value = from[i], one = 1;
    to[i] = max(value, T(2)) + one;
}

__global__ void ranks(unsigned *out) {
    const unsigned inBlock = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
    const unsigned rank = (blockIdx.y * gridDim.x + blockIdx.x) * blockDim.x * blockDim.y * blockDim.z + inBlock;
    out[rank] += rank;
}

// Its body names nothing else either, but an operator asks which thread it is in.
struct Sly {
    __device__ operator unsigned() const { return threadIdx.x; }
};
__global__ void throughParameter(unsigned *out, Sly sly) { out[threadIdx.x] = sly; }
__global__ void throughLocal(unsigned *out) {
    Sly sly;
    out[threadIdx.x] += sly;
}

__global__ void stride(char *bytes, long far) { bytes[threadIdx.x == 37 ? far : threadIdx.x] = 1; }

int main() {
    enum { N = 1000, RANKS = 3 * 2 * 7 * 5 * 2 };
    float *from = managed<float>(N + 1), *to = managed<float>(N + 1);
    for (int i = 0; i < N; i++) from[i] = (float)i;
    shift<<<11, 99>>>(from, to, N);
    SYNC();
    for (int i = 0; i <= N; i++) EXPECT(to[i], i == N ? 0 : (i < 2 ? 2 : i) + 1);

    unsigned *out = managed<unsigned>(RANKS);
    ranks<<<dim3(3, 2), dim3(7, 5, 2)>>>(out);
    SYNC();
    for (int i = 0; i < RANKS; i++) EXPECT(out[i], i);
    throughParameter<<<1, 64>>>(out, Sly());
    throughLocal<<<1, 64>>>(out);
    SYNC();
    for (int i = 0; i < 64; i++) EXPECT(out[i], 2 * i);

    stride<<<1, 64>>>((char *)out, 16 - (long)out); // the script reads which thread the fault names
    EXPECT(cudaDeviceSynchronize(), cudaErrorIllegalAddress);
    puts("ok");
}
