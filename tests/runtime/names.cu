/* Every name in api.def exists on this back end, and every function links. */
#include <ambi/ambi.h>
#include <ambi/half.h>

#include "support/verdict.h"

#define ROW_TYPE(name, detail) using ::name;
#define ROW_ENUM ROW_TYPE
#define ROW_VECTOR ROW_TYPE
#define ROW_HALF_TYPE ROW_TYPE
#if defined(__NVCC__) && !defined(__CUDA_ARCH__)
#define ROW_INTRINSIC(name, detail) /* nvcc hides these from the host's compiler */
#else
#define ROW_INTRINSIC ROW_TYPE
#endif
#if LACKS_BFLOAT16_FUNCTIONS
#define ROW_HALF(name, detail)
#else
#define ROW_HALF ROW_INTRINSIC
#endif
#define ROW_WRITTEN ROW_TYPE
#define ROW_ENUMERATOR(name, detail) static_assert(sizeof(name) > 0);
#define ROW_ERROR ROW_ENUMERATOR
#define ROW_CONSTANT ROW_ENUMERATOR
#define ROW_FUNCTION(name, parameters)                                                                                 \
    ambiError_t like_##name parameters;                                                                                \
    decltype(&like_##name) address_##name = name;
#define AMBI_NAME(kind, ours, cuda, hip, onCuda, onHip, onCpu, detail) ROW_##kind(ours, detail)

namespace everyName {
#include <ambi/api.def>
} // namespace everyName

static_assert(sizeof(char3) == 3 && sizeof(float3) == 12 && sizeof(double3) == 24);
static_assert(alignof(float4) == 16 && alignof(double4) == 16 && alignof(long4) == 16 && alignof(short2) == 4);
static_assert(ambi::isSame<decltype(char4::x), signed char>);
