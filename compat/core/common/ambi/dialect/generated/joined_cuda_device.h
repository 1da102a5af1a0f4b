/* Written by ci/generate from the module.def files under compat/; edit that. */
#pragma once

#if __has_include(<ambi/dialect/ptx.h>)
#include <ambi/dialect/ptx.h>
#endif
#if __has_include(<ambi/dialect/simd.h>)
#include <ambi/dialect/simd.h>
#endif
#if __has_include(<ambi/dialect/dpx.h>)
#include <ambi/dialect/dpx.h>
#endif
#if __has_include(<ambi/dialect/sampling.h>)
#include <ambi/dialect/sampling.h>
#endif
#if __has_include(<ambi/dialect/references.h>)
#include <ambi/dialect/references.h>
#endif
