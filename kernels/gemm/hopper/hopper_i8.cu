/* Hopper's INT8 variants. The two share their kernel. */
#include "bytes.h"

namespace ambi::hopper {

struct Int8 : Bytes<int8_t, /* widest */ 256, 2 * finestWidthStep> {
    static constexpr const char *summary =
        "wgmma in INT8 fed by TMA, in persistent blocks whose tiles are as wide as fills the card";
};

static ambiVariant variants[] = {
    AMBI_HOPPER_BYTES_VARIANT(hopper_i8_128x256, Int8, 128),
    AMBI_HOPPER_BYTES_VARIANT(hopper_i8_64x256, Int8, 64),
};
AMBI_VARIANT_TABLE(hopper_i8, variants);

} // namespace ambi::hopper
