/* A host file, for the host's own compiler. */
#include <hip/hip_runtime_api.h>
#include <stdio.h>

#include "scale.h"

int main(void) {
    float *values = NULL;
    int reported = 0;
    if (hipDeviceGetAttribute(&reported, hipDeviceAttributeWarpSize, 0) != hipSuccess ||
        hipMallocManaged((void **)&values, 2 * sizeof *values, hipMemAttachGlobal) != hipSuccess)
        return puts("no device") < 0;
    values[1] = 21;
    const int lanes = scale(values, 2);
    printf("%g, lanes %d of %d\n", values[1], lanes, reported);
    return 0;
}
