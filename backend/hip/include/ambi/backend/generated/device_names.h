/* Written by ci/generate from api.def; edit that. */
#pragma once

#define __popc ambi_popc
#define __popcll ambi_popcll
#define __ffs ambi_ffs
#define __ffsll ambi_ffsll
#define __mul24 ambi_mul24
#define __umul24 ambi_umul24
#define __sad ambi_sad
#define __usad ambi_usad
#define __hadd ambi_hadd
#define __rhadd ambi_rhadd
#define __uhadd ambi_uhadd
#define __urhadd ambi_urhadd
#define __dp4a ambi_dp4a
#define __vadd4 ambi_vadd4
#define __vsub4 ambi_vsub4
#define __vaddss4 ambi_vaddss4
#define __vsubss4 ambi_vsubss4
#define __vaddus4 ambi_vaddus4
#define __vsubus4 ambi_vsubus4
#define __vcmpeq4 ambi_vcmpeq4
#define __vcmpne4 ambi_vcmpne4
#define umin ambi_umin
#define umax ambi_umax
#define __fadd_rn ambi_fadd_rn
#define __fadd_rz ambi_fadd_rz
#define __fadd_rd ambi_fadd_rd
#define __fadd_ru ambi_fadd_ru
#define __fsub_rn ambi_fsub_rn
#define __fsub_rz ambi_fsub_rz
#define __fsub_rd ambi_fsub_rd
#define __fsub_ru ambi_fsub_ru
#define __fmul_rn ambi_fmul_rn
#define __fmul_rz ambi_fmul_rz
#define __fmul_rd ambi_fmul_rd
#define __fmul_ru ambi_fmul_ru
#define __fdiv_rn ambi_fdiv_rn
#define __fdiv_rz ambi_fdiv_rz
#define __fdiv_rd ambi_fdiv_rd
#define __fdiv_ru ambi_fdiv_ru
#define __fmaf_rn ambi_fmaf_rn
#define __fmaf_rz ambi_fmaf_rz
#define __fmaf_rd ambi_fmaf_rd
#define __fmaf_ru ambi_fmaf_ru
#define __frcp_rn ambi_frcp_rn
#define __frcp_rz ambi_frcp_rz
#define __frcp_rd ambi_frcp_rd
#define __frcp_ru ambi_frcp_ru
#define __fsqrt_rn ambi_fsqrt_rn
#define __fsqrt_rz ambi_fsqrt_rz
#define __fsqrt_rd ambi_fsqrt_rd
#define __fsqrt_ru ambi_fsqrt_ru
#define __dadd_rn ambi_dadd_rn
#define __dadd_rz ambi_dadd_rz
#define __dadd_rd ambi_dadd_rd
#define __dadd_ru ambi_dadd_ru
#define __dsub_rn ambi_dsub_rn
#define __dsub_rz ambi_dsub_rz
#define __dsub_rd ambi_dsub_rd
#define __dsub_ru ambi_dsub_ru
#define __dmul_rn ambi_dmul_rn
#define __dmul_rz ambi_dmul_rz
#define __dmul_rd ambi_dmul_rd
#define __dmul_ru ambi_dmul_ru
#define __ddiv_rn ambi_ddiv_rn
#define __ddiv_rz ambi_ddiv_rz
#define __ddiv_rd ambi_ddiv_rd
#define __ddiv_ru ambi_ddiv_ru
#define __fma_rn ambi_fma_rn
#define __fma_rz ambi_fma_rz
#define __fma_rd ambi_fma_rd
#define __fma_ru ambi_fma_ru
#define __drcp_rn ambi_drcp_rn
#define __drcp_rz ambi_drcp_rz
#define __drcp_rd ambi_drcp_rd
#define __drcp_ru ambi_drcp_ru
#define __dsqrt_rn ambi_dsqrt_rn
#define __dsqrt_rz ambi_dsqrt_rz
#define __dsqrt_rd ambi_dsqrt_rd
#define __dsqrt_ru ambi_dsqrt_ru
#define __float2int_rn ambi_float2int_rn
#define __float2int_rz ambi_float2int_rz
#define __float2int_rd ambi_float2int_rd
#define __float2int_ru ambi_float2int_ru
#define __float2uint_rn ambi_float2uint_rn
#define __float2uint_rz ambi_float2uint_rz
#define __float2uint_rd ambi_float2uint_rd
#define __float2uint_ru ambi_float2uint_ru
#define __float2ll_rn ambi_float2ll_rn
#define __float2ll_rz ambi_float2ll_rz
#define __float2ll_rd ambi_float2ll_rd
#define __float2ll_ru ambi_float2ll_ru
#define __float2ull_rn ambi_float2ull_rn
#define __float2ull_rz ambi_float2ull_rz
#define __float2ull_rd ambi_float2ull_rd
#define __float2ull_ru ambi_float2ull_ru
#define __double2int_rn ambi_double2int_rn
#define __double2int_rz ambi_double2int_rz
#define __double2int_rd ambi_double2int_rd
#define __double2int_ru ambi_double2int_ru
#define __double2uint_rn ambi_double2uint_rn
#define __double2uint_rz ambi_double2uint_rz
#define __double2uint_rd ambi_double2uint_rd
#define __double2uint_ru ambi_double2uint_ru
#define __double2ll_rn ambi_double2ll_rn
#define __double2ll_rz ambi_double2ll_rz
#define __double2ll_rd ambi_double2ll_rd
#define __double2ll_ru ambi_double2ll_ru
#define __double2ull_rn ambi_double2ull_rn
#define __double2ull_rz ambi_double2ull_rz
#define __double2ull_rd ambi_double2ull_rd
#define __double2ull_ru ambi_double2ull_ru
#define __int2float_rn ambi_int2float_rn
#define __int2float_rz ambi_int2float_rz
#define __int2float_rd ambi_int2float_rd
#define __int2float_ru ambi_int2float_ru
#define __uint2float_rn ambi_uint2float_rn
#define __uint2float_rz ambi_uint2float_rz
#define __uint2float_rd ambi_uint2float_rd
#define __uint2float_ru ambi_uint2float_ru
#define __ll2float_rn ambi_ll2float_rn
#define __ll2float_rz ambi_ll2float_rz
#define __ll2float_rd ambi_ll2float_rd
#define __ll2float_ru ambi_ll2float_ru
#define __ull2float_rn ambi_ull2float_rn
#define __ull2float_rz ambi_ull2float_rz
#define __ull2float_rd ambi_ull2float_rd
#define __ull2float_ru ambi_ull2float_ru
#define __ll2double_rn ambi_ll2double_rn
#define __ll2double_rz ambi_ll2double_rz
#define __ll2double_rd ambi_ll2double_rd
#define __ll2double_ru ambi_ll2double_ru
#define __ull2double_rn ambi_ull2double_rn
#define __ull2double_rz ambi_ull2double_rz
#define __ull2double_rd ambi_ull2double_rd
#define __ull2double_ru ambi_ull2double_ru
#define __double2float_rn ambi_double2float_rn
#define __double2float_rz ambi_double2float_rz
#define __double2float_rd ambi_double2float_rd
#define __double2float_ru ambi_double2float_ru
#define __saturatef ambi_saturatef
#ifndef AMBI_KEEP_HIP_ATOMICS
#define __ldg ambi_ldg
#endif
#ifndef AMBI_KEEP_HIP_ATOMICS
#define __ldca ambi_ldca
#endif
#ifndef AMBI_KEEP_HIP_ATOMICS
#define __ldcg ambi_ldcg
#endif
#ifndef AMBI_KEEP_HIP_ATOMICS
#define __ldcs ambi_ldcs
#endif
#ifndef AMBI_KEEP_HIP_ATOMICS
#define __ldlu ambi_ldlu
#endif
#ifndef AMBI_KEEP_HIP_ATOMICS
#define __ldcv ambi_ldcv
#endif
#ifndef AMBI_KEEP_HIP_ATOMICS
#define __stwb ambi_stwb
#endif
#ifndef AMBI_KEEP_HIP_ATOMICS
#define __stcg ambi_stcg
#endif
#ifndef AMBI_KEEP_HIP_ATOMICS
#define __stcs ambi_stcs
#endif
#ifndef AMBI_KEEP_HIP_ATOMICS
#define __stwt ambi_stwt
#endif
#ifndef AMBI_KEEP_HIP_ATOMICS
#define atomicAdd ambi_atomicAdd
#endif
#ifndef AMBI_KEEP_HIP_ATOMICS
#define atomicAdd_system ambi_atomicAdd_system
#endif
#ifndef AMBI_KEEP_HIP_ATOMICS
#define atomicAdd_block ambi_atomicAdd_block
#endif
#ifndef AMBI_KEEP_HIP_ATOMICS
#define atomicSub ambi_atomicSub
#endif
#ifndef AMBI_KEEP_HIP_ATOMICS
#define atomicSub_system ambi_atomicSub_system
#endif
#ifndef AMBI_KEEP_HIP_ATOMICS
#define atomicSub_block ambi_atomicSub_block
#endif
#ifndef AMBI_KEEP_HIP_ATOMICS
#define atomicExch ambi_atomicExch
#endif
#ifndef AMBI_KEEP_HIP_ATOMICS
#define atomicExch_system ambi_atomicExch_system
#endif
#ifndef AMBI_KEEP_HIP_ATOMICS
#define atomicExch_block ambi_atomicExch_block
#endif
#ifndef AMBI_KEEP_HIP_ATOMICS
#define atomicMin ambi_atomicMin
#endif
#ifndef AMBI_KEEP_HIP_ATOMICS
#define atomicMin_system ambi_atomicMin_system
#endif
#ifndef AMBI_KEEP_HIP_ATOMICS
#define atomicMin_block ambi_atomicMin_block
#endif
#ifndef AMBI_KEEP_HIP_ATOMICS
#define atomicMax ambi_atomicMax
#endif
#ifndef AMBI_KEEP_HIP_ATOMICS
#define atomicMax_system ambi_atomicMax_system
#endif
#ifndef AMBI_KEEP_HIP_ATOMICS
#define atomicMax_block ambi_atomicMax_block
#endif
#ifndef AMBI_KEEP_HIP_ATOMICS
#define atomicAnd ambi_atomicAnd
#endif
#ifndef AMBI_KEEP_HIP_ATOMICS
#define atomicAnd_system ambi_atomicAnd_system
#endif
#ifndef AMBI_KEEP_HIP_ATOMICS
#define atomicAnd_block ambi_atomicAnd_block
#endif
#ifndef AMBI_KEEP_HIP_ATOMICS
#define atomicOr ambi_atomicOr
#endif
#ifndef AMBI_KEEP_HIP_ATOMICS
#define atomicOr_system ambi_atomicOr_system
#endif
#ifndef AMBI_KEEP_HIP_ATOMICS
#define atomicOr_block ambi_atomicOr_block
#endif
#ifndef AMBI_KEEP_HIP_ATOMICS
#define atomicXor ambi_atomicXor
#endif
#ifndef AMBI_KEEP_HIP_ATOMICS
#define atomicXor_system ambi_atomicXor_system
#endif
#ifndef AMBI_KEEP_HIP_ATOMICS
#define atomicXor_block ambi_atomicXor_block
#endif
#ifndef AMBI_KEEP_HIP_ATOMICS
#define atomicInc ambi_atomicInc
#endif
#ifndef AMBI_KEEP_HIP_ATOMICS
#define atomicInc_system ambi_atomicInc_system
#endif
#ifndef AMBI_KEEP_HIP_ATOMICS
#define atomicInc_block ambi_atomicInc_block
#endif
#ifndef AMBI_KEEP_HIP_ATOMICS
#define atomicDec ambi_atomicDec
#endif
#ifndef AMBI_KEEP_HIP_ATOMICS
#define atomicDec_system ambi_atomicDec_system
#endif
#ifndef AMBI_KEEP_HIP_ATOMICS
#define atomicDec_block ambi_atomicDec_block
#endif
#ifndef AMBI_KEEP_HIP_ATOMICS
#define atomicCAS ambi_atomicCAS
#endif
#ifndef AMBI_KEEP_HIP_ATOMICS
#define atomicCAS_system ambi_atomicCAS_system
#endif
#ifndef AMBI_KEEP_HIP_ATOMICS
#define atomicCAS_block ambi_atomicCAS_block
#endif
#define __syncthreads_count ambi_syncthreads_count
#define __syncthreads_and ambi_syncthreads_and
#define __syncthreads_or ambi_syncthreads_or
#define clock64 ambi_clock64
#define __trap ambi_trap
#define __nanosleep ambi_nanosleep
