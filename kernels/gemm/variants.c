/* The variants built in. CMake writes variants.def from AMBI_GEMM. */
#include "variant.h"

#define AMBI_VARIANT(name) extern ambiVariant ambiGemm_##name;
#include "variants.def"
#undef AMBI_VARIANT

#define AMBI_VARIANT(name) &ambiGemm_##name.about,
static const ambiGemmVariant *const variants[] = {
#include "variants.def"
};

const ambiGemmVariant *ambiGemmGetVariant(int index) {
    return index >= 0 && index < (int)(sizeof variants / sizeof variants[0]) ? variants[index] : NULL;
}
