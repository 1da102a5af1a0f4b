/* Written by ci/generate from the module.def files under compat/; edit that. */
#pragma once

#if __has_include(<ambi/dialect/hip_driver.h>)
#include <ambi/dialect/hip_driver.h>
#endif
#if __has_include(<ambi/dialect/hip_textures.h>)
#include <ambi/dialect/hip_textures.h>
#endif
