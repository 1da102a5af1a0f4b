/* The cpu family cuts C into blocks that are far larger than the tiles which the other tests go round. */
#include "trial.h"

TestSuite(cpu_blocks, .init = requireDevice);

static void multiplyManyBlocks(Trial trial, const ambiGemmVariant *variant) {
    if (strcmp(variant->family, "cpu") != 0) return;
    if (bytesOf(variant->input) == 1 && variant->input != ambiI8) return; /* FP8 is cut as INT8 is */
    const int64_t shapes[][3] = {{2400, 9, variant->tileK + 1}, {7, 2100, variant->tileK + 1}, {1201, 1100, 2}};
    trial.integers = true;
    for (int i = 0; i < LENGTH(shapes); i++) {
        setLayout(&trial, pick(4));
        setShape(&trial, variant, shapes[i][0], shapes[i][1], shapes[i][2]);
        trial.desc.beta = pick(2);
        trial.desc.splitK = 1;
        runTrial(trial);
    }
}

Test(cpu_blocks, cover_a_large_result_exactly) { forEachVariant(multiplyManyBlocks); }
