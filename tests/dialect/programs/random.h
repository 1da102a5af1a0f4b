/* The random numbers are cuRAND's. The answers were recorded from cuRAND 10.4's own device functions and host
 * generators, run on the host. On NVIDIA, CUDA source runs this against that library again; with the argument "host"
 * it needs no card. */
#pragma once

#include <math.h>
#include <string.h>

#include "check.h"

#ifdef AMBI_DIALECT_HIP
#define RAND(name) hiprand##name
#define RAND_CONSTANT(name) HIPRAND_##name
#else
#define RAND(name) curand##name
#define RAND_CONSTANT(name) CURAND_##name
#endif

#define BOTH __host__ __device__ inline

/* Of a run of values: a hash of those that must be the same bits, and weighted sums of the normal ones. */
struct Digest {
    unsigned hash;
    double singles, doubles;
    int count;

    BOTH void exact(unsigned word) { hash = (hash ^ hash >> 15 ^ word) * 0x9e3779b1; }
    BOTH void exact(double value) {
        unsigned words[2];
        memcpy(words, &value, sizeof value);
        exact(words[0]);
        exact(words[1]);
    }
    BOTH void near(float value) { singles += value * (1 + count++ % 7); }
    BOTH void near(double value) { doubles += value * (1 + count++ % 7); }
    template <class Pair> BOTH void exact2(Pair pair) { exact(pair.x), exact(pair.y); }
    template <class Four> BOTH void exact4(Four four) { exact2(four), exact(four.z), exact(four.w); }
    template <class Pair> BOTH void near2(Pair pair) { near(pair.x), near(pair.y); }
    template <class Four> BOTH void near4(Four four) { near2(four), near(four.z), near(four.w); }
};

struct Answer {
    unsigned hash;
    double singles, doubles;
};

static void expectAnswer(Digest got, Answer wanted, const char *what, int number) {
    const double singleTolerance = 2e-3, doubleTolerance = 1e-9; /* a card's single sines are approximate */
    if (got.hash == wanted.hash && fabs(got.singles - wanted.singles) < singleTolerance &&
        fabs(got.doubles - wanted.doubles) < doubleTolerance)
        return;
    printf("%s %d gave {0x%08x, %.5f, %.11f}\n", what, number, got.hash, got.singles, got.doubles);
    exit(1);
}

template <class State> BOTH void drawOwnForms(State *, Digest &) {}

BOTH void drawOwnForms(RAND(StateMRG32k3a_t) * state, Digest &digest) {
    skipahead_subsequence(0x4000000000003, state);
    digest.exact(RAND()(state));
}

/* From each of the four places in a counter's words. */
BOTH void drawOwnForms(RAND(StatePhilox4_32_10_t) * state, Digest &digest) {
    for (int place = 0; place < 4; place++) {
        digest.exact(RAND()(state));
        digest.exact4(RAND(4)(state));
        digest.exact4(RAND(_uniform4)(state));
        digest.exact2(RAND(_uniform2_double)(state));
        digest.exact4(RAND(_uniform4_double)(state));
    }
    digest.near4(RAND(_normal4)(state));
    digest.near4(RAND(_normal4_double)(state));
    digest.near4(RAND(_log_normal4)(state, 0.5f, 0.25f));
    digest.near4(RAND(_log_normal4_double)(state, 0.5, 0.25));
}

struct Start {
    unsigned long long seed, subsequence, offset;
};

/* Three normal values leave a spare one, which a log-normal call must not take. */
template <class State> BOTH Digest drawEveryForm(Start start) {
    Digest digest = {};
    State state;
    RAND(_init)(start.seed, start.subsequence, start.offset, &state);
    digest.exact(RAND()(&state));
    digest.exact(RAND(_uniform)(&state));
    digest.exact(RAND(_uniform_double)(&state));
    for (int i = 0; i < 3; i++) {
        digest.near(RAND(_normal)(&state));
        digest.near(RAND(_normal_double)(&state));
    }
    for (int i = 0; i < 2; i++) {
        digest.near(RAND(_log_normal)(&state, 0.5f, 0.25f));
        digest.near(RAND(_log_normal_double)(&state, 0.5, 0.25));
    }
    digest.near2(RAND(_normal2)(&state));
    digest.near2(RAND(_normal2_double)(&state));
    digest.near2(RAND(_log_normal2)(&state, 0.5f, 0.25f));
    digest.near2(RAND(_log_normal2_double)(&state, 0.5, 0.25));
    skipahead(start.seed ^ 7, &state);
    digest.exact(RAND()(&state));
    skipahead_sequence(start.offset ^ 5, &state);
    digest.exact(RAND()(&state));
    drawOwnForms(&state, digest);
    return digest;
}

enum { GENERATORS = 3, STARTS = 3, CASES = GENERATORS * STARTS };

/* The last start takes every length of jump. */
BOTH Digest drawCase(int number) {
    const Start starts[STARTS] = {{0, 0, 0}, {1234, 1000003, 77777}, {0xfedcba9876543210, ~0ull, ~0ull}};
    const Start start = starts[number % STARTS];
    switch (number / STARTS) {
    case 0: return drawEveryForm<RAND(State)>(start);
    case 1: /* whose subsequences have 51 bits */
        return drawEveryForm<RAND(StateMRG32k3a_t)>({start.seed, start.subsequence % (1ull << 51), start.offset});
    default: return drawEveryForm<RAND(StatePhilox4_32_10_t)>(start);
    }
}

