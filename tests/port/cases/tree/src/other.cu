// Another program's function of the same name does not act on a wave.
__device__ float reduce(float v) { return v; }
__global__ void copy(float *out) { out[threadIdx.x / 32] = reduce(1); }
