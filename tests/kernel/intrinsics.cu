/* The expected values are CUDA's, which these same checks confirm on NVIDIA's hardware. */
#include <limits.h>

#include <ambi/vector_ops.h>

#include "checks.h"

AMBI_KERNEL(checkBitIntrinsics, checks) {
    EXPECT_EQ(__clz(opaque(0)), 32);
    EXPECT_EQ(__clzll(opaque(1LL << 40)), 23);
    EXPECT_EQ((long long)(__ffs(opaque(0)) - 1), -1);
    EXPECT_EQ(__ffsll(opaque((uint64_t)1 << 63)), 64);
    EXPECT_EQ((long long)(__popc(opaque(0u)) - 1), -1);
    EXPECT_EQ(__popcll(opaque(~0ULL)), 64);
    EXPECT_EQ(__brev(opaque(0x00000013u)), 0xC8000000u);
    EXPECT_EQ(__brevll(opaque(0x13ULL)), 0xC8ULL << 56);
    EXPECT_EQ(__byte_perm(opaque(0x83828180u), 0x87868584u, opaque(0xF940u)), 0x87818480u);
    EXPECT_EQ(__funnelshift_l(opaque(0x89ABCDEFu), 0x01234567u, opaque(36u)), 0x12345678u);
    EXPECT_EQ(__funnelshift_lc(opaque(0x89ABCDEFu), 0x01234567u, opaque(36u)), 0x89ABCDEFu);
    EXPECT_EQ(__funnelshift_r(opaque(0x89ABCDEFu), 0x01234567u, opaque(36u)), 0x789ABCDEu);
    EXPECT_EQ(__funnelshift_rc(opaque(0x89ABCDEFu), 0x01234567u, opaque(36u)), 0x01234567u);
}

AMBI_KERNEL(checkIntegerIntrinsics, checks) {
    EXPECT_EQ(__mulhi(opaque(INT_MIN), 4), -2);
    EXPECT_EQ(__umulhi(opaque(UINT_MAX), 4u), 3);
    EXPECT_EQ(__mul64hi(opaque(LLONG_MIN), 4), -2);
    EXPECT_EQ(__umul64hi(opaque(ULLONG_MAX), 4), 3);
    EXPECT_EQ(__mul24(opaque(0x01FFFFFF), 5), -5);
    EXPECT_EQ((long long)__umul24(opaque(0x01FFFFFFu), 256), 0xFFFFFF00LL);
    EXPECT_EQ(__sad(opaque(INT_MIN), INT_MAX, 0), UINT_MAX);
    EXPECT_EQ(__usad(opaque(3u), 10, 1), 8);
    EXPECT_EQ(__hadd(opaque(-3), 0), -2);
    EXPECT_EQ(__rhadd(opaque(INT_MAX), INT_MAX - 1), INT_MAX);
    EXPECT_EQ(__uhadd(opaque(UINT_MAX), UINT_MAX - 1), UINT_MAX - 1);
    EXPECT_EQ(__urhadd(opaque(UINT_MAX), UINT_MAX - 1), UINT_MAX);
    EXPECT_EQ(__dp4a(opaque((int)0xFF020304), 0x02020202, 1), 17);
    EXPECT_EQ(__dp4a(opaque(0xFF020304u), 0x02020202u, 1u), 529);
    EXPECT_EQ(__vadd4(opaque(0xFF7F0180u), 0x01010180u), 0x00800200u);
    EXPECT_EQ(__vsub4(opaque(0x00807F05u), 0x0101FF02u), 0xFF7F8003u);
    EXPECT_EQ(__vaddss4(opaque(0xFF7F0180u), 0x01010180u), 0x007F0280u);
    EXPECT_EQ(__vsubss4(opaque(0x00807F05u), 0x0101FF02u), 0xFF807F03u);
    EXPECT_EQ(__vaddus4(opaque(0xFF7F0180u), 0x01010180u), 0xFF8002FFu);
    EXPECT_EQ(__vsubus4(opaque(0x00807F05u), 0x0101FF02u), 0x007F0003u);
    EXPECT_EQ(__vcmpeq4(opaque(0x01020304u), 0x01000300u), 0xFF00FF00u);
    EXPECT_EQ(__vcmpne4(opaque(0x01020304u), 0x01000300u), 0x00FF00FFu);
    EXPECT_EQ(min(opaque(-1), 2u), 2);
    EXPECT_EQ(max(opaque(1LL << 40), 2LL), 1LL << 40);
    EXPECT_EQ(umin(opaque(UINT_MAX), 2), 2);
}

