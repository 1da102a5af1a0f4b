/* The simpler builtins of AMD's compiler, for HIP source on another back end. */
#pragma once

#define __builtin_amdgcn_wavefrontsize() ambi::waveSize
#define __builtin_amdgcn_s_barrier() __syncthreads()
#define __builtin_amdgcn_wave_barrier() ambiSyncWave(ambiActiveMask())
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
#define __mbcnt_lo __builtin_amdgcn_mbcnt_lo
#define __mbcnt_hi __builtin_amdgcn_mbcnt_hi
#define __ballot64 __builtin_amdgcn_ballot_w64
#define __clock() clock64()
#define __clock64() clock64()
#define __builtin_amdgcn_rcpf(x) (1.0f / (float)(x))
#define __builtin_amdgcn_rsqf(x) rsqrtf(x)

namespace ambi {

/* The words hold fields of the type Field. */
template <class Field, class Sum, class Word> AMBI_DEVICE Sum dotFields(Word a, Word b, Sum addend, bool clamps) {
    struct Fields {
        Field at[sizeof(unsigned) / sizeof(Field)];
    };
    const Fields x = bitCast<Fields>(a), y = bitCast<Fields>(b);
    long long sum = addend;
    for (size_t i = 0; i < sizeof x / sizeof(Field); i++) sum += (long long)x.at[i] * y.at[i];
    constexpr long long lowest = isSigned<Sum> ? INT_MIN : 0, highest = isSigned<Sum> ? INT_MAX : (long long)UINT_MAX;
    return (Sum)(!clamps ? sum : sum < lowest ? lowest : sum > highest ? highest : sum);
}

/* The instructions that ambicc takes out of assembly. The first takes two __half2. */
template <class Pair> AMBI_DEVICE float v_dot2_f32_f16(Pair a, Pair b, float addend) {
    return fmaf(__high2float(a), __high2float(b), fmaf(__low2float(a), __low2float(b), addend));
}
AMBI_DEVICE int v_dot4_i32_i8(int a, int b, int addend) { return dotFields<signed char>(a, b, addend, false); }
AMBI_DEVICE unsigned v_dot4_u32_u8(unsigned a, unsigned b, unsigned addend) {
    return dotFields<unsigned char>(a, b, addend, false);
}

/* Each byte of the selector picks one of the eight bytes (0 to 7), the sign of one of the four halfwords (8 to 11),
 * zeros (12) or ones. */
AMBI_DEVICE unsigned permuteBytes(unsigned high, unsigned low, unsigned selectors) {
    constexpr unsigned firstSign = 8, zeros = 12;
    const unsigned long long bytes = (unsigned long long)high << 32 | low;
    unsigned result = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        const unsigned selector = selectors >> shift & 0xff;
        unsigned picked = selector == zeros ? 0 : 0xff;
        if (selector < firstSign) picked = bytes >> 8 * selector & 0xff;
        else if (selector < zeros) picked = 0xff * (bytes >> (16 * (selector - firstSign) + 15) & 1);
        result |= picked << shift;
    }
    return result;
}

} // namespace ambi

#define __builtin_amdgcn_sdot4 ambi::dotFields<signed char, int, int>
#define __builtin_amdgcn_udot4 ambi::dotFields<unsigned char, unsigned, unsigned>
#define __builtin_amdgcn_sdot2 ambi::dotFields<short, int>
#define __builtin_amdgcn_udot2 ambi::dotFields<unsigned short, unsigned>
#define __builtin_amdgcn_perm ambi::permuteBytes
