/* Hopper's variants for FP32 inputs: the tile, then ambiVariantSpeed's fmasPerCycle and rampDepth. */
#include "kernel.h"

namespace ambi::hopper {

AMBI_GEMM_HOPPER_SPLIT_VARIANT(hopper_split_128x192, 128, 192, 700, 213);
AMBI_GEMM_HOPPER_SPLIT_VARIANT(hopper_split_128x128, 128, 128, 704, 224);

AMBI_GEMM_HOPPER_TF32_VARIANT(hopper_tf32_128x256, 128, 256, 1205, 202);
AMBI_GEMM_HOPPER_TF32_VARIANT(hopper_tf32_128x192, 128, 192, 1110, 181);
AMBI_GEMM_HOPPER_TF32_VARIANT(hopper_tf32_128x128, 128, 128, 920, 140);
AMBI_GEMM_HOPPER_TF32_VARIANT(hopper_tf32_64x128, 64, 128, 637, 123);
AMBI_GEMM_HOPPER_TF32_VARIANT(hopper_tf32_64x64, 64, 64, 422, 97);

} // namespace ambi::hopper
