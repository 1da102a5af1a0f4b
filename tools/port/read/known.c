#include "known.h"

#define OWN_VENDOR false
#define OWN_NONE false
#define OWN_AMBI true
static const ApiRow rows[] = {
#define AMBI_NAME(kind, ours, cuda, hip, onCuda, onHip, onCpu, detail)                                                 \
    {#kind, #ours, #cuda, #hip, #detail, OWN_##onCuda || OWN_##onHip},
#include <ambi/api.def>
};

static const struct {
    const char *name, *alias;
    Dialect dialect;
    bool isDeclared;
} headerNames[] = {
#define DECLARED(dialect, name, alias) {name, alias, DIALECT_##dialect, true},
#define MENTIONED(dialect, name) {name, NULL, DIALECT_##dialect, false},
#include "header_names.def"
};

static const struct {
    unsigned roles;
    const char *names;
} parts[] = {
    {ROLE_SHUFFLE | ROLE_SPANS_WAVE,
     "__shfl __shfl_up __shfl_down __shfl_xor ambiShfl ambiShflUp ambiShflDown ambiShflXor"},
    {ROLE_SHUFFLE | ROLE_SPANS_WAVE | ROLE_TAKES_MASK,
     "__shfl_sync __shfl_up_sync __shfl_down_sync __shfl_xor_sync ambiShflSync ambiShflUpSync ambiShflDownSync "
     "ambiShflXorSync"},
    {ROLE_SPANS_WAVE | ROLE_GIVES_MASK, "__ballot __ballot64 __activemask __match_any __match_all __lanemask_eq "
                                        "__lanemask_lt __lanemask_gt ambiBallot ambiActiveMask ambiLaneMaskLt"},
    {ROLE_SPANS_WAVE | ROLE_GIVES_MASK | ROLE_TAKES_MASK,
     "__ballot_sync __match_any_sync __match_all_sync ambiBallotSync"},
    {ROLE_SPANS_WAVE | ROLE_TAKES_MASK,
     "__any_sync __all_sync __uni_sync __reduce_add_sync __reduce_min_sync __reduce_max_sync __reduce_and_sync "
     "__reduce_or_sync __reduce_xor_sync ambiAnySync ambiAllSync"},
    {ROLE_SPANS_WAVE, "__any __all ambiAny ambiAll ambiWaveReduce ambiWaveInclusiveScan ambiWaveExclusiveScan mma_sync "
                      "__builtin_amdgcn_readfirstlane __builtin_amdgcn_readlane __builtin_amdgcn_ds_bpermute"},
    {ROLE_BARRIER | ROLE_TAKES_MASK, "__syncwarp ambiSyncWave"},
    {ROLE_BARRIER, "__syncthreads __syncthreads_count __syncthreads_and __syncthreads_or __builtin_amdgcn_s_barrier "
                   "__builtin_amdgcn_wave_barrier sync"},
    {ROLE_THREAD, "threadIdx hipThreadIdx_x hipThreadIdx_y hipThreadIdx_z ambiThreadRank"},
    {ROLE_BLOCK_SIZE, "blockDim hipBlockDim_x hipBlockDim_y hipBlockDim_z ambiBlockThreads"},
    {ROLE_THREAD | ROLE_LANE, "__lane_id ambiLaneId"},
    {ROLE_WAVE_SIZE, "warpSize ambiWaveSize __AMDGCN_WAVEFRONT_SIZE __AMDGCN_WAVEFRONT_SIZE__ "
                     "__builtin_amdgcn_wavefrontsize"},
    {ROLE_NARROW_TYPE, "int unsigned signed short uint ushort int32_t uint32_t uint16_t"},
    {ROLE_WIDE_TYPE, "long ulong ullong int64_t uint64_t size_t ambiLaneMask"},
    {ROLE_OTHER_TYPE, "void bool char float double auto"},
    {ROLE_QUALIFIER, "const volatile constexpr __restrict__ __restrict restrict __shared__ __device__ __constant__"},
    {ROLE_KEYWORD, "if else for while do switch case default goto return new delete sizeof throw catch operator "
                   "template public private protected define undef ifdef ifndef elif defined and or not"},
    {ROLE_ATTRIBUTE, "__launch_bounds__ AMBI_LAUNCH_BOUNDS __attribute__ __align__ alignas __declspec decltype "
                     "noexcept __cluster_dims__ __maxnreg__"},
};

static GHashTable *table;

static Known *entryOf(const char *name) {
    Known *known = g_hash_table_lookup(table, name);
    if (!known) g_hash_table_insert(table, g_strdup(name), known = g_new0(Known, 1));
    return known;
}

static void addRow(const ApiRow *row) {
    const char *const names[] = {row->ours, row->cuda, row->hip};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const char *space = strrchr(names[i], ' '); /* after enum or struct */
        if (strcmp(names[i], "none") != 0) entryOf(space ? space + 1 : names[i])->row = row;
    }
    entryOf(row->ours)->declaredBy |= DIALECT_AMBI;
    if (strcmp(row->kind, "VECTOR") == 0) entryOf(row->ours)->roles |= ROLE_VECTOR;
}

static void fillTable(void) {
    table = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < G_N_ELEMENTS(headerNames); i++) {
        Known *known = entryOf(headerNames[i].name);
        known->mentionedBy |= headerNames[i].dialect;
        if (headerNames[i].isDeclared) known->declaredBy |= headerNames[i].dialect;
        if (headerNames[i].alias) known->alias = headerNames[i].alias;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) addRow(&rows[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        g_auto(GStrv) names = g_strsplit(parts[i].names, " ", 0);
        for (char **name = names; *name; name++) entryOf(*name)->roles |= parts[i].roles;
    }
}

const Known *knownAs(const char *name) {
    static const Known nothing;
    if (!table) fillTable();
    const Known *known = g_hash_table_lookup(table, name);
    return known ? known : &nothing;
}
