/* What HIP's own headers lack or change by version, so that only another back end can promise it. */
#include <hip/hip_bfloat16.h>
#include <hip/hip_fp8.h>
#include <hip/hip_runtime.h>

#include "check.h"

__constant__ int3 corners[] = {{1, 2, 3}, {4}};

__global__ void types(int *failed) {
    const float one = (float)gridDim.x / 2;
    float4 braced{one}, filled(one);
    REQUIRE(braced == make_float4(1, 0, 0, 0) && filled++ == 1 && filled[3] == 2);
    REQUIRE(corners[0] % 2 + corners[1] == make_int3(5, 0, 1) && (~uchar2(1, 2)).y == 253);
    REQUIRE((float)__hip_fp8_e4m3_fnuz(1000 * one) == 240 && (float)__hip_fp8_e4m3(1000 * one) == 448);
    REQUIRE(__hip_fp8_e4m3_fnuz(one).__x == 0x40 && __hip_fp8_e5m2_fnuz(-0.0f * one).__x == 0);
    REQUIRE(__hip_cvt_float_to_fp8(300 * one, __HIP_NOSAT, __HIP_E4M3_FNUZ) == 0x80);
    REQUIRE((hip_bfloat16(one) + hip_bfloat16(one)).data == 0x4000);
}

int main() {
    runRequirements(types, 1);
    puts("ok");
}
