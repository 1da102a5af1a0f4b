#include "scale.h"

int main(void) {
    float *value = NULL;
    AMBI_CHECK(ambiMallocManaged((void **)&value, sizeof *value, ambiMemAttachGlobal));
    *value = 21;
    AMBI_CHECK(scale_launch(ambiDim3(1, 1, 1), ambiDim3(1, 1, 1), 0, NULL, (Scale){value, 2}));
    AMBI_CHECK(ambiDeviceSynchronize());
    printf("21 scaled by 2 is %g\n", *value);
    AMBI_CHECK(ambiFree(value));
    return 0;
}
