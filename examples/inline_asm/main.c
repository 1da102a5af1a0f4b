/* Adds two vectors with inline assembly, launched from C and from C++, and times each with events. */
#include "../example.h"
#include "add.h"

enum { COUNT = 10000, BLOCK = 256, REPEATS = 20 };

typedef ambiError_t (*Launcher)(dim3, dim3, size_t, ambiStream_t, AddArguments);

static long run(const char *language, Launcher launch, AddArguments args, const int *a, const int *b) {
    const dim3 grid = ambiDim3((COUNT + BLOCK - 1) / BLOCK, 1, 1), block = ambiDim3(BLOCK, 1, 1);
    AMBI_CHECK(launch(grid, block, 0, NULL, args)); /* the first launch also loads the code */
    AMBI_CHECK(ambiMemset(args.sum, 0xFF, COUNT * sizeof(int)));

    const Stopwatch watch = startStopwatch();
    for (int i = 0; i < REPEATS; i++) AMBI_CHECK(launch(grid, block, 0, NULL, args));
    const double seconds = stopStopwatch(watch);

    static int sum[COUNT];
    AMBI_CHECK(ambiMemcpy(sum, args.sum, sizeof sum, ambiMemcpyDeviceToHost));
    long wrong = 0;
    for (int i = 0; i < COUNT; i++) wrong += sum[i] != a[i] + b[i];
    printf("Launched from %-3s %8.2f us a launch, %ld of %d wrong\n", language, 1e6 * seconds / REPEATS, wrong, COUNT);
    return wrong;
}

int main(void) {
    openDevice();
    static int a[COUNT], b[COUNT];
    for (int i = 0; i < COUNT; i++) {
        a[i] = 100 * i;
        b[i] = 7 - 3 * i;
    }
    int *memory = NULL;
    AMBI_CHECK(ambiMalloc((void **)&memory, 3 * sizeof a));
    int *onDeviceA = memory + COUNT, *onDeviceB = onDeviceA + COUNT;
    AMBI_CHECK(ambiMemcpy(onDeviceA, a, sizeof a, ambiMemcpyHostToDevice));
    AMBI_CHECK(ambiMemcpy(onDeviceB, b, sizeof b, ambiMemcpyHostToDevice));

    const AddArguments args = {memory, onDeviceA, onDeviceB, COUNT};
    long wrong = run("C", addVectors_launch, args, a, b);
    wrong += run("C++", launchFromCpp, args, a, b);
    AMBI_CHECK(ambiFree(memory));
    return verdict(wrong);
}
