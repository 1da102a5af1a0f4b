/* NVRTC in terms of ambicc. The calls that differ from hipRTC's are here, and module.def maps the rest. */
#pragma once
#pragma GCC system_header

#include <cuda.h>

#include <ambi/dialect/rtc.h>

static inline nvrtcResult nvrtcCompileProgram(nvrtcProgram program, int count, const char *const *options) {
    return ambiRtcCompile(program, AMBI_RTC_COMPILER, 0, count, options);
}

static inline const char *nvrtcGetErrorString(nvrtcResult result) { return ambiRtcNameOfResult(result, 0); }

static inline nvrtcResult nvrtcVersion(int *major, int *minor) {
    return ambiRtcGivePair(major, minor, CUDART_VERSION / 1000, CUDART_VERSION % 1000 / 10);
}
