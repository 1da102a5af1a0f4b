/* Instructions that only builtins reach: moves between lanes, buffers, atomics and the approximate functions. Each
 * result is checked against what the instruction is for, worked out another way. */
#include "check.h"

template <int control, int rows = 0xf, int banks = 0xf, bool zeroFill = false> __device__ int dpp(int value) {
    int result = __builtin_amdgcn_update_dpp(-1, value, control, rows, banks, zeroFill);
    asm("" : "+v"(result)); /* clang 22 would fold the move into a conversion that has no such form on gfx1201 */
    return result;
}

template <int control, int rows = 0xf> __device__ int plusNeighbour(int value) {
    return value + __builtin_amdgcn_update_dpp(0, value, control, rows, 0xf, false);
}

__global__ void moveBetweenLanes() {
    const int lane = threadIdx.x, place = lane % 16, row = lane - place;
    EXPECT(dpp<0x1b>(lane), lane ^ 3);                                         /* quad_perm:[3,2,1,0] */
    EXPECT(dpp<0x103>(lane), place < 13 ? lane + 3 : -1);                      /* row_shl:3 */
    EXPECT((dpp<0x112, 0xf, 0xf, true>(lane + 1)), place >= 2 ? lane - 1 : 0); /* row_shr:2 */
    EXPECT(dpp<0x125>(lane), row + (place + 11) % 16);                         /* row_ror:5 */
    EXPECT(dpp<0x140>(lane), row + 15 - place);                                /* row_mirror */
    EXPECT((dpp<0x141, 0x2, 0x5>(lane)), row == 16 && place / 4 % 2 == 0 ? lane / 8 * 8 + 7 - lane % 8 : -1);
    EXPECT(dpp<0x157>(lane), row + 7); /* row_share or row_newbcast */

    /* The scan that AMD's libraries use. */
    int sum = plusNeighbour<0x118>(plusNeighbour<0x114>(plusNeighbour<0x112>(plusNeighbour<0x111>(lane))));
#ifdef __GFX9__
    sum = plusNeighbour<0x143, 0xc>(plusNeighbour<0x142, 0xa>(sum));
    EXPECT(dpp<0x130>(lane), lane < 63 ? lane + 1 : -1); /* wave_shl */
    EXPECT(dpp<0x13c>(lane), (lane + 63) % 64);          /* wave_ror */
#else
    const int lastOfOtherRow = __builtin_amdgcn_permlanex16(0, sum, ~0u, ~0u, false, false);
    sum += lane >= 16 ? lastOfOtherRow : 0;
    EXPECT(__builtin_amdgcn_permlane16(0, lane, 0x89abcdef, 0x01234567, false, false), row + 15 - place);
    EXPECT(__builtin_amdgcn_mov_dpp8(lane, 076543201), lane % 8 < 2 ? lane ^ 1 : lane);
    EXPECT(dpp<0x169>(lane), lane ^ 9); /* row_xmask:9 */
#endif
    EXPECT(sum, lane * (lane + 1) / 2);
#ifdef __gfx950__
    const auto halves = __builtin_amdgcn_permlane32_swap(lane, 100 + lane, false, false);
    EXPECT(halves[0], lane < 32 ? lane : 100 + lane - 32);
    EXPECT(halves[1], lane < 32 ? lane + 32 : 100 + lane);
    EXPECT(__builtin_amdgcn_permlane16_swap(lane, 100 + lane, false, false)[0], lane & 16 ? 100 + lane - 16 : lane);
#endif

    EXPECT(__builtin_amdgcn_ds_swizzle(lane, 0x041f), lane ^ 1);
    EXPECT(__builtin_amdgcn_ds_swizzle(lane, 0x0078), (lane & ~7) + 3);
    EXPECT(__builtin_amdgcn_ds_swizzle(lane, 0x8039), (lane & ~3) + (lane + 1) % 4);
    EXPECT(__builtin_amdgcn_ds_bpermute(4 * (lane + 1000), lane), (lane + 1000) % lanes);
    EXPECT(__builtin_amdgcn_ds_permute(4 * (lane + 5), lane), (lane + lanes - 5) % lanes);
    EXPECT(__builtin_amdgcn_readlane(3 * lane, 9), 27);
    if (lane % 2 == 0) return;
    EXPECT(__builtin_amdgcn_ds_bpermute(4 * (lane - 1), 7 + lane), 0); /* from a lane that is not active */
    EXPECT(__builtin_amdgcn_readfirstlane(lane), 1);
}

