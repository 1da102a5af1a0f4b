#include "byte_sums.h"

#include "device/byte_epilogue.h"

namespace ambi::gemm::cpu {

void addByteSums(const ambiProduct &product, const TilePlace &place, int64_t kTile, bool isFirst, const float *sums,
                 void *totals) {
    const int count = place.rows * place.pitch;
    float *floats = static_cast<float *>(totals);
    if (isFirst) __builtin_memset(totals, 0, count * sizeof(float));
    if (sumsIntegers(product)) {
        for (int i = 0; i < count; i++) addTo(static_cast<int *>(totals)[i], (int)sums[i]);
    } else if (!scalesBlocks(product)) {
        for (int i = 0; i < count; i++) floats[i] += sums[i];
    } else {
        float columnScales[mostTileColumns];
        for (int j = 0; j < place.pitch; j++)
            columnScales[j] = scaleOf(product.b, place.batch, place.firstColumn + j, kTile);
        for (int i = 0; i < place.rows; i++, floats += place.pitch, sums += place.pitch) {
            const float rowScale = scaleOf(product.a, place.batch, place.firstRow + i, kTile);
            for (int j = 0; j < place.pitch; j++) floats[j] += sums[j] * rowScale * columnScales[j];
        }
    }
}

void storeByteSums(const ambiProduct &product, const TilePlace &place, const void *totals) {
    constexpr int width = 4;
    const ByteEpilogue epilogue(product, place.batch, place.slice, place.firstRow, place.firstColumn, place.rows,
                                place.columns);
    for (int row = 0; row < place.rows; row++) {
        for (int column = 0; column < place.columns; column += width) {
            Outputs<int, width, 1> words = {{row}, {column}, {}};
            __builtin_memcpy(words.sums, static_cast<const int *>(totals) + row * place.pitch + column,
                             sizeof words.sums);
            epilogue.storeWords(words);
        }
    }
}

} // namespace ambi::gemm::cpu
