/* Instructions that compilers seldom choose, each written in assembly with an example whose answer was worked out from
 * the pseudocode in AMD's ISA guides. Every lane has the same operands, except where lanes matter. */
#include "check.h"

#if __clang_major__ >= 20 /* whose assembler knows them all */

using Quad = unsigned long long;
using Two = unsigned __attribute__((ext_vector_type(2)));
using Four = unsigned __attribute__((ext_vector_type(4)));
using Lds = __attribute__((address_space(3))) void *;

enum : unsigned { OLD = 0xdeadbeef }; /* what a destination holds beforehand */
enum : unsigned { HALF_1 = 0x3c00, HALF_2 = 0x4000, HALF_3 = 0x4200, HALF_4 = 0x4400 };
enum : unsigned { HALF_QUARTER = 0x3400, HALF_HALF = 0x3800, HALF_MINUS = 0x8000 };

__device__ constexpr unsigned bits(float value) { return __builtin_bit_cast(unsigned, value); }
__device__ constexpr Quad bits(double value) { return __builtin_bit_cast(Quad, value); }

__device__ __attribute__((noinline)) void expectBits(Quad got, Quad wanted, int line) {
    expectEqual(got >> 32, wanted >> 32, "the high word", line);
    expectEqual((unsigned)got, (unsigned)wanted, "the low word", line);
}

/* In the text, %0 is the destination and %1 to %3 are the sources. Only the bits in `kept` are compared. */
#define RUN(T, file, kept, wanted, text, a, b, c, ...)                                                                 \
    do {                                                                                                               \
        T result = OLD;                                                                                                \
        asm volatile(text : "+&" file(result) : file(a), file(b), file(c) : "scc", "memory");                          \
        expectBits(result &(kept), wanted, __LINE__);                                                                  \
    } while (0)
#define SCALAR(wanted, ...) RUN(unsigned, "s", ~0u, wanted, __VA_ARGS__, 0, 0, 0)
#define SCALAR64(wanted, ...) RUN(Quad, "s", ~0ull, wanted, __VA_ARGS__, 0, 0, 0)
#define VECTOR(wanted, ...) RUN(unsigned, "v", ~0u, wanted, __VA_ARGS__, 0, 0, 0)
#define VECTOR64(wanted, ...) RUN(Quad, "v", ~0ull, wanted, __VA_ARGS__, 0, 0, 0)
#define LOW_HALF(wanted, ...) RUN(unsigned, "v", 0xffff, wanted, __VA_ARGS__, 0, 0, 0)

#define SET_SCC "s_cmp_eq_u32 0, 0\n"
#define CLEAR_SCC "s_cmp_eq_u32 0, 1\n"
#define TAKE_SCC "\ns_cselect_b32 %0, 1, 0"
#ifdef __GFX12__
#define WAIT "\ns_wait_idle"
#else
#define WAIT "\ns_waitcnt vmcnt(0) lgkmcnt(0)"
#endif

