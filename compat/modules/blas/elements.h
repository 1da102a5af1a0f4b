/* Elements whose type is known only at run time. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include <ambi/dialect/library_types.h>

static inline size_t bytesOf(ambiLibraryType type) {
    static const size_t bytes[] = {
        [AMBI_R_8I] = 1,  [AMBI_R_8U] = 1,  [AMBI_R_16F] = 2, [AMBI_R_16BF] = 2, [AMBI_R_32I] = 4,
        [AMBI_R_32F] = 4, [AMBI_R_64F] = 8, [AMBI_C_32F] = 8, [AMBI_C_64F] = 16};
    return bytes[type];
}

static inline bool isComplex(ambiLibraryType type) { return type == AMBI_C_32F || type == AMBI_C_64F; }

/* A complex element is a real part and then an imaginary one; any other is one component. */
static inline size_t componentsOf(ambiLibraryType type) { return isComplex(type) ? 2 : 1; }

/* These count in components, not elements. A store rounds to nearest, and saturates an integer. */
double ambiLoadComponent(const void *values, size_t index, ambiLibraryType type);
void ambiStoreComponent(void *values, size_t index, ambiLibraryType type, double value);

/* The number 1 in one of CBLAS's four types. */
const void *ambiOneOf(ambiLibraryType type);