AMBI_KERNEL(checkFloatIntrinsics, checks) {
    const float near = opaque(1 + 0x1p-12f), square = 1 + 0x1p-11f; /* the exact square is 2^-24 more */
    EXPECT_EQ(__fmaf_rn(near, near, -square), 0x1p-24f);
    EXPECT_EQ(__fadd_rn(__fmul_rn(near, near), -square), 0.0f);
    EXPECT_EQ(__saturatef(opaque(NAN)), 0.0f);
    EXPECT_EQ(__saturatef(opaque(1.5f)), 1.0f);
    EXPECT_EQ(min(opaque(NAN), 0.5f), 0.5f);
    EXPECT_EQ(max(opaque(0.25f), 0.1), 0.25);
    EXPECT_EQ(__float_as_uint(opaque(-2.0f)), 0xC0000000u);
    EXPECT_EQ(__longlong_as_double(opaque(0x3FF8LL << 48)), 1.5);
    EXPECT_EQ(fabsf(__expf(opaque(1.0f)) - 2.7182818f) < 1e-5f, true);
    EXPECT_EQ(fabsf(rsqrtf(opaque(4.0f)) - 0.5f) < 1e-6f, true);
}

AMBI_KERNEL(checkConversions, checks) {
    EXPECT_EQ(__float2int_rn(opaque(2.5f)), 2);
    EXPECT_EQ(__float2int_rz(opaque(-2.9f)), -2);
    EXPECT_EQ(__float2int_rd(opaque(-2.1f)), -3);
    EXPECT_EQ(__float2int_ru(opaque(2.1f)), 3);
    EXPECT_EQ(__float2int_rn(opaque(3e9f)), INT_MAX);
    EXPECT_EQ(__float2int_rn(opaque(-INFINITY)), INT_MIN);
    EXPECT_EQ(__float2uint_rn(opaque(-5.0f)), 0);
    EXPECT_EQ(__float2ull_rz(opaque(1e30f)), ULLONG_MAX);
    EXPECT_EQ(__double2ll_ru(opaque(1e300)), LLONG_MAX);
    EXPECT_EQ(__float2int_rn(opaque(NAN)), 0);
    EXPECT_EQ(__float2uint_rn(opaque(NAN)), 0);
    EXPECT_EQ(__float2ll_rn(opaque(NAN)), LLONG_MIN);
    EXPECT_EQ(__double2int_rn(opaque((double)NAN)), INT_MIN);
    EXPECT_EQ(__double2uint_rn(opaque((double)NAN)), 0x80000000u);
    EXPECT_EQ(__uint2float_rz(opaque(UINT_MAX)), 0x1.fffffep31f);
    EXPECT_EQ(__double2float_ru(opaque(1e-300)), 0x1p-149f);
    EXPECT_EQ(__double2float_rz(opaque(1e300)), 0x1.fffffep127f);
}

AMBI_KERNEL(checkVectors, checks) {
    const float4 braced{opaque(2.0f), 0, 0, 0}, sum = braced + ambiSplat<float4>(1) * 3;
    EXPECT_EQ(sum == make_float4(5, 3, 3, 3), true);
    EXPECT_EQ(sum != make_float4(5, 3, 3, 4), true);
    uchar3 bytes = make_uchar3(opaque(250), 2, 3);
    bytes += 10;
    EXPECT_EQ((~bytes ^ 0xFF) == make_uchar3(4, 12, 13), true);

    auto *triple = static_cast<float3 *>(checks.data);
    __stcs(triple, make_float3(1, 2, 3));
    __stcg(&triple->x, 4);
    __stwt(&triple->y, 5);
    __threadfence();
    EXPECT_EQ(__ldcg(triple) == make_float3(4, 5, 3), true);
    EXPECT_EQ(__ldcs(triple).z + __ldca(&triple->y), 8.0f);
}

#define ROUND_ONE_WAY(mode, suffix)                                                                                    \
    {                                                                                                                  \
        const double wide[] = {__dadd_##suffix(a, b), __dsub_##suffix(a, b),           __dmul_##suffix(a, b),          \
                               __ddiv_##suffix(a, b), __fma_##suffix(a, b, c),         __drcp_##suffix(a),             \
                               __dsqrt_##suffix(a),   __ll2double_##suffix(mine.whole)};                               \
        const float narrow[] = {__fadd_##suffix(x, y), __fsub_##suffix(x, y),          __fmul_##suffix(x, y),          \
                                __fdiv_##suffix(x, y), __fmaf_##suffix(x, y, z),       __frcp_##suffix(x),             \
                                __fsqrt_##suffix(x),   __ll2float_##suffix(mine.whole)};                               \
        for (int i = 0; i < ROUNDED_OPERATIONS; i++) {                                                                 \
            mine.wide[mode][i] = wide[i];                                                                              \
            mine.narrow[mode][i] = narrow[i];                                                                          \
        }                                                                                                              \
    }

AMBI_BOUNDED_KERNEL(roundEachWay, args, 64) {
    RoundingCase &mine = args.cases[blockIdx.x * blockDim.x + threadIdx.x];
    const double a = mine.a, b = mine.b, c = mine.c;
    const auto x = (float)a, y = (float)b, z = (float)c;
    ROUND_ONE_WAY(0, rn)
    ROUND_ONE_WAY(1, rz)
    ROUND_ONE_WAY(2, rd)
    ROUND_ONE_WAY(3, ru)
}
