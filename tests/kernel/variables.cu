// Each of three devices has its own variables, and a reset gives them their first values again.
#include "../dialect/programs/check.h"

enum { DEVICES = 3, LARGE = 1 << 14 };

__constant__ int scale = 1, table[3] = {1, 2, 3};
__device__ int large[LARGE], *cursor = table + 1, direct(5);
__device__ struct { int x, scale; } settings;
__device__ const int fixed[] = {4, 5};
__device__ float3 corner = make_float3(0, 0, 6); // which the CPU may compute as the program starts
__managed__ int launches;
template <class T> __device__ T typed = 7;
namespace outer::inner {
static __device__ volatile unsigned count;
}

__device__ int twice(int x) { return 2 * x; }
__device__ int thrice(int x) { return 3 * x; }
__device__ int (*operation)(int) = twice;

// Other things that have a variable's name.
namespace other {
__device__ int table(int i) { return i; }
enum { direct = 2 };
} // namespace other
template <int scale> __device__ int byTemplate() { return scale; }
__device__ int byParameter(int scale) { return scale; }
struct Member {
    int scale, fromVariable;
    __device__ Member() : scale(0), fromVariable(::scale) {}
    __device__ int read() const;
};
int Member::read() const { return scale + table[0]; }

__device__ int nextTicket() {
    static int tickets = 10;
    return tickets++;
}

__device__ int hidden() {
    int sum = 0;
    for (int i = 0, scale = 2; i < scale; i++) sum += scale;
    {
        constexpr int scale = 3;
        const float row[scale] = {}, *table = row;
        sum += (int)table[0] + [](auto &direct) { return direct; }(sum);
    }
    const auto [x, direct] = settings;
    return sum + direct - x + byTemplate<1>() + byParameter(1) + other::table(1) + other::direct + (sum & scale) * 0;
}

// Uses outside the body of any device function.
__device__ int byDefault(int value = scale, const int *row = &table[1]);
__device__ int byDefault(int value, const int *row) { return value + *row; }
__device__ int byDefaultAndName(int value = 2 * scale) { return value - scale; }
struct Defaults {
    int first = scale, second{table[2]};
    int third = direct;
};
constexpr int throughConstexpr(bool reads) { return reads ? scale : 0; }
__device__ int *const rows[] = {table, large};
template <int *address, int &referent> __device__ int byAddress() { return address[0] + referent; }

enum { WAYS = 18 };

__global__ void read(int *out) {
    const int list[] = {0, scale, 0, out[0] * 0 * scale};
    const decltype(scale) copy = list[1];
    const int found[WAYS] = {copy,
                             *cursor,
                             large[LARGE / 2],
                             settings.scale,
                             typed<short>,
                             (int)outer::inner::count,
                             Member().fromVariable,
                             Member().read(),
                             [] { return direct; }(),
                             operation(fixed[0]),
                             nextTicket(),
                             hidden(),
                             byDefault(),
                             byDefaultAndName(),
                             Defaults().first + Defaults().second + Defaults().third,
                             throughConstexpr(out != nullptr),
                             rows[0][0],
                             byAddress<table, scale>()};
    for (int i = 0; i < WAYS; i++) out[i] = found[i];
    if (corner.z == 6) launches++;
}

__global__ void write(int value) {
    using namespace outer;
    large[LARGE / 2] = settings.x = settings.scale = value;
    typed<short> = value;
    inner::count = value;
    if (value) direct = value, operation = thrice;
}

static void expectOn(int device, const int (&wanted)[WAYS]) {
    int *out, found[WAYS];
    cudaSetDevice(device);
    cudaMalloc(&out, sizeof found);
    cudaMemset(out, 0, sizeof found);
    read<<<1, 1>>>(out);
    CHECK(cudaMemcpy(found, out, sizeof found, cudaMemcpyDeviceToHost));
    for (int i = 0; i < WAYS; i++) EXPECT(10000 * device + 100 * i + found[i], 10000 * device + 100 * i + wanted[i]);
    cudaFree(out);
}

int main() {
    const int first[WAYS] = {1, 2, 0, 0, 7, 0, 1, 1, 5, 8, 10, 13, 3, 1, 9, 1, 1, 2};
    void *addresses[DEVICES];
    for (int device = 0; device < DEVICES; device++) {
        const int v = 20 + device, row[] = {v, v, v};
        CHECK(cudaSetDevice(device));
        CHECK(cudaMemcpyToSymbol(scale, &v, sizeof v));
        CHECK(cudaGetSymbolAddress(&addresses[device], table));
        CHECK(cudaMemcpy(addresses[device], row, sizeof row, cudaMemcpyHostToDevice));
        write<<<1, 1>>>(v);
    }
    for (int device = 0; device < DEVICES; device++) {
        const int v = 20 + device;
        expectOn(device, {v, v, v, v, v, v, v, v, v, 12, 10, 13, 2 * v, v, 3 * v, v, v, 2 * v});
    }
    EXPECT(launches, DEVICES);

    int value = 0;
    CHECK(cudaMemcpyPeer(addresses[2], 2, addresses[1], 1, sizeof value));
    CHECK(cudaMemcpyFromSymbol(&value, table, sizeof value));
    EXPECT(value, 21);
    EXPECT(cudaMemcpyFromSymbol(&value, (const void *)table, sizeof value, sizeof table), cudaErrorInvalidValue);

    for (int device = 0; device < 2; device++) {
        cudaSetDevice(device);
        CHECK(cudaDeviceReset());
        expectOn(device, first);
    }
    expectOn(2, {22, 22, 22, 22, 22, 22, 22, 21, 22, 12, 11, 13, 44, 22, 66, 22, 21, 43});
    puts("ok");
}
