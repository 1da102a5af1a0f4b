#include <cuda.h>
#include <stdio.h>

int main(void) {
    CUlibrary library;
    CUkernel kernel;
    CUfunction function;
    CUdeviceptr address;
    int value = 21;
    void *arguments[] = {&address};
    if (cuInit(0) || cuLibraryLoadFromFile(&library, "twice.cubin", NULL, NULL, 0, NULL, NULL, 0) ||
        cuLibraryGetKernel(&kernel, library, "twice") || cuKernelGetFunction(&function, kernel) ||
        cuMemAlloc(&address, sizeof value) || cuMemcpyHtoD(address, &value, sizeof value) ||
        cuLaunchKernel(function, 2, 1, 1, 1, 1, 1, 0, NULL, arguments, NULL) ||
        cuMemcpyDtoH(&value, address, sizeof value) || cuLibraryUnload(library) || cuMemFree(address))
        return 2;
    printf("%d from a module\n", value);
}