__global__ void scalars(const unsigned *counting) {
    SCALAR(7, "s_absdiff_i32 %0, %1, %2", -2, 5);
    SCALAR(0x7fffffff, "s_absdiff_i32 %0, %1, %2", 0x80000000, 1);
    SCALAR(29, "s_bcnt0_i32_b32 %0, %1", 0x10101);
    SCALAR(62, "s_bcnt0_i32_b64 %0, %1", 0x100000001ull);
    SCALAR(0x70, "s_bfm_b32 %0, %1, %2", 35, 4);
    SCALAR64(0x1ffffffff0, "s_bfm_b64 %0, %1, %2", 33, 68);
    SCALAR64(0x89, "s_bfe_u64 %0, %1, %2", 0x123456789abcdef0ull, 8 << 16 | 28);
    SCALAR(1, "s_bitcmp0_b32 %1, %2" TAKE_SCC, ~8, 35);
    SCALAR(0, "s_bitcmp0_b64 %1, %2" TAKE_SCC, 1ull << 35, 35);
    SCALAR(1, "s_bitcmp1_b64 %1, %2" TAKE_SCC, 1ull << 35, 35);
    SCALAR64(0x5eadbeef, "s_bitset0_b64 %0, %1", 95);
    SCALAR64(0x2deadbeef, "s_bitset1_b64 %0, %1", 33);
    SCALAR(5, SET_SCC "s_cmov_b32 %0, %1", 5);
    SCALAR64(OLD, CLEAR_SCC "s_cmov_b64 %0, %1", 5ull);
    SCALAR(0xffff8001, SET_SCC "s_cmovk_i32 %0, 0x8001", 0);
    SCALAR(24, "s_flbit_i32_i64 %0, %1", 0xffffff7f00000000ull);
    SCALAR64(0xfffffffeffffffff, "s_nand_b64 %0, %1, %2", 0x300000001ull, 0x100000002ull);
    SCALAR(0x44442222, "s_pack_ll_b32_b16 %0, %1, %2", 0x11112222, 0x33334444);
    SCALAR(0x33332222, "s_pack_lh_b32_b16 %0, %1, %2", 0x11112222, 0x33334444);
    SCALAR(0x33331111, "s_pack_hh_b32_b16 %0, %1, %2", 0x11112222, 0x33334444);

    unsigned __attribute__((ext_vector_type(8))) eight;
    unsigned __attribute__((ext_vector_type(16))) sixteen;
    asm volatile("s_load_dwordx8 %0, %2, 4\ns_load_dwordx16 %1, %2, 8" WAIT
                 : "=&s"(eight), "=&s"(sixteen)
                 : "s"(counting));
    EXPECT(100 * eight[7] + sixteen[15], 817);

    /* Every lane is active, so the new EXEC is the source. */
#ifdef __GFX9__
    SCALAR64(5, "s_orn2_saveexec_b64 %0, %1\ns_mov_b64 %0, exec\ns_mov_b64 exec, -1", 5ull);
#else
    SCALAR(5, "s_or_not1_saveexec_b32 %0, %1\ns_mov_b32 %0, exec_lo\ns_mov_b32 exec_lo, -1", 5);
    SCALAR(0x44441111, "s_pack_hl_b32_b16 %0, %1, %2", 0x11112222, 0x33334444);
#endif
#ifdef __GFX11__
    SCALAR(3, "s_load_b32 %0, %1, 12\ns_waitcnt_lgkmcnt null, 0", counting);
#endif
#ifdef __GFX12__
    SCALAR(bits(3.0f), "s_cvt_hi_f32_f16 %0, %1", HALF_3 << 16 | HALF_1);
    SCALAR(0x80, "s_load_u8 %0, %1, 512" WAIT, counting);
    SCALAR(0xffffff80, "s_load_i8 %0, %1, 512" WAIT, counting);
    SCALAR(0x8000, "s_load_u16 %0, %1, 0x20000" WAIT, counting);
    SCALAR(0xffff8000, "s_load_i16 %0, %1, 0x20000" WAIT, counting);
#endif

    unsigned moved;
    asm volatile("s_mov_b32 m0, 1\ns_nop 0\ns_movreld_b32 s40, 9\ns_mov_b32 m0, 2\ns_nop 0\ns_movrels_b32 %0, s39"
                 : "=s"(moved)::"s39", "s40", "s41");
    EXPECT(moved, 9);
}

/* MODE holds FP32's rounding in bits 0 and 1, and what it does with subnormals in bits 4 and 5. */
#define IN_MODE(field, value, usual, text)                                                                             \
    "s_setreg_imm32_b32 hwreg(1, " #field ", 2), " #value "\ns_nop 2\n" text "\ns_setreg_imm32_b32 hwreg(1, " #field   \
    ", 2), " #usual "\ns_nop 2"

__global__ void modes() {
    const unsigned one = bits(1.0f), tiny = bits(0x1p-30f), subnormal = 0x400000;
    VECTOR(one + 1, IN_MODE(0, 1, 0, "v_add_f32 %0, %1, %2"), one, tiny);
    VECTOR(one - 1, IN_MODE(0, 3, 0, "v_sub_f32 %0, %1, %2"), one, tiny);
    VECTOR(0, IN_MODE(4, 2, 3, "v_add_f32 %0, %1, %1"), subnormal);
    VECTOR(0, IN_MODE(4, 1, 3, "v_mul_f32 %0, 0.5, %1"), 2 * subnormal);
#ifndef __GFX9__
    VECTOR(one - 1, "s_round_mode 2\nv_sub_f32 %0, %1, %2\ns_round_mode 0", one, tiny);
    VECTOR(0, "s_denorm_mode 12\nv_add_f32 %0, %1, %1\ns_denorm_mode 15", subnormal);
#endif
}

