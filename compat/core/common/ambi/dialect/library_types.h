/* The element types that the vendors' libraries name: real or complex, bits, and kind. */
#pragma once

typedef enum ambiLibraryType {
    AMBI_R_32F,
    AMBI_R_64F,
    AMBI_R_16F,
    AMBI_R_8I,
    AMBI_C_32F,
    AMBI_C_64F,
    AMBI_R_8U,
    AMBI_R_32I,
    AMBI_R_16BF
} ambiLibraryType;
