/* The variants built in. CMake writes variant_files.def, with a row for each file of the chosen family. */
#include "variant.h"

#define AMBI_VARIANT_FILE(name) extern ambiVariantTable ambiVariants_##name;
#include "variant_files.def"
#undef AMBI_VARIANT_FILE

#define AMBI_VARIANT_FILE(name) &ambiVariants_##name,
static const ambiVariantTable *const tables[] = {
#include "variant_files.def"
};

const ambiGemmVariant *ambiGemmGetVariant(int index) {
    for (size_t i = 0; i < sizeof tables / sizeof *tables && index >= 0; i++) {
        if (index < tables[i]->count) return &tables[i]->variants[index].about;
        index -= tables[i]->count;
    }
    return NULL;
}
