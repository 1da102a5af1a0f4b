/* The 8- and 16-bit types, complex numbers, and the mathematics that C lacks. */
#include <cuComplex.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>
#include <math_constants.h>

#include "check.h"

static __device__ bool near(double got, double wanted) { return fabs(got - wanted) <= 2e-6 * fabs(wanted); }

__global__ void numbers(int *failed) {
    const float one = (float)gridDim.x / 2; /* hidden from the compiler */
    REQUIRE(__half2float(__float2half_ru(one + 1e-4f)) == 1 + 0x1p-10f &&
            __half2float(__float2half_rz(-one - 9e-4f)) == -1);
    REQUIRE(__half2int_rd(__float2half(-1.5f * one)) == -2 && __half2float(__uint2half_rn(2049)) == 2048);
    const half2 pair = make_half2(__float2half(4 * one), __float2half(CUDART_NAN_F));
    REQUIRE(__low2float(h2sqrt(pair)) == 2 && !__hbeq2(pair, pair) && __hbequ2(pair, pair));
    REQUIRE(__half_raw(__shfl_xor_sync(~0u, pair, 1).x).x == 0x4400);
    REQUIRE(__bfloat162float(__float2bfloat16_rz(259 * one)) == 258);
    REQUIRE((float)__nv_fp8_e4m3(1000 * one) == 448 && __nv_fp8_e5m2(-one).__x == 0xbc);

    const cuFloatComplex z = make_cuComplex(3 * one, 4), back = cuCdivf(cuCmulf(z, cuConjf(z)), z);
    REQUIRE(near(cuCabsf(z), 5) && near(cuCrealf(back), 3) && near(cuCimagf(back), -4));
    REQUIRE(sinpif(3 * one) == 0 && cospi(0.5 * one) == 0 && near(cospif(one / 3), 0.5));
    REQUIRE(near(erfinvf(0.5f * one), 0.47693627620447) && near(erfinv(1e-20 * one), 8.86226925452758e-21));
    REQUIRE(near(normcdfinv(1e-100 * one), -21.2734535609653) && near(normcdff(one), 0.841344746068543));
    REQUIRE(near(rnorm3df(one, 2, 2), 1 / 3.0) && near(erfcx(2.0 * one), 0.255395676310506));
    REQUIRE(__hiloint2double(__double2hiint(CUDART_PI * one), __double2loint(CUDART_PI)) == CUDART_PI);
    REQUIRE(min(-(int)one, 2u) == 2 && __vsadu4(0x01ff0510 * (unsigned)one, 0x02000a10) == 261);
}

/* Each code survives a round trip, and the value between two goes to the even one. */
static void checkEveryCode(__nv_fp8_interpretation_t format, int largest) {
    const auto value = [=](int code) {
        return __half2float(__nv_cvt_fp8_to_halfraw((__nv_fp8_storage_t)code, format));
    };
    for (int code = 0; code < largest; code++) {
        EXPECT(__nv_cvt_float_to_fp8(-value(code), __NV_NOSAT, format), code | 0x80);
        EXPECT(__nv_cvt_double_to_fp8((value(code) + value(code + 1)) / 2, __NV_NOSAT, format), code + code % 2);
    }
    EXPECT(__nv_cvt_float_to_fp8(INFINITY, __NV_SATFINITE, format), largest);
    EXPECT(__nv_cvt_float_to_fp8(1e6f, __NV_NOSAT, format), largest + 1);
}

int main() {
    runRequirements(numbers, 32);
    checkEveryCode(__NV_E4M3, 0x7e);
    checkEveryCode(__NV_E5M2, 0x7b);
    EXPECT(((float4)__nv_fp8x4_e4m3(make_float4(1, 2, 3, 0x1p-9f))).w, 0x1p-9);
    EXPECT(max(1.5, 2.5f) + min(3LL << 40, 5LL << 40), 2.5 + (3LL << 40));
    EXPECT(alignof(double4) + sizeof(char3), 19);
    puts("ok");
}
