/* The matmul ladder: naive, tiled, and the path tuned for this platform. Usage: matmul [n] */
#include <math.h>

#include <ambi/gemm.h>

#include "../example.h"
#include "rungs.h"

enum { DEFAULT_SIZE = 512, LARGEST_SIZE = 65535 };

static dim3 gridFor(int n) { return ambiDim3((unsigned)(n + TILE - 1) / TILE, (unsigned)(n + TILE - 1) / TILE, 1); }

static ambiError_t naive(Matrices m) { return multiplyNaive_launch(gridFor(m.n), ambiDim3(TILE, TILE, 1), 0, NULL, m); }
static ambiError_t tiled(Matrices m) { return multiplyTiled_launch(gridFor(m.n), ambiDim3(TILE, TILE, 1), 0, NULL, m); }
static ambiError_t tuned(Matrices m) {
    return ambiSgemm(ambiRowMajor, ambiNoTrans, ambiNoTrans, m.n, m.n, m.n, 1, m.a, m.n, m.b, m.n, 0, m.c, m.n, NULL);
}

typedef ambiError_t (*Rung)(Matrices);

static size_t bytesOf(int n) { return (size_t)n * (size_t)n * sizeof(float); }

static float *randomMatrix(int n) {
    float *onHost = NULL, *onDevice = NULL;
    AMBI_CHECK(ambiMalloc((void **)&onDevice, bytesOf(n)));
    AMBI_CHECK(ambiMallocHost((void **)&onHost, bytesOf(n)));
    for (size_t i = 0; i < (size_t)n * (size_t)n; i++) onHost[i] = (float)(2 * drand48() - 1);
    AMBI_CHECK(ambiMemcpy(onDevice, onHost, bytesOf(n), ambiMemcpyHostToDevice));
    AMBI_CHECK(ambiFreeHost(onHost));
    return onDevice;
}

static double secondsEach(Rung rung, Matrices m, int repeats) {
    const Stopwatch watch = startStopwatch();
    for (int i = 0; i < repeats; i++) AMBI_CHECK(rung(m));
    return stopStopwatch(watch) / repeats;
}

static long countWrongElements(Matrices m) {
    unsigned long long *counter = allocateShared(sizeof *counter);
    *counter = 0;
    AMBI_CHECK(countWrong_launch(gridFor(m.n), ambiDim3(TILE, TILE, 1), 0, NULL, (Check){m, counter}));
    AMBI_CHECK(ambiDeviceSynchronize());
    const long wrong = (long)*counter;
    AMBI_CHECK(ambiFree(counter));
    return wrong;
}

static void explain(Matrices m, double seconds, const ambiDeviceProp *device) {
    const double flops = 2 * pow(m.n, 3), bytes = 3 * (double)bytesOf(m.n);
    printf("\nArithmetic intensity: %.1f FLOP/byte, with each matrix moved once\n", flops / bytes);
    printf("Bandwidth of the tuned rung: %.2f GB/s", bytes / seconds / 1e9);
    if (device->peakBandwidth > 0)
        printf(", %.1f%% of the peak of %.0f GB/s\nArithmetic is the limit above %.1f FLOP/byte\n",
               100 * bytes / seconds / device->peakBandwidth, device->peakBandwidth / 1e9,
               device->peakFlops / device->peakBandwidth);
    else printf("; this device reports no peak\n");

    const ambiGemmDesc desc = {.m = m.n, .n = m.n, .k = m.n, .lda = m.n, .ldb = m.n, .ldc = m.n, .alpha = 1};
    ambiGemmPlan plan;
    AMBI_CHECK(ambiGemmGetPlan(&plan, &desc, m.a, m.b, m.c));
    printf("The tuned path on %s is %s", ambiGetBuildInfo()->platform, plan.variant->name);
    if (plan.splitK > 1) printf(", with K split in %d", plan.splitK);
    printf(": %s\n", plan.variant->summary);
}

static int parseSize(int argc, char **argv) {
    char *rest = "";
    const long n = argc > 1 ? strtol(argv[1], &rest, 10) : DEFAULT_SIZE;
    if (argc <= 2 && !*rest && n >= 1 && n <= LARGEST_SIZE) return (int)n;
    fprintf(stderr, "usage: matmul [n], where n is from 1 to %d and %d unless given\n", LARGEST_SIZE, DEFAULT_SIZE);
    exit(2);
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        Rung run;
    } ladder[] = {{"naive", naive}, {"tiled 16x16", tiled}, {"tuned", tuned}};

    Matrices m = {.n = parseSize(argc, argv)};
    const ambiDeviceProp device = openDevice();
    m.a = randomMatrix(m.n);
    m.b = randomMatrix(m.n);
    AMBI_CHECK(ambiMalloc((void **)&m.c, bytesOf(m.n)));
    printf("Multiplying %d x %d matrices in FP32\n\n%-12s %10s %9s %10s  %s\n", m.n, m.n, "rung", "time (ms)",
           "speed-up", "GFLOP/s", "verdict");

    long wrong = 0;
    double naiveSeconds = 0, seconds = 0;
    for (int i = 0; i < 3; i++) {
        const double warmUp = secondsEach(ladder[i].run, m, 1);
        AMBI_CHECK(ambiMemset(m.c, 0xFF, bytesOf(m.n))); /* NaNs, so that an element never written is wrong */
        seconds = secondsEach(ladder[i].run, m, (int)fmin(ceil(0.1 / warmUp), 50));
        if (i == 0) naiveSeconds = seconds;
        const long wrongHere = countWrongElements(m);
        printf("%-12s %10.3f %8.1fx %10.1f  %s\n", ladder[i].name, 1e3 * seconds, naiveSeconds / seconds,
               2e-9 * pow(m.n, 3) / seconds, wrongHere ? "WRONG" : "correct");
        fflush(stdout);
        wrong += wrongHere;
    }
    explain(m, seconds, &device);
    AMBI_CHECK(ambiFree((void *)m.a));
    AMBI_CHECK(ambiFree((void *)m.b));
    AMBI_CHECK(ambiFree(m.c));
    return verdict(wrong);
}