/* gfx90a's 16-bit dot products and matrix instructions take a subnormal for zero, and its FP32 ones do not. */
__global__ void subnormals() {
#ifdef __gfx90a__
    VECTOR(bits(2.0f), "v_dot2_f32_f16 %0, %1, %2, 0\ns_nop 3", 0x0200 << 16 | HALF_1, HALF_4 << 16 | HALF_2);
#endif
#ifdef __GFX9__
    using Halves = _Float16 __attribute__((ext_vector_type(4)));
    using Sums = float __attribute__((ext_vector_type(4)));
    const Sums ofHalves = __builtin_amdgcn_mfma_f32_16x16x16f16(Halves(0x1p-20), Halves(1), Sums(0), 0, 0, 0);
    EXPECT(__builtin_amdgcn_mfma_f32_16x16x4f32(0x1p-140f, 1, Sums(0), 0, 0, 0)[0], 0x1p-138);
#ifdef __gfx90a__
    EXPECT(ofHalves[0], 0);
#else
    EXPECT(ofHalves[0], 0x1p-16);
#endif
#endif
}

__global__ void vectors() {
    VECTOR(bits(2.0f), "v_subrev_f32 %0, %1, %2", 1.0f, 3.0f);
    VECTOR(0x11c83344, "v_cvt_pk_u8_f32 %0, %1, %2, %3", 200.0f, 2, 0x11223344);
    VECTOR(0x80012000, "v_cvt_pknorm_i16_f32 %0, %1, %2", 0.25f, -3.0f);
    VECTOR(0x4000ffff, "v_cvt_pknorm_u16_f32 %0, %1, %2", 2.0f, 0.25f);
    VECTOR(-2u, "v_cvt_flr_i32_f32 %0, %1", -1.25f);
    VECTOR(-1u, "v_cvt_rpi_i32_f32 %0, %1", -1.5f);
    VECTOR(0, "v_mul_legacy_f32 %0, %1, %2", 0.0f, INFINITY);
    VECTOR64(bits(1.5), "v_sqrt_f64 %0, %1\ns_nop 1", 2.25);

    unsigned first = 1, second = 2;
    asm volatile("v_swap_b32 %0, %1" : "+v"(first), "+v"(second));
    EXPECT(10 * first + second, 21);

#ifdef __GFX9__
    VECTOR(0x80000000, "v_add_i32 %0, %1, %2", 0x7fffffff, 1);
    VECTOR(0x7fffffff, "v_sub_i32 %0, %1, %2", 0x80000000, 1);
    VECTOR(0, "v_subrev_u32 %0, %1, %2 clamp", 5, 3);
    VECTOR(0xdead8000, "v_add_i16 %0, %1, %2", 0x7fff, 1);
    VECTOR(0x7fffbeef, "v_sub_i16 %0, %1, %2 op_sel:[1,0,1]", 0x80000000, 1);
    VECTOR(0xfffe, "v_subrev_u16 %0, %1, %2", 5, 3);
    VECTOR(0xdead0105, "v_mad_u16 %0, %1, %2, %3", 0x100, 0x101, 5);
    VECTOR(0xdeadffff, "v_mad_i16 %0, %1, %2, %3", 0xfffe, 3, 5);
    VECTOR(0x2ffff, "v_mad_u32_u16 %0, %1, %2, %3", 0x1fffe, 3, 5);
    VECTOR(-1u, "v_mad_i32_i16 %0, %1, %2, %3", 0x1fffe, 3, 5);
    VECTOR(0x000effff, "v_pk_mad_i16 %0, %1, %2, %3", 0x0002fffe, 0x00040003, 0x00060005);
    VECTOR(7, "v_dot2_i32_i16 %0, %1, %2, %3\ns_nop 3", 0x0002fffe, 0x00040003, 5);
    VECTOR(~0u, "v_dot2_u32_u16 %0, %1, %1, %2 clamp\ns_nop 3", ~0u, 5);
    LOW_HALF(0x00ff, "v_sat_pk_u8_i16 %0, %1", 0xffff0100);

    VECTOR(HALF_2, "v_subrev_f16 %0, %1, %2", HALF_1, HALF_3);
    VECTOR((HALF_MINUS | HALF_2) << 16 | HALF_1, "v_pack_b32_f16 %0, %1, -%2", HALF_1, HALF_2);
    VECTOR(HALF_4 << 16 | 0xbeef, "v_fma_mixhi_f16 %0, %1, %2, %3 op_sel_hi:[0,1,0]", 1.5f, HALF_2, 1.0f);
    LOW_HALF(HALF_2, "v_med3_f16 %0, %1, %2, %3", HALF_3, HALF_1, HALF_2);
    LOW_HALF(HALF_QUARTER, "v_rcp_f16 %0, %1\ns_nop 1", HALF_4);
    LOW_HALF(HALF_HALF, "v_rsq_f16 %0, %1\ns_nop 1", HALF_4);
    LOW_HALF(HALF_4, "v_exp_f16 %0, %1\ns_nop 1", HALF_2);
    LOW_HALF(HALF_MINUS | HALF_2, "v_log_f16 %0, %1\ns_nop 1", HALF_QUARTER);
    LOW_HALF(HALF_1, "v_sin_f16 %0, %1\ns_nop 1", HALF_QUARTER); /* of a turn */
    LOW_HALF(HALF_MINUS | HALF_1, "v_cos_f16 %0, %1\ns_nop 1", HALF_HALF);
#else
    VECTOR(bits(11.5f), "v_dot2_f32_bf16 %0, %1, %2, %3", 0x40003f80, 0x40804040, 0.5f); /* (1, 2) and (3, 4) */
    VECTOR(OLD, "v_permlane64_b32 %0, %1", 1);                                           /* on 32 lanes */
#endif
#ifdef __gfx950__
    VECTOR(bits(3.0f), "v_cvt_f32_bf16 %0, %1", 0x4040);
    LOW_HALF(0x807f, "v_ashr_pk_i8_i32 %0, %1, %2, %3", 1000, -1000, 2);
    LOW_HALF(0x00fa, "v_ashr_pk_u8_i32 %0, %1, %2, %3", 1000, -1000, 2);
#endif
#ifdef __GFX12__
    VECTOR64(bits(-0.0), "v_minimum_f64 %0, %1, %2", 0.0, -0.0);
    VECTOR64(bits(3.0), "v_maximum_f64 %0, %1, %2", 3.0, -4.0);
    VECTOR(bits(2.0f), "v_maximumminimum_f32 %0, %1, %2, %3", 1.0f, 2.0f, 3.0f);
#endif
}