template <class T> struct Cells { T add, swapped, least, most, anded, ored, xored, compared; };

template <class T, class Signed> __device__ void contend(Cells<T> *cells, Signed *ends) {
    const T own = (T)(threadIdx.x + 1) << (8 * sizeof(T) - 8);
    if (threadIdx.x == 0) *cells = {0, 0, ~(T)0, 0, ~(T)0, 0, 0, 0}, ends[0] = ends[1] = 0;
    __syncthreads();
    T seen = 0;
    atomicAdd(&cells->add, atomicExch(&cells->swapped, own));
    atomicMin(&cells->least, own);
    atomicMax(&cells->most, own);
    atomicAnd(&cells->anded, own | 5);
    atomicOr(&cells->ored, own);
    atomicXor(&cells->xored, own);
    __hip_atomic_fetch_min(&ends[0], (Signed)own, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP);
    __hip_atomic_fetch_max(&ends[1], (Signed)own, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP);
    for (T old; (old = atomicCAS(&cells->compared, seen, seen + own / 256)) != seen;) seen = old;
    __syncthreads();
    const T unit = (T)1 << (8 * sizeof(T) - 8), total = 200 * 201 / 2;
    EXPECT(cells->add + cells->swapped, (T)(total * unit));
    EXPECT(cells->compared, total * (unit / 256));
    EXPECT(cells->least, unit);
    EXPECT(cells->most, 200 * unit);
    EXPECT(cells->anded, 5);
    EXPECT(cells->ored, 255 * unit);
    EXPECT(cells->xored, 200 * unit);
    EXPECT(ends[0], (Signed)(128 * unit));
    EXPECT(ends[1], 127 * unit);
    __syncthreads();
}

template <class T, class Signed> __global__ void contendEverywhere(Cells<T> *global, Signed *ends) {
    __shared__ Cells<T> cells;
    __shared__ Signed sharedEnds[2];
    contend(global, ends);
    contend(&cells, sharedEnds);
}

__global__ void count(unsigned *counters, float *single, double *wide) {
    __shared__ float sum;
    __shared__ unsigned wrapping;
    if (threadIdx.x == 0) sum = 0, wrapping = 0;
    __syncthreads();
    atomicInc(&counters[0], 6);
    atomicDec(&counters[1], 6);
    atomicSub(&counters[2], threadIdx.x);
    atomicInc(&wrapping, 29);
    atomicAdd(&sum, 0.5f);
    unsafeAtomicAdd(single, 0.25f);
    unsafeAtomicAdd(wide, 1.5);
    __syncthreads();
    EXPECT(sum + wrapping, 50 + 10);
}

/* A load past a buffer's end gives zero, and a store there is dropped. */
__global__ void useBuffer(int *values) {
#if __has_builtin(__builtin_amdgcn_make_buffer_rsrc)
    using Four = unsigned __attribute__((ext_vector_type(4)));
    const auto buffer =
        __builtin_amdgcn_make_buffer_rsrc(values, 0, 10 * sizeof(int), lanes == 64 ? 0x00020000 : 0x31004000);
    __builtin_amdgcn_raw_buffer_store_b32(threadIdx.x + 1, buffer, 4 * threadIdx.x, 0, 0);
    __syncthreads();
    EXPECT(values[10], 0);
    const Four four = __builtin_amdgcn_raw_buffer_load_b128(buffer, 16 * threadIdx.x, 0, 0);
    for (unsigned i = 0; i < 4; i++) EXPECT(four[i], 4 * threadIdx.x + i < 10 ? 4 * threadIdx.x + i + 1 : 0);
#endif
#if defined(__gfx942__) || defined(__gfx950__)
    __shared__ int copied[16];
    using Global = __attribute__((address_space(1))) void *;
    using Lds = __attribute__((address_space(3))) void *;
    __builtin_amdgcn_global_load_lds((Global)(values + (threadIdx.x ^ 1)), (Lds)copied, 4, 0, 0);
    __builtin_amdgcn_s_waitcnt(0);
    EXPECT(copied[threadIdx.x], values[threadIdx.x ^ 1]);
#endif
    (void)values;
}

