/* Hopper's variants for FP32 inputs: the tile, and the FMAs of the product that an SM does in a cycle. */
#include "kernel.h"

namespace ambi::hopper {

AMBI_GEMM_HOPPER_SPLIT_VARIANT(hopper_split_128x192, 128, 192, 540);
AMBI_GEMM_HOPPER_SPLIT_VARIANT(hopper_split_128x128, 128, 128, 510);

AMBI_GEMM_HOPPER_TF32_VARIANT(hopper_tf32_128x256, 128, 256, 850);
AMBI_GEMM_HOPPER_TF32_VARIANT(hopper_tf32_128x128, 128, 128, 680);
AMBI_GEMM_HOPPER_TF32_VARIANT(hopper_tf32_128x64, 128, 64, 480);
AMBI_GEMM_HOPPER_TF32_VARIANT(hopper_tf32_64x64, 64, 64, 320);

} // namespace ambi::hopper
