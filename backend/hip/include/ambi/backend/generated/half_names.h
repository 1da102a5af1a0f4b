/* Written by ci/generate from api.def; edit that.
 * Each name that ambi supplies steps aside from any that the system headers declare. */
#pragma once

#define __half ambi_half
#define __half2 ambi_half2
#define __float2half ambi_float2half
#define __float2half_rn ambi_float2half_rn
#define __double2half ambi_double2half
#define __int2half_rn ambi_int2half_rn
#define __ushort_as_half ambi_ushort_as_half
#define __short_as_half ambi_short_as_half
#define __float2half2_rn ambi_float2half2_rn
#define __floats2half2_rn ambi_floats2half2_rn
#define __float22half2_rn ambi_float22half2_rn
#define __float2bfloat16 ambi_float2bfloat16
#define __float2bfloat16_rn ambi_float2bfloat16_rn
#define __double2bfloat16 ambi_double2bfloat16
#define __int2bfloat16_rn ambi_int2bfloat16_rn
#define __ushort_as_bfloat16 ambi_ushort_as_bfloat16
#define __short_as_bfloat16 ambi_short_as_bfloat16
#define __float2bfloat162_rn ambi_float2bfloat162_rn
#define __floats2bfloat162_rn ambi_floats2bfloat162_rn
#define __float22bfloat162_rn ambi_float22bfloat162_rn
