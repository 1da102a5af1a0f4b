/* What is particular to FP8 and INT8, in each of their variants. */
#include <math.h>

#include "trial.h"

TestSuite(eight_bit_types, .init = requireDevice);

/* Every code meets a few values, in A and then in B. With one term in each sum, each element is exact. */
static void multiplyEveryCode(Trial trial, const ambiGemmVariant *variant) {
    enum { CODES = 256, OTHERS = 8, DEPTH = 16 };
    static const unsigned char others[OTHERS] = {0x00, 0x80, 0x01, 0x38, 0xC5, 0x7B, 0x7C, 0xFE};
    if (bytesOf(variant->input) != 1) return;
    trial.desc.output = ambiF32;
    trial.integers = true;
    for (int inB = 0; inB < 2; inB++) {
        setShape(&trial, variant, inB ? OTHERS : CODES, inB ? CODES : OTHERS, DEPTH);
        openTrial(&trial);
        const int place = pick(DEPTH);
        for (int n = 0; n < (CODES + OTHERS) * DEPTH; n++) {
            const int line = n / DEPTH % CODES, k = n % DEPTH;
            const bool isOther = n / DEPTH >= CODES;
            const unsigned char code = isOther ? others[line] : (unsigned char)line;
            double *element = isOther == inB ? elementOf(&trial.a, line, k) : elementOf(&trial.b, k, line);
            *element = k == place ? loadElement(&code, variant->input, 0) : -0.0;
        }
        finishTrial(&trial);
    }
}

Test(eight_bit_types, give_each_code_its_value) { forEachVariant(multiplyEveryCode); }

/* The last block is short in each direction, and each pair of kinds comes up on a card. */
static void scaleInEachKind(Trial trial, const ambiGemmVariant *variant) {
    enum { KINDS = ambiScalePerBlock + 1 };
    if (bytesOf(variant->input) != 1) return;
    trial.integers = true;
    for (int i = 0; i < (isSlowDevice() ? KINDS : KINDS * KINDS); i++) {
        const int64_t longSide = isSlowDevice() ? 130 : 264, shortSide = isSlowDevice() ? 9 : 136;
        do varyOutput(&trial);
        while (trial.desc.output == ambiI32);
        trial.isScaled[0] = trial.isScaled[1] = true;
        trial.desc.scaleA.kind = (ambiScaleKind)(i % KINDS);
        trial.desc.scaleB.kind = (ambiScaleKind)((i ^ 1 ^ i / KINDS) % KINDS);
        const bool hasBlocks = trial.desc.scaleA.kind > ambiScalePerRow || trial.desc.scaleB.kind > ambiScalePerRow;
        if (hasBlocks && !takesBlockScales(&trial)) continue;
        setLayout(&trial, i % 2 ? 2 : pick(8));
        trial.desc.splitK = 1 + pick(2);
        setShape(&trial, variant, i % 2 ? longSide : shortSide, i % 2 ? shortSide : longSide,
                 isSlowDevice() ? 144 : 400);
        runTrial(trial);
    }
}

Test(eight_bit_types, apply_each_kind_of_scale_to_its_own_values) { forEachVariant(scaleInEachKind); }

/* Alpha and beta wrap anywhere. The sums themselves take a k past 2^17, which is too slow for an emulated device. */
static void overflowSums(Trial trial, const ambiGemmVariant *variant) {
    if (variant->input != ambiI8) return;
    for (int splitK = 1; splitK <= 2; splitK++) {
        setShape(&trial, variant, 3, 5, isSlowDevice() ? 256 : 300000);
        trial.desc.alpha = isSlowDevice() ? 1000003 : 3;
        trial.desc.beta = INT32_MIN + 1;
        trial.desc.splitK = splitK;
        openTrial(&trial);
        for (int64_t k = 0; k < trial.desc.k; k++) {
            *elementOf(&trial.a, 0, k) = *elementOf(&trial.b, k, 0) = INT8_MIN;
            *elementOf(&trial.a, 1, k) = INT8_MAX;
        }
        finishTrial(&trial);
    }
}

Test(eight_bit_types, int8_is_exact_modulo_2_to_the_32) { forEachVariant(overflowSums); }
