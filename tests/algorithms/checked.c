/* Each algorithm over several blocks, in buffers of exactly its size, aligned and not, for the checker to watch. */
#include <ambi/algorithms.h>

#include "../../examples/example.h"

enum { ROWS = 257, COLUMNS = 259, COUNT = ROWS * COLUMNS };

static float at(const float *values, int index) {
    float value = 0;
    AMBI_CHECK(ambiMemcpy(&value, values + index, sizeof value, ambiMemcpyDeviceToHost));
    return value;
}

int main(void) {
    long wrong = 0;
    for (int offset = 0; offset < 2; offset++) {
        float *ones = allocateShared((offset + COUNT) * sizeof(float)), *sums = NULL;
        for (int i = offset; i < offset + COUNT; i++) ones[i] = 1;
        AMBI_CHECK(ambiMalloc((void **)&sums, COUNT * sizeof(float)));
        AMBI_CHECK(ambiSumF32(ones + offset, COUNT, sums, NULL));
        wrong += at(sums, 0) != COUNT;
        AMBI_CHECK(ambiInclusiveScanF32(ones + offset, COUNT, sums, NULL));
        wrong += at(sums, COUNT - 1) != COUNT;
        AMBI_CHECK(ambiExclusiveScanF32(ones + offset, COUNT, ones + offset, NULL));
        AMBI_CHECK(ambiTransposeF32(ROWS, COLUMNS, ones + offset, COLUMNS, sums, ROWS, NULL));
        wrong += at(sums, ROWS + 2) != 2 * COLUMNS + 1;
        AMBI_CHECK(ambiFree(ones));
        AMBI_CHECK(ambiFree(sums));
    }
    return verdict(wrong);
}
