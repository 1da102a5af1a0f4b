/* What a cuBLAS handle adds to a call: its math mode, its pointer mode, its stream and its workspace. */
#pragma once

#include "call.h"
#include "library.h"

Outcome describeHandle(Call *call, Version version, void *handle, const void *alpha, const void *beta);
