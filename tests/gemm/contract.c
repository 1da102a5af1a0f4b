/* The BLAS contract, in every mode, on the path that ambi chooses. */
#include <math.h>

#include "trial.h"

TestSuite(gemm, .init = requireDevice);

Test(gemm, meets_netlibs_bound_at_its_sizes) {
    static const int sizes[] = {0, 1, 2, 3, 5, 9};
    static const double alphas[] = {0, 1, 0.7}, betas[] = {0, 1, 1.3};
    for (int shape = 0; shape < 6 * 6 * 6; shape++) {
        for (int scalars = 0; scalars < 9; scalars++) {
            Trial trial = plainTrial(sizes[shape % 6], sizes[shape / 6 % 6], sizes[shape / 36]);
            setLayout(&trial, pick(8));
            setMode(&trial, pick(2) ? 0 : pick(MODES));
            trial.desc.alpha = alphas[scalars % 3];
            trial.desc.beta = betas[scalars / 3];
            trial.padding = 1;
            runTrial(trial);
        }
    }
}

Test(gemm, takes_random_shapes_in_every_mode) {
    const int most = isSlowDevice() ? 100 : 600;
    for (int i = 0; i < 4 * MODES; i++) {
        const int64_t unit = pick(2) ? 1 : 8;
        Trial trial =
            plainTrial(unit * (1 + pick(most) / unit), unit * (1 + pick(most) / unit), unit * (1 + pick(most) / unit));
        setLayout(&trial, pick(8));
        setMode(&trial, i % MODES);
        trial.desc.beta = pick(2);
        runTrial(trial);
    }
}

Test(gemm, stays_accurate_over_a_long_k) {
    for (int mode = 0; mode < MODES; mode++) {
        Trial trial = plainTrial(mode % 2 ? 1 : 9, 24, 5000);
        setMode(&trial, mode);
        runTrial(trial);
    }
}

Test(gemm, adds_many_slices_of_a_small_result) {
    for (int mode = 0; mode < MODES; mode++) {
        Trial trial = plainTrial(5, 11, 3000);
        setMode(&trial, mode);
        trial.desc.splitK = 40;
        runTrial(trial);
    }
}

Test(gemm, alpha_zero_ignores_nan_in_a_and_b) {
    for (int mode = 0; mode < MODES; mode++) {
        Trial trial = plainTrial(33, 17, 9);
        setMode(&trial, mode);
        trial.desc.alpha = 0;
        trial.desc.beta = 1.3;
        trial.desc.batchCount = 2;
        openTrial(&trial);
        *elementOf(&trial.a, 3, 3) = *elementOf(&trial.b, 3, 3) = NAN;
        finishTrial(&trial);
    }
}

Test(gemm, beta_zero_clears_nan_with_nothing_to_multiply) {
    for (int i = 0; i < 2 * MODES; i++) {
        Trial trial = plainTrial(33, 300, i % 2 ? 0 : 5);
        setMode(&trial, i / 2);
        trial.desc.alpha = i % 2;
        openTrial(&trial);
        for (size_t j = 0; j < trial.c.count; j++) trial.c.host[j] = NAN;
        finishTrial(&trial);
    }
}
