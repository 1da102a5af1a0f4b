/* One addition, as a real instruction on each instruction set. */
#include "add.h"

static AMBI_DEVICE int addInstruction(int a, int b) {
    int sum;
    AMBI_ASM(PTX, "add.s32 %0, %1, %2;" : "=r"(sum) : "r"(a), "r"(b))
    AMBI_ASM(GFX9, "v_add_u32_e64 %0, %1, %2" : "=v"(sum) : "v"(a), "v"(b))
    AMBI_ASM(GFX10_PLUS, "v_add_nc_u32_e64 %0, %1, %2" : "=v"(sum) : "v"(a), "v"(b))
    AMBI_ASM_FALLBACK(sum = a + b);
    return sum;
}

static AMBI_DEVICE void addElement(int *sum, const int *a, const int *b, int count) {
    const int i = (int)(blockIdx.x * blockDim.x + threadIdx.x);
    if (i < count) sum[i] = addInstruction(a[i], b[i]);
}

/* For C, a kernel takes one struct. */
AMBI_KERNEL(addVectors, args) { addElement(args.sum, args.a, args.b, args.count); }

/* For C++, it takes any parameters. */
static __global__ void addPlain(int *sum, const int *a, const int *b, int count) { addElement(sum, a, b, count); }

ambiError_t launchFromCpp(dim3 grid, dim3 block, size_t sharedBytes, ambiStream_t stream, AddArguments args) {
    return ambiLaunch(addPlain, grid, block, sharedBytes, stream, args.sum, args.a, args.b, args.count);
}
