/* The functions to which ambicc lowers inline PTX, as the module's instructions.def names them, and CUDA's conversions
 * between address spaces. */
#pragma once

#include <ambi/dialect/ptx/barriers.h>
#include <ambi/dialect/ptx/floats.h>
#include <ambi/dialect/ptx/integers.h>
#include <ambi/dialect/ptx/lanes.h>
#include <ambi/dialect/ptx/matrices.h>
#include <ambi/dialect/ptx/memory.h>

/* Only a shared address differs from its generic one. */
#define AMBI_ADDRESS_SPACE(name, space)                                                                                \
    AMBI_DEVICE size_t __cvta_generic_to_##name(const void *pointer) {                                                 \
        return ambi::ptx::addressIn<ambi::ptx::Space::space>((uintptr_t)pointer);                                      \
    }                                                                                                                  \
    AMBI_DEVICE void *__cvta_##name##_to_generic(size_t address) {                                                     \
        return ambi::ptx::pointerTo<ambi::ptx::Space::space>(address);                                                 \
    }

AMBI_ADDRESS_SPACE(shared, Shared)
AMBI_ADDRESS_SPACE(global, Global)
AMBI_ADDRESS_SPACE(constant, Generic)
AMBI_ADDRESS_SPACE(grid_constant, Generic)
AMBI_ADDRESS_SPACE(local, Generic)
#undef AMBI_ADDRESS_SPACE
