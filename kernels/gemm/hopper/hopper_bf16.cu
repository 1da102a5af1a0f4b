/* Hopper's BF16 variants. The first two share their kernels. */
#include "narrow.h"

namespace ambi::hopper {

static ambiVariant variants[] = {
    AMBI_HOPPER_NARROW_VARIANT(hopper_bf16_128x256, Narrow<ambiBfloat16>, 128),
    AMBI_HOPPER_NARROW_VARIANT(hopper_bf16_64x256, Narrow<ambiBfloat16>, 64),
    AMBI_HOPPER_NARROW_VARIANT(hopper_bf16_turns, NarrowInTurns<ambiBfloat16>, 128),
};
AMBI_VARIANT_TABLE(hopper_bf16, variants);

} // namespace ambi::hopper
