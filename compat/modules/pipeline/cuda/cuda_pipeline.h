/* Written by ci/generate from compat/modules/pipeline/module.def; edit that. */
#pragma once

#include <cuda_pipeline_primitives.h>
