/* HIP's own half from ROCm 6 on. Before that a pair's members were raw bits, so ambi's takes its place. */
#pragma once
#pragma GCC system_header

#include <hip/hip_runtime.h>

#if HIP_VERSION_MAJOR >= 6
#define __ldcg hipOwnLdcg /* HIP's is a plain load */
#include_next <hip/hip_fp16.h>
#undef __ldcg

/* Templates, which lose to HIP's own in the versions that have them. */
template <class = void> AMBI_DEVICE __half2 __hmax2(__half2 a, __half2 b) {
    return {__hmax(a.x, b.x), __hmax(a.y, b.y)};
}
template <class = void> AMBI_DEVICE __half2 __hmin2(__half2 a, __half2 b) {
    return {__hmin(a.x, b.x), __hmin(a.y, b.y)};
}
#else
#include <ambi/dialect/half.h>
#endif