__global__ void atomics() {
    __shared__ Quad shared;
    if (threadIdx.x > 0) return;
    const auto place = (unsigned)(size_t)(Lds)&shared;
    const auto holding = [&](Quad value) { return shared = value, place; };
    VECTOR(6, "ds_inc_rtn_u32 %0, %1, %2" WAIT, holding(6), 6);
    EXPECT(shared, 0);
    VECTOR(9, "ds_dec_rtn_u32 %0, %1, %2" WAIT, holding(9), 6);
    EXPECT(shared, 6);
    VECTOR64(0xffffffff, "ds_inc_rtn_u64 %0, %1, %2" WAIT, holding(0xffffffff), 1ull << 40);
    EXPECT(shared, 1ull << 32);
    VECTOR64(0, "ds_dec_rtn_u64 %0, %1, %2" WAIT, holding(0), 1ull << 40);
    EXPECT(shared, 1ull << 40);
    VECTOR(bits(-1.0f), "ds_min_rtn_f32 %0, %1, %2" WAIT, holding(bits(-1.0f)), -2.0f);
    VECTOR(bits(-2.0f), "ds_max_rtn_f32 %0, %1, %2" WAIT, place, -1.5f);
    EXPECT(shared, bits(-1.5f));
    VECTOR64(bits(-1.0), "ds_min_rtn_f64 %0, %1, %2" WAIT, holding(bits(-1.0)), -2.0);
    VECTOR64(bits(-2.0), "ds_max_rtn_f64 %0, %1, %2" WAIT, place, -1.5);
    expectBits(shared, bits(-1.5), __LINE__);
#if defined(__gfx942__) || defined(__gfx950__) || defined(__GFX12__)
    VECTOR(HALF_2 << 16 | HALF_1, "ds_pk_add_rtn_f16 %0, %1, %2" WAIT, holding(HALF_2 << 16 | HALF_1),
           HALF_2 << 16 | HALF_2);
    EXPECT(shared, HALF_4 << 16 | HALF_3);
    VECTOR(0x40003f80, "ds_pk_add_rtn_bf16 %0, %1, %2" WAIT, holding(0x40003f80), 0x40004000);
    EXPECT(shared, 0x40804040);
#endif
}

