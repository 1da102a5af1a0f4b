/* Checks the kernel `scanRows`, which takes a block of 256 threads for each row, and a width that 256 divides. */
#pragma once

#include "../../dialect/programs/check.h"

int main() {
    const int rows = 3, width = 1024;
    int *values = managed<int>(rows * width);
    for (int i = 0; i < rows * width; i++) values[i] = i % 7;
    scanRows<<<rows, 256>>>(values, width);
    SYNC();
    for (int i = 0, wanted = 0; i < rows * width; i++) {
        wanted = (i % width ? wanted : 0) + i % 7;
        EXPECT(values[i], wanted);
    }
    puts("ok");
}
