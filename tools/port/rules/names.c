/* Hazards that a name alone gives away. */
#include "check.h"

enum { IN_CUDA = DIALECT_CUDA, IN_HIP = DIALECT_HIP, IN_BOTH = IN_CUDA | IN_HIP };
typedef enum { AS_NAME, AS_CALL, AS_PROPERTY } Use;

typedef struct NameRule {
    const char *pattern;
    Use use;
    RuleId rule;
    unsigned dialects, commonplaceIn;
    const char *problem, *fix;
} NameRule;

static const NameRule nameRules[] = {
    {"__shfl(_up|_down|_xor)?|__ballot|__any|__all", AS_CALL, RULE_MASKLESS_WARP, IN_BOTH, IN_HIP,
     "takes no mask, which today's NVIDIA targets refuse", NULL},
    {"__activemask|__reduce_\\w+_sync|__match_(any|all)_sync|__syncwarp", AS_CALL, RULE_MISSING_WARP_FUNCTION, IN_BOTH,
     IN_BOTH, "is missing from older HIP", NULL},
    {"__lane_id|__lanemask_(eq|lt|gt)", AS_CALL, RULE_MISSING_WARP_FUNCTION, IN_HIP, IN_HIP, "is missing from CUDA",
     NULL},
    {"__AMDGCN_WAVEFRONT_SIZE(__)?", AS_NAME, RULE_WAVEFRONT_MACRO, IN_BOTH, 0,
     "is not defined by newer compilers, so an #if reads it as 0", NULL},
    {"__grid_constant__", AS_NAME, RULE_LAUNCH_BOUNDS, IN_CUDA, 0, "is refused by HIP", "drop it"},
    {"HIP_KERNEL_NAME", AS_NAME, RULE_LAUNCH_MACRO, IN_HIP, IN_HIP, "lets its commas out within another macro", NULL},
    {"__trap|__nanosleep|__isShared|__dp4a|__v(add|sub|addss|subss|addus|subus|cmpeq|cmpne)4|__ld(ca|cg|cs)|"
     "__st(cg|cs|wt)|__h(max|min)2",
     AS_CALL, RULE_MISSING_INTRINSIC, IN_CUDA, 0, "is missing from HIP 5.2 and 6.2", NULL},
    {"double4|u?long4|u?longlong4", AS_NAME, RULE_VECTOR_ALIGNMENT, IN_BOTH, IN_BOTH,
     "is aligned to 16 bytes in CUDA and to 32 in HIP", NULL},
    {"hip_bfloat16", AS_NAME, RULE_BFLOAT16, IN_HIP, 0, "is the older of HIP's two bfloat16 types", NULL},
    {"__(nv|hip)_fp8(x[24])?_e[45]m[23](_fnuz)?", AS_NAME, RULE_FP8_FORMAT, IN_BOTH, 0,
     "has one of two formats, OCP and FNUZ, in which the same bits differ by a factor of 2", NULL},
    {"__ffs|__ffsll|__umul24", AS_CALL, RULE_INTRINSIC_TYPES, IN_CUDA, IN_CUDA, "differs in sign in HIP 5.2 and 6.2",
     NULL},
    {"__rhadd|__uhadd|__urhadd", AS_CALL, RULE_HALVING_ADD, IN_BOTH, 0, "overflows in HIP before ROCm 7", NULL},
    {"__[fd](add|sub|mul|div|rcp|sqrt|ma|maf)_r[zdu]", AS_CALL, RULE_ROUNDING_INTRINSICS, IN_BOTH, 0,
     "is hidden in HIP", NULL},
    {"__f(add|mul|sqrt)_rn|__saturatef", AS_CALL, RULE_ROUNDING_INTRINSICS, IN_CUDA, IN_CUDA,
     "may give another result in HIP", NULL},
    {"__(float|double)2(u?int|u?ll)_r[nzdu]", AS_CALL, RULE_FLOAT_TO_INT, IN_CUDA, IN_CUDA,
     "is a plain cast in HIP, undefined when out of range", NULL},
    {"atomic[A-Z]\\w+_block", AS_CALL, RULE_ATOMIC_OVERLOADS, IN_CUDA, 0, "is missing from HIP", NULL},
    {"unsafeAtomic\\w+", AS_CALL, RULE_UNSAFE_ATOMICS, IN_HIP, 0, "may do nothing on uncached memory", NULL},
    {"(cuda|hip)(Get|PeekAt)LastError", AS_CALL, RULE_LAST_ERROR, IN_BOTH, IN_BOTH,
     "loses the error to the next successful call before ROCm 7", NULL},
    {"(cuda|hip)PointerGetAttributes", AS_CALL, RULE_POINTER_ATTRIBUTES, IN_BOTH, 0,
     "fails for plain host memory, and numbers the kinds otherwise, in ROCm 5", NULL},
    {"cuda(MallocHost|HostAlloc|FuncSetAttribute)", AS_CALL, RULE_TYPED_CALLS, IN_CUDA, IN_CUDA,
     "takes only untyped pointers in HIP", NULL},
    {"HIP_SYMBOL", AS_CALL, RULE_SYMBOLS, IN_HIP, IN_HIP, "gives an address in HIP's own NVIDIA headers", NULL},
    {"clockRate|memoryClockRate|computeMode|deviceOverlap|kernelExecTimeoutEnabled|maxTexture1DLinear|"
     "cooperativeMultiDeviceLaunch|singleToDoublePrecisionPerfRatio",
     AS_PROPERTY, RULE_REMOVED_PROPERTY, IN_BOTH, 0, "is not a device property in CUDA 13", NULL},
    {"gcnArch", AS_PROPERTY, RULE_REMOVED_PROPERTY, IN_HIP, 0, "is not a device property since ROCm 6",
     "use gcnArchName"},
    {"cuda(MemPrefetchAsync|MemAdvise|GraphAddDependencies|GraphGetEdges|StreamGetCaptureInfo|GraphExecUpdate)",
     AS_CALL, RULE_CHANGED_SIGNATURE, IN_CUDA, 0, "takes other arguments in CUDA 13 than in HIP", NULL},
    {"__HIP_PLATFORM_NVIDIA__", AS_NAME, RULE_HIP_ON_NVIDIA, IN_HIP, IN_HIP,
     "leads to HIP's NVIDIA headers, which older ROCm cannot build with CUDA 13", NULL},
    {"cudaThreadSynchronize", AS_NAME, RULE_LEGACY_NAME, IN_BOTH, 0, "is gone from CUDA 13",
     "use cudaDeviceSynchronize"},
    {"cudaThreadExit", AS_NAME, RULE_LEGACY_NAME, IN_BOTH, 0, "is gone from CUDA 13", "use cudaDeviceReset"},
    {"__HIP_PLATFORM_(HCC|NVCC)__", AS_NAME, RULE_LEGACY_NAME, IN_BOTH, 0, "is not defined since ROCm 6",
     "use __HIP_PLATFORM_AMD__ or __HIP_PLATFORM_NVIDIA__"},
    {"hip(ThreadIdx|BlockIdx|BlockDim|GridDim)_[xyz]", AS_NAME, RULE_LEGACY_NAME, IN_HIP, 0, "is early HIP's name",
     "use threadIdx, blockIdx, blockDim and gridDim"},
    {"HIP_DYNAMIC_SHARED", AS_NAME, RULE_LEGACY_NAME, IN_HIP, 0, "is early HIP's form",
     "use extern __shared__, or ambiDynamicShared"},
    {"hipLaunchParm", AS_NAME, RULE_LEGACY_NAME, IN_HIP, 0, "is early HIP's launch parameter",
     "drop it, and launch with <<<>>> or ambiLaunch"},
};

