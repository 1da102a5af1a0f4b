/* HIP's names for textures and surfaces. */
#pragma once

#include <ambi/dialect/textures.h>

#include <ambi/dialect/generated/textures_hip.h>

#undef hipMemcpy3D
#undef hipMemcpy3DAsync
#undef hipGraphAddMemcpyNode
#undef hipGraphMemcpyNodeSetParams
#undef hipGraphExecMemcpyNodeSetParams
#define hipMemcpy3D ambiMemcpy3DWithArrays
#define hipMemcpy3DAsync ambiMemcpy3DAsyncWithArrays
#define hipGraphAddMemcpyNode ambiGraphAddMemcpyNodeWithArrays
#define hipGraphMemcpyNodeSetParams ambiGraphMemcpyNodeSetParamsWithArrays
#define hipGraphExecMemcpyNodeSetParams ambiGraphExecMemcpyNodeSetParamsWithArrays
