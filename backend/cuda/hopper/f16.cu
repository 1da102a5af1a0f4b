/* Hopper's FP16 variants: the tile, then ambiVariantSpeed's fmasPerCycle and rampDepth. */
#include "kernel.h"

namespace ambi::hopper {

AMBI_GEMM_HOPPER_VARIANT(hopper_f16_128x256, __half, 128, 256, 2190, 223);
AMBI_GEMM_HOPPER_VARIANT(hopper_f16_128x192, __half, 128, 192, 2040, 204);
AMBI_GEMM_HOPPER_VARIANT(hopper_f16_128x128, __half, 128, 128, 1780, 163);
AMBI_GEMM_HOPPER_VARIANT(hopper_f16_128x64, __half, 128, 64, 1215, 100);
AMBI_GEMM_HOPPER_VARIANT(hopper_f16_64x128, __half, 64, 128, 1260, 135);
AMBI_GEMM_HOPPER_VARIANT(hopper_f16_64x64, __half, 64, 64, 780, 100);

} // namespace ambi::hopper
