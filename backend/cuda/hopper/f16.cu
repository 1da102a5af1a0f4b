/* Hopper's FP16 variants: the tile, and the FMAs that an SM does in a cycle. */
#include "kernel.h"

namespace ambi::hopper {

AMBI_GEMM_HOPPER_VARIANT(hopper_f16_128x256, __half, 128, 256, 1700);
AMBI_GEMM_HOPPER_VARIANT(hopper_f16_128x192, __half, 128, 192, 1540);
AMBI_GEMM_HOPPER_VARIANT(hopper_f16_128x128, __half, 128, 128, 1420);
AMBI_GEMM_HOPPER_VARIANT(hopper_f16_128x64, __half, 128, 64, 1150);
AMBI_GEMM_HOPPER_VARIANT(hopper_f16_64x64, __half, 64, 64, 650);

} // namespace ambi::hopper