static const NameRule *ruleOf(Name *name) {
    const bool isCandidate = name->known->mentionedBy || *name->text == '_' || g_str_has_prefix(name->text, "unsafe");
    for (size_t i = 0; !name->hasRule && !name->rule && isCandidate && i < G_N_ELEMENTS(nameRules); i++)
        if (matchesWhole(nameRules[i].pattern, name->text)) name->rule = &nameRules[i];
    name->hasRule = true;
    return name->rule;
}

static bool isUsedAs(const Code *code, int at, Use use) {
    const Word *word = wordAt(code, at);
    if (use == AS_PROPERTY) return isMember(code, at) && !word->meaning;
    const bool isOwn = word->meaning && (word->meaning->kind != DEFINES_MACRO || word->isDeclaration);
    return !isMember(code, at) && !isOwn && (use == AS_NAME || callAt(code, at) != NOWHERE);
}

void checkNames(const Code *code) {
    for (int at = 0; at < code->count; at++) {
        const NameRule *row = code->words[at].name ? ruleOf(code->words[at].name) : NULL;
        if (!row || !(row->dialects & code->file->dialect) || !isUsedAs(code, at, row->use)) continue;
        Finding *finding = report(code, at, row->rule, "%s %s", textAt(code, at), row->problem);
        finding->fix = row->fix;
        finding->isCommonplace = row->commonplaceIn & code->file->dialect;
        if (row->rule == RULE_WAVEFRONT_MACRO && !code->words[at].isCondition && !code->words[at].meaning)
            stopBuild(code, at, finding, ON_CUDA, textAt(code, at));
    }
}
