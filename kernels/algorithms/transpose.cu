/* The transpose. A tile turns in shared memory, so that both the reads and the writes run along rows. */
#include <ambi/ambi.h>

#include "arrays.h"

constexpr int edge = 64, rowsAtOnce = 8;
constexpr int64_t mostBlocks = 1 << 22; /* AMD counts a grid's threads in 32 bits */

static __global__ void __launch_bounds__(rowsAtOnce *edge)
    transposeTiles(int64_t rows, int64_t columns, const float *__restrict__ from, int64_t fromPitch,
                   float *__restrict__ to, int64_t toPitch) {
    __shared__ float tile[edge][edge + 1]; /* with the extra float, a column lies in different banks */
    const int x = (int)threadIdx.x, y = (int)threadIdx.y;
    const int64_t row = (int64_t)blockIdx.x * edge, column = (int64_t)blockIdx.y * edge;
    AMBI_UNROLL
    for (int i = 0; i < edge; i += rowsAtOnce)
        if (row + y + i < rows && column + x < columns) tile[y + i][x] = from[(row + y + i) * fromPitch + column + x];
    __syncthreads();
    AMBI_UNROLL
    for (int i = 0; i < edge; i += rowsAtOnce)
        if (column + y + i < columns && row + x < rows) to[(column + y + i) * toPitch + row + x] = tile[x][y + i];
}

ambiError_t ambiTransposeF32(int64_t rows, int64_t columns, const float *from, int64_t fromPitch, float *to,
                             int64_t toPitch, ambiStream_t stream) {
    AMBI_TRY(ambiValidateApart(__func__, {"from", from, rows, columns, fromPitch}, {"to", to, columns, rows, toPitch}));
    constexpr int64_t mostRows = mostBlocks * edge, mostColumns = int64_t{65535} * edge; /* for one grid */
    for (int64_t row = 0; row < rows && columns > 0; row += mostRows) {
        for (int64_t column = 0; column < columns; column += mostColumns) {
            const int64_t height = min(rows - row, mostRows), width = min(columns - column, mostColumns);
            const dim3 grid((unsigned)((height + edge - 1) / edge), (unsigned)((width + edge - 1) / edge));
            AMBI_TRY(ambiLaunch<transposeTiles>(grid, dim3(edge, rowsAtOnce), 0, stream, height, width,
                                                from + row * fromPitch + column, fromPitch, to + column * toPitch + row,
                                                toPitch));
        }
    }
    return ambiSuccess;
}
