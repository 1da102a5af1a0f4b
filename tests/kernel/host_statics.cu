// A static variable of the host's is neither device memory nor a symbol.
#include "../dialect/programs/check.h"

static int onHost[2] = {1, 2};
__device__ int onDevice[2];
__device__ const int fixed[] = {4, 5};
__device__ const int2 computed = make_int2(6, 7);
template <class T> __device__ T perType[2];

int main() {
    int values[2] = {7, 8};
    void *address = nullptr;
    EXPECT(cudaMemcpyToSymbol(onHost, values, sizeof values), cudaErrorInvalidSymbol);
    EXPECT(cudaMemcpyFromSymbol(values, onHost, sizeof values), cudaErrorInvalidSymbol);
    EXPECT(cudaGetSymbolAddress(&address, onHost), cudaErrorInvalidSymbol);
    EXPECT(cudaMemcpy(onHost, values, sizeof values, cudaMemcpyHostToDevice), cudaErrorInvalidValue);
    EXPECT(cudaMemset(onHost, 0, sizeof onHost), cudaErrorInvalidValue);
    EXPECT(onHost[0], 1);

    CHECK(cudaMemcpyToSymbol(onDevice, onHost, sizeof onHost));
    CHECK(cudaGetSymbolAddress(&address, onDevice));
    CHECK(cudaMemcpy(values, (int *)address + 1, sizeof(int), cudaMemcpyDeviceToHost));
    EXPECT(values[0], 2);
    CHECK(cudaMemcpyFromSymbol(values, fixed, sizeof values));
    EXPECT(values[1], 5);
    CHECK(cudaMemcpyFromSymbol(values, computed, sizeof values));
    EXPECT(values[1], 7);

    static_assert(sizeof(decltype(perType<int>)) == sizeof values, "only the host uses this instance");
    CHECK(cudaMemcpyToSymbol(perType<int>, onHost, sizeof onHost));
    CHECK(cudaMemcpyFromSymbol(values, perType<int>, sizeof values));
    EXPECT(values[1], 2);
    puts("ok");
}
