/* ambi's own 16-bit types, since HIP's differ from CUDA's and between versions. Device code converts and
 * computes half precision with the hardware's instructions. */
#pragma once

/* HIP's enter first, so that a library that includes them later does not meet the redirected names. They
 * rely on the constructors of HIP's own float2. */
#ifndef AMBI_WITHOUT_HIP_HALF
#pragma push_macro("float2")
#pragma push_macro("make_float2")
#undef float2
#undef make_float2
#include <hip/hip_fp16.h>
#if HIP_VERSION >= 60200000
#include <hip/hip_bf16.h>
#endif
#pragma pop_macro("make_float2")
#pragma pop_macro("float2")
#endif

#include <ambi/backend/generated/half_names.h>
#include <ambi/portable/narrow_formats.h>

namespace ambi {

struct HalfFormat {
    static __host__ unsigned short narrow(float value) { return SoftwareHalf::narrow(value); }
    static __host__ float widen(unsigned short bits) { return SoftwareHalf::widen(bits); }
    static AMBI_DEVICE unsigned short narrow(float value) { return bitCast<unsigned short>((_Float16)value); }
    static AMBI_DEVICE float widen(unsigned short bits) { return (float)bitCast<_Float16>(bits); }
};

template <class T> AMBI_DEVICE T hardwareHalfFma(T a, T b, T c) {
    return bitCast<T>(__ocml_fma_f16(bitCast<_Float16>(a), bitCast<_Float16>(b), bitCast<_Float16>(c)));
}

} // namespace ambi

#define AMBI_HALF_FMA ambi::hardwareHalfFma

#include <ambi/portable/narrow_types.h>
