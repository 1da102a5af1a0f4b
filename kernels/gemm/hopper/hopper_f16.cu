/* Hopper's FP16 variants. The first two share their kernels. */
#include "narrow.h"

namespace ambi::hopper {

static ambiVariant variants[] = {
    AMBI_HOPPER_NARROW_VARIANT(hopper_f16_128x256, Narrow<__half>, 128),
    AMBI_HOPPER_NARROW_VARIANT(hopper_f16_64x256, Narrow<__half>, 64),
    AMBI_HOPPER_NARROW_VARIANT(hopper_f16_turns, NarrowInTurns<__half>, 128),
};
AMBI_VARIANT_TABLE(hopper_f16, variants);

} // namespace ambi::hopper
