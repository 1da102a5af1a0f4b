/* Written by ci/generate from the module.def files under compat/; edit that. */
#pragma once

#if __has_include(<ambi/dialect/amdgcn.h>)
#include <ambi/dialect/amdgcn.h>
#endif
#if __has_include(<ambi/dialect/lane_moves.h>)
#include <ambi/dialect/lane_moves.h>
#endif
#if __has_include(<ambi/dialect/scoped_atomics.h>)
#include <ambi/dialect/scoped_atomics.h>
#endif
#if __has_include(<ambi/dialect/sampling.h>)
#include <ambi/dialect/sampling.h>
#endif
#if __has_include(<ambi/dialect/references.h>)
#include <ambi/dialect/references.h>
#endif
