/* Checks the kernel `sum`. The values are small integers, so any order of addition is exact. */
#pragma once

#include "../../dialect/programs/check.h"

int main() {
    const size_t count = 10000;
    float *values = managed<float>(count), *total = managed<float>(1), wanted = 0;
    for (size_t i = 0; i < count; i++) wanted += values[i] = (float)(i % 7);
    sum<<<4, 256>>>(values, count, total);
    SYNC();
    EXPECT(*total, wanted);
    puts("ok");
}
