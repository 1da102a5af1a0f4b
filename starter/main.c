#include "scale.h"

enum { COUNT = 1000, THREADS = 256, BLOCKS = (COUNT + THREADS - 1) / THREADS };

int main(void) {
    float values[COUNT], *onDevice = NULL;
    for (int i = 0; i < COUNT; i++) values[i] = (float)i;

    AMBI_CHECK(ambiMalloc((void **)&onDevice, sizeof values));
    AMBI_CHECK(ambiMemcpy(onDevice, values, sizeof values, ambiMemcpyHostToDevice));
    AMBI_CHECK(scale_launch(ambiDim3(BLOCKS, 1, 1), ambiDim3(THREADS, 1, 1), 0, NULL, (Scale){onDevice, COUNT, 2}));
    AMBI_CHECK(ambiMemcpy(values, onDevice, sizeof values, ambiMemcpyDeviceToHost));
    AMBI_CHECK(ambiFree(onDevice));

    int right = 0;
    for (int i = 0; i < COUNT; i++) right += values[i] == (float)(2 * i);
    printf("%d of %d values doubled on the %s back end\n", right, COUNT, ambiGetBuildInfo()->backend);
    return right == COUNT ? EXIT_SUCCESS : EXIT_FAILURE;
}
