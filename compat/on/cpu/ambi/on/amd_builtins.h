/* The builtins of AMD's compiler that tuned HIP code uses most, for source that takes the CPU for an AMD card. */
#pragma once

#define __AMDGCN_WAVEFRONT_SIZE AMBI_CPU_WAVE_SIZE
#define __AMDGCN_WAVEFRONT_SIZE__ AMBI_CPU_WAVE_SIZE

#define __builtin_amdgcn_wavefrontsize() AMBI_CPU_WAVE_SIZE
#define __builtin_amdgcn_s_barrier() __syncthreads()
#define __builtin_amdgcn_wave_barrier() ((void)ambiActiveMask())
#define __builtin_amdgcn_fence(...) __threadfence()
#define __builtin_amdgcn_s_sleep(cycles) __nanosleep(cycles)
#define __builtin_amdgcn_sched_barrier(mask) ((void)(mask))
#define __builtin_amdgcn_s_setprio(priority) ((void)(priority))
#define __builtin_amdgcn_s_waitcnt(counts) ((void)(counts))
#define __builtin_amdgcn_ballot_w32(vote) ((unsigned)ambiBallot(vote))
#define __builtin_amdgcn_ballot_w64(vote) ambiBallot(vote)
#define __builtin_amdgcn_read_exec() ambiActiveMask()
#define __builtin_amdgcn_readlane(value, lane) ambiShfl(value, lane)
#define __builtin_amdgcn_readfirstlane(value) ambiShfl(value, __ffsll((long long)ambiActiveMask()) - 1)
#define __builtin_amdgcn_ds_bpermute(byteAddress, value) ambiShfl((int)(value), (int)(byteAddress) / 4)
#define __builtin_amdgcn_mbcnt_lo(mask, base) ((unsigned)(base) + __popc((unsigned)(mask) & (unsigned)ambiLaneMaskLt()))
#define __builtin_amdgcn_mbcnt_hi(mask, base)                                                                          \
    ((unsigned)(base) + __popc((unsigned)(mask) & (unsigned)(ambiLaneMaskLt() >> 32)))
#define __builtin_amdgcn_rcpf(x) (1.0f / (float)(x))
#define __builtin_amdgcn_rsqf(x) rsqrtf(x)

/* Every scope is the widest here. A load polls, since a lane may be waiting on it. */
enum {
    __HIP_MEMORY_SCOPE_SINGLETHREAD = 1,
    __HIP_MEMORY_SCOPE_WAVEFRONT,
    __HIP_MEMORY_SCOPE_WORKGROUP,
    __HIP_MEMORY_SCOPE_AGENT,
    __HIP_MEMORY_SCOPE_SYSTEM
};
#define __hip_atomic_load(address, order, scope) (ambi::poll(), ambi::atomicPeek(address))
#define __hip_atomic_store(address, value, order, scope)                                                               \
    ((order) != __ATOMIC_RELAXED ? __threadfence() : (void)0, (void)atomicExch(address, value))
#define __hip_atomic_exchange(address, value, order, scope) atomicExch(address, value)
#define __hip_atomic_fetch_add(address, value, order, scope) atomicAdd(address, value)
