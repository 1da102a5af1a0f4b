/* Until leave_volta.h, NV_IF_TARGET takes the branches for Volta, where libcu++'s barriers are plain atomics and its
 * asynchronous copies plain copies. The pairs may nest. */
#include <cuda/ptx>

#pragma push_macro("_NV_TARGET_BOOL___NV_PROVIDES_SM_80")
#pragma push_macro("_NV_TARGET_BOOL___NV_PROVIDES_SM_90")
#undef _NV_TARGET_BOOL___NV_PROVIDES_SM_80
#undef _NV_TARGET_BOOL___NV_PROVIDES_SM_90
#define _NV_TARGET_BOOL___NV_PROVIDES_SM_80 0
#define _NV_TARGET_BOOL___NV_PROVIDES_SM_90 0
