/* The element types as a vendor numbers them. The includer defines DataType, and DATA, which adds that vendor's prefix.
 */
#pragma once

#include <ambi/dialect/library_types.h>

static inline DataType vendorDataType(ambiLibraryType type) {
    static const DataType types[] = {DATA(R_32F), DATA(R_64F), DATA(R_16F), DATA(R_8I),  DATA(C_32F),
                                     DATA(C_64F), DATA(R_8U),  DATA(R_32I), DATA(R_16BF)};
    return types[type];
}
