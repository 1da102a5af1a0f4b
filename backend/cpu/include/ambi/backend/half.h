/* The 16-bit types in software. */
#pragma once

#include <ambi/portable/narrow_formats.h>

namespace ambi {
using HalfFormat = SoftwareHalf;
} // namespace ambi

#define AMBI_HALF_FMA ambi::narrowFma

#include <ambi/portable/narrow_types.h>