__global__ void lds(const unsigned *counting) {
    enum { WORDS = 1024 };
    __shared__ __attribute__((aligned(16))) unsigned words[WORDS];
    const unsigned lane = threadIdx.x, start = (unsigned)(size_t)(Lds)words;
    for (unsigned i = lane; i < WORDS; i += lanes) words[i] = i;
    __syncthreads();
    Two two;
    Four four;
    asm volatile("ds_read2st64_b32 %0, %2 offset0:1 offset1:3\nds_read2st64_b64 %1, %2 offset0:1 offset1:3" WAIT
                 : "=&v"(two), "=&v"(four)
                 : "v"(start + 8 * lane)
                 : "memory");
    EXPECT(1000 * two[0] + two[1], 1001 * 2 * lane + 64192);
    EXPECT(1000 * four[1] + four[2], 1001 * 2 * lane + 129384);
    (void)counting;

#ifdef __gfx950__
    __syncthreads();
    __builtin_amdgcn_global_load_lds((__attribute__((address_space(1))) void *)(counting + 8 * lane), (Lds)words, 16, 0,
                                     0);
    __builtin_amdgcn_s_waitcnt(0);
    __syncthreads();
    EXPECT(words[lane], lane / 4 * 8 + lane % 4);

    /* Each element is its own number, in rows of 16 that lie 32 apart. A lane's group reads four or eight rows. */
    __syncthreads();
    for (unsigned i = lane; i < WORDS; i += lanes) words[i] = (2 * i + 1) << 16 | 2 * i;
    __syncthreads();
    asm volatile("ds_read_b64_tr_b16 %0, %1" WAIT : "=&v"(two) : "v"(start + lane / 4 * 64 + lane % 4 * 8) : "memory");
    for (unsigned k = 0; k < 4; k++) EXPECT(two[k / 2] >> k % 2 * 16 & 0xffff, (lane / 16 * 4 + k) * 32 + lane % 16);
    __syncthreads();
    for (unsigned i = lane; i < WORDS; i += lanes) words[i] = i % 64 * 0x04040404 + 0x03020100;
    __syncthreads();
    asm volatile("ds_read_b64_tr_b8 %0, %1" WAIT : "=&v"(two) : "v"(start + lane / 2 * 32 + lane % 2 * 8) : "memory");
    for (unsigned k = 0; k < 8; k++) EXPECT(two[k / 4] >> k % 4 * 8 & 0xff, k * 32 + lane % 16);
#endif
}

int main() {
    enum { COUNTED = 0x8001 };
    unsigned *counting = managed<unsigned>(COUNTED);
    for (unsigned i = 0; i < COUNTED; i++) counting[i] = i;
    const int wave = device().warpSize;
    scalars<<<1, wave>>>(counting);
    modes<<<1, wave>>>();
    subnormals<<<1, wave>>>();
    vectors<<<1, wave>>>();
    atomics<<<1, wave>>>();
    lds<<<1, wave>>>(counting);
    finish();
    puts("ok");
}
#else
int main() {
    puts("skipped: needs clang 20");
    return 77;
}
#endif
