/* A matrix-core kernel written once: y = relu(x w + bias), with FP16 inputs and FP32 sums. It runs on mma.sync, MFMA
 * or WMMA, and on the CPU on a model of the instruction for its wave size. */
#include <ambi/tile.h>

#include "example.h"

constexpr int rows = 100, columns = 72, depth = 88; /* none a multiple of the tile */
constexpr int tileSize = 16, wavesInBlock = 4;

struct Layer {
    __half x[rows][depth], w[depth][columns];
    float bias[columns], y[rows][columns];
};

/* Each wave takes one tile. The sums never leave its registers before the bias and the activation. */
static __global__ void applyLayer(Layer *layer) {
    using Tile = ambiTile<__half>;
    const int top = ((int)blockIdx.y * wavesInBlock + ambiWaveId()) * tileSize, left = (int)blockIdx.x * tileSize;
    const __half zero = __float2half(0);
    Tile tile;
    for (int first = 0; first < depth; first += Tile::k) {
        const auto x = Tile::gather([&](int row, int k) {
            return top + row < rows && first + k < depth ? layer->x[top + row][first + k] : zero;
        });
        const auto w = Tile::gather([&](int column, int k) {
            return left + column < columns && first + k < depth ? layer->w[first + k][left + column] : zero;
        });
        tile.multiplyAdd(x, w);
    }
    AMBI_UNROLL
    for (int i = 0; i < Tile::count; i++) {
        const int row = top + Tile::row(i), column = left + Tile::column(i);
        if (row < rows && column < columns) layer->y[row][column] = fmaxf(tile.sums[i] + layer->bias[column], 0);
    }
}

/* Small multiples of 1/8, so that the right answer is exact. */
static float smallValue() { return (float)(lrand48() % 17 - 8) / 8; }

int main() {
    const ambiDeviceProp device = openDevice();
    auto *layer = static_cast<Layer *>(allocateShared(sizeof(Layer)));
    for (int i = 0; i < rows * depth; i++) layer->x[i / depth][i % depth] = __float2half(smallValue());
    for (int i = 0; i < depth * columns; i++) layer->w[i / columns][i % columns] = __float2half(smallValue());
    for (float &bias : layer->bias) bias = smallValue();
    memset(layer->y, 0xFF, sizeof layer->y);

    const dim3 grid((columns - 1) / tileSize + 1, (rows - 1) / (tileSize * wavesInBlock) + 1);
    AMBI_CHECK(ambiLaunch(applyLayer, grid, wavesInBlock * device.warpSize, 0, nullptr, layer));
    AMBI_CHECK(ambiDeviceSynchronize());

    long wrong = 0;
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            float sum = layer->bias[column];
            for (int k = 0; k < depth; k++) sum += __half2float(layer->x[row][k]) * __half2float(layer->w[k][column]);
            wrong += layer->y[row][column] != fmaxf(sum, 0);
        }
    }
    printf("relu(x w + bias), %d x %d x %d: %ld wrong\n", rows, columns, depth, wrong);
    AMBI_CHECK(ambiFree(layer));
    return verdict(wrong);
}