__global__ void convertBytes(float three) {
#if defined(__gfx942__) || defined(__gfx950__) || defined(__gfx1201__)
#ifdef __gfx942__
    const int fp8 = 0x4c, bf8 = 0x46, largest = 240;
#else
    const int fp8 = 0x44, bf8 = 0x42, largest = 448;
#endif
    const int word = __builtin_amdgcn_cvt_pk_fp8_f32(three + 0.1f, largest,
                                                     __builtin_amdgcn_cvt_pk_bf8_f32(three, -three, 0, false), true);
    EXPECT(word & 0xffffff, fp8 << 16 | (bf8 | 0x80) << 8 | bf8);
    EXPECT(__builtin_amdgcn_cvt_f32_fp8(word, 3), largest);
    EXPECT(__builtin_amdgcn_cvt_f32_bf8(word, 1), -3);
    EXPECT(__builtin_amdgcn_cvt_pk_f32_fp8(word, true)[0], 3);
    EXPECT(__builtin_amdgcn_cvt_pk_f32_bf8(word, false)[1], -3);
#endif
    const auto halves = __builtin_amdgcn_cvt_pkrtz(three + 0x1.fp-10f, -three * 1e6f);
    EXPECT(halves[0], 3);
    EXPECT(halves[1], -65504);
    EXPECT(__builtin_amdgcn_fdot2(halves, halves, 1.0f, false), 10 + 65504.0f * 65504);
}

enum { FUNCTIONS = 12, ARGUMENTS = 256 };

/* The device library builds these from v_exp, v_log, v_rcp, v_rsq and v_trig_preop. */
template <class T> __host__ __device__ T apply(int function, T x) {
    const T results[FUNCTIONS] = {std::sin(x),  std::cos(x),         std::tan(x),   std::exp(x / 1024),
                                  std::log(x),  std::cbrt(x),        std::atan(x),  std::tanh(x),
                                  std::sqrt(x), std::pow(x, (T)0.3), std::log1p(x), std::erf(x)};
    return results[function];
}

template <class T> __global__ void applyAll(const T *arguments, T *results) {
    results[blockIdx.x * ARGUMENTS + threadIdx.x] = apply(blockIdx.x, arguments[threadIdx.x]);
}

template <class T> void theMathLibraryAgrees(int largestExponent, double tolerance) {
    T *arguments = managed<T>(ARGUMENTS), *results = managed<T>(FUNCTIONS * ARGUMENTS);
    for (int i = 0; i < ARGUMENTS; i++)
        arguments[i] = (T)ldexp(1 + drand48(), i % 2 ? i / 8 - 16 : largestExponent * i / ARGUMENTS);
    applyAll<<<FUNCTIONS, ARGUMENTS>>>(arguments, results);
    finish();
    for (int i = 0; i < FUNCTIONS * ARGUMENTS; i++) {
        const T wanted = apply(i / ARGUMENTS, arguments[i % ARGUMENTS]);
        if (!(fabs(results[i] - wanted) <= tolerance * fabs(wanted))) EXPECT(results[i], wanted);
    }
}

__global__ void approximate(float quarter) {
    EXPECT(fabsf(__sinf(quarter) - 0.24740396f) < 1e-6f, true);
    EXPECT(fabsf(__cosf(quarter) - 0.96891242f) < 1e-6f, true);
    EXPECT(__builtin_amdgcn_rsqf(quarter), 2);
    EXPECT(__builtin_amdgcn_rcpf(quarter * 0x1p-126f), INFINITY); /* a subnormal counts as zero */
}

int main() {
    moveBetweenLanes<<<1, device().warpSize>>>();
    contendEverywhere<<<1, 200>>>(managed<Cells<unsigned>>(1), managed<int>(2));
    contendEverywhere<<<1, 200>>>(managed<Cells<unsigned long long>>(1), managed<long long>(2));
    useBuffer<<<1, 16>>>(managed<int>(16));
    convertBytes<<<1, 1>>>(3);
    approximate<<<1, 1>>>(0.25f);

    unsigned *counters = managed<unsigned>(3);
    float *single = managed<float>(1);
    double *wide = managed<double>(1);
    count<<<30, 100>>>(counters, single, wide);
    finish();
    EXPECT(counters[0], 3000 % 7);
    EXPECT(counters[1], 7 - 3000 % 7);
    EXPECT(counters[2], 0u - 30 * 4950);
    EXPECT(*single + *wide, 750 + 4500);

    theMathLibraryAgrees<float>(127, 1e-6);
    theMathLibraryAgrees<double>(1023, 2e-15);
    puts("ok");
}