static const Answer caseAnswers[CASES] = {
    {0xf9c8c187, 14.62155, 41.67115098280}, {0x926aa561, 35.11842, 29.59431912180},
    {0x220207b7, 2.69574, 7.90056613905},   {0x39ed4a71, 30.07924, 29.18667241483},
    {0xab45ccb7, 24.96006, 15.06522433790}, {0x708696a7, 21.68834, 24.72391920572},
    {0x99f6b606, 42.15807, 32.53898970147}, {0xb0d61357, 79.36259, 38.47229715347},
    {0xb6739cae, 83.54320, 41.32104081920},
};

static __global__ void drawCases(Digest *digests) { digests[threadIdx.x] = drawCase(threadIdx.x); }

enum { MOST_VALUES = 300000, FEW = 6 }; /* the first is more than one value from every subsequence */

/* Calls that end inside a group, mix their types, and change settings on the way. The host can read `memory`. */
static Digest generateEveryForm(RAND(Generator_t) generator, void *memory, bool onDevice) {
    unsigned *words = (unsigned *)memory;
    float *singles = (float *)memory;
    double *doubles = (double *)memory;
    Digest digest = {};
    const auto finish = [=](RAND(Status_t) status) {
        CHECK(status);
        if (onDevice) SYNC();
    };
    const auto drawWords = [&](int count) {
        finish(RAND(Generate)(generator, words, count));
        for (int i = 0; i < count; i++) digest.exact(words[i]);
    };
    drawWords(3);
    finish(RAND(GenerateUniformDouble)(generator, doubles, MOST_VALUES));
    for (int i = 0; i < MOST_VALUES; i++) digest.exact(doubles[i]);
    finish(RAND(GenerateUniform)(generator, singles, 5));
    for (int i = 0; i < 5; i++) digest.exact(singles[i]);
    finish(RAND(GenerateNormal)(generator, singles, FEW, 1, 2));
    for (int i = 0; i < FEW; i++) digest.near(singles[i]);
    finish(RAND(GenerateNormalDouble)(generator, doubles, FEW, 1, 2));
    for (int i = 0; i < FEW; i++) digest.near(doubles[i]);
    finish(RAND(GenerateLogNormal)(generator, singles, FEW, 0.5f, 0.25f));
    for (int i = 0; i < FEW; i++) digest.near(singles[i]);
    finish(RAND(GenerateLogNormalDouble)(generator, doubles, FEW, 0.5, 0.25));
    for (int i = 0; i < FEW; i++) digest.near(doubles[i]);

    CHECK(RAND(SetPseudoRandomGeneratorSeed)(generator, 0)); /* which it was */
    drawWords(5);
    CHECK(RAND(SetGeneratorOrdering)(generator, RAND_CONSTANT(ORDERING_PSEUDO_LEGACY)));
    CHECK(RAND(SetPseudoRandomGeneratorSeed)(generator, 0x123456789));
    drawWords(4100);
    CHECK(RAND(GenerateSeeds)(generator));
    drawWords(5);
    CHECK(RAND(SetGeneratorOffset)(generator, 0x10000000003));
    drawWords(4100);
    return digest;
}

static const Answer generatorAnswers[GENERATORS] = {
    {0x0d35bb7a, 39.25935, 33.37823140758},
    {0xa61396d7, 68.01921, 114.97600537136},
    {0xed369bb9, 39.30064, 74.34459963275},
};

static void checkGenerators(void *memory, bool onDevice) {
    const RAND(RngType_t) types[GENERATORS] = {RAND_CONSTANT(RNG_PSEUDO_DEFAULT), RAND_CONSTANT(RNG_PSEUDO_MRG32K3A),
                                               RAND_CONSTANT(RNG_PSEUDO_PHILOX4_32_10)};
    for (int i = 0; i < GENERATORS; i++) {
        RAND(Generator_t) generator;
        CHECK(onDevice ? RAND(CreateGenerator)(&generator, types[i]) : RAND(CreateGeneratorHost)(&generator, types[i]));
        expectAnswer(generateEveryForm(generator, memory, onDevice), generatorAnswers[i], "generator", i);
        EXPECT(RAND(GenerateNormal)(generator, (float *)memory, 3, 0, 1),
               types[i] == RAND_CONSTANT(RNG_PSEUDO_PHILOX4_32_10) ? 0 : RAND_CONSTANT(STATUS_LENGTH_NOT_MULTIPLE));
        EXPECT(RAND(SetQuasiRandomGeneratorDimensions)(generator, 2), RAND_CONSTANT(STATUS_TYPE_ERROR));
        EXPECT(RAND(SetGeneratorOrdering)(generator, (RAND(Ordering_t))0), RAND_CONSTANT(STATUS_OUT_OF_RANGE));
        CHECK(RAND(DestroyGenerator)(generator));
    }
    EXPECT(RAND(Generate)(nullptr, (unsigned *)memory, 1), RAND_CONSTANT(STATUS_NOT_INITIALIZED));
}

static int checkRandomNumbers(int argc, char **argv) {
    static double onHost[MOST_VALUES];
    static_assert(sizeof(RAND(State)) == 48 && sizeof(RAND(StateMRG32k3a_t)) == 48, "cuRAND's layouts");
    static_assert(sizeof(RAND(StatePhilox4_32_10_t)) == 64, "cuRAND's layout");
    for (int i = 0; i < CASES; i++) expectAnswer(drawCase(i), caseAnswers[i], "on the host, case", i);
    checkGenerators(onHost, false);
    if (argc < 2 || strcmp(argv[1], "host") != 0) {
        Digest *digests = managed<Digest>(CASES);
        drawCases<<<1, CASES>>>(digests);
        SYNC();
        for (int i = 0; i < CASES; i++) expectAnswer(digests[i], caseAnswers[i], "in a kernel, case", i);
        checkGenerators(managed<double>(MOST_VALUES), true);
    }
    puts("ok");
    return 0;
}
