/* A kernel's casts to an integer of a NaN or of a value out of range, which C++ leaves undefined and GPUs do not.
 * gcc_plugin.cpp, and under clang ambicc, make the code come here for them. */
#include <math.h>
#include <stdatomic.h>

#include "block.h"

/* A GPU converts to 32 or 64 bits, and a narrower type keeps the low bits of that. The vendors differ in two ways, and
 * the wave's size says which one the CPU poses as. */
long long ambiCpuCastOutOfRange(double value, int bits, int isSigned, int valueBytes, long long hostResult) {
    if (!ambiCpuThread.inKernel) return hostResult;
    const bool isAmd = ambiRunningGrid()->kernel.backend.waveSize == 64;
    const int width = bits > 32 ? 64 : 32;
    const uint64_t topBit = 1ULL << (width - 1);
    if (isnan(value)) return isAmd || (valueBytes == sizeof(float) && width == 32) ? 0 : (long long)topBit;
    if (isSigned || (isAmd && bits == 8)) {
        if (value <= -(double)topBit) return (long long)-topBit;
        return value >= (double)topBit ? (long long)(topBit - 1) : (long long)value;
    }
    if (value <= 0) return 0;
    return value >= 2 * (double)topBit ? -1 : (long long)(uint64_t)value;
}

/* As gcc lays it out. */
typedef struct {
    const char *file;
    uint32_t line;
} CastCheck;

/* Code that gcc compiles without the plugin has -fsanitize=float-cast-overflow, whose hook cannot change the result. */
__attribute__((weak)) void __ubsan_handle_float_cast_overflow(const CastCheck *check, uintptr_t value) {
    static atomic_flag hasWarned = ATOMIC_FLAG_INIT;
    (void)value;
    if (!ambiCpuThread.inKernel || atomic_flag_test_and_set(&hasWarned)) return;
    fprintf(
        stderr,
        "ambi: %s:%u: kernel %s casts a NaN or a value out of range to an integer, and does not get a GPU's result. "
        "Compile it with an ambicc that was built with gcc's plugin headers, or use __float2int_rz and its kin.\n",
        check->file, check->line, ambiRunningGrid()->kernel.name);
}
