/* hipRTC in terms of ambicc. The calls that differ from NVRTC's are here, and module.def maps the rest. */
#pragma once
#pragma GCC system_header

#include <hip/hip_runtime_api.h>

#include <ambi/dialect/rtc.h>

static inline hiprtcResult hiprtcCompileProgram(hiprtcProgram program, int count, const char *const *options) {
    return ambiRtcCompile(program, AMBI_RTC_COMPILER, 1, count, options);
}

static inline const char *hiprtcGetErrorString(hiprtcResult result) { return ambiRtcNameOfResult(result, 1); }

static inline hiprtcResult hiprtcVersion(int *major, int *minor) {
    return ambiRtcGivePair(major, minor, HIP_VERSION_MAJOR, HIP_VERSION_MINOR);
}
