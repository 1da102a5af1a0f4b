/* The switch between two fibers on x86-64. It is inlined and clobbers every register, so the compiler saves only what
 * is live, and no return is mispredicted: about a tenth of the cost of Boost.Context's, which other processors use. */
#pragma once

/* A compiler may keep its frame in either of the two named registers, so neither can be declared clobbered. */
typedef struct {
    void *stack, *resumeAt, *rbp, *rbx;
} ambiCpuContext;

#if defined(__x86_64__) && defined(__LP64__) && defined(__SSE2__) && !defined(__APX_F__)
#define AMBI_CPU_SWITCHES_INLINE 1

#ifdef __AVX512F__
#define AMBI_AVX512_REGISTERS                                                                                          \
    "xmm16", "xmm17", "xmm18", "xmm19", "xmm20", "xmm21", "xmm22", "xmm23", "xmm24", "xmm25", "xmm26", "xmm27",        \
        "xmm28", "xmm29", "xmm30", "xmm31", "k0", "k1", "k2", "k3", "k4", "k5", "k6", "k7",
#else
#define AMBI_AVX512_REGISTERS
#endif

/* Returns when a switch comes back to the caller, with the `to` of that one. */
static inline __attribute__((always_inline)) ambiCpuContext *ambiCpuSwitch(ambiCpuContext *from, ambiCpuContext *to) {
    __asm__ volatile("lea 1f(%%rip), %%rax\n"
                     "mov %%rsp, (%0)\n"
                     "mov %%rax, 8(%0)\n"
                     "mov %%rbp, 16(%0)\n"
                     "mov %%rbx, 24(%0)\n"
                     "mov (%1), %%rsp\n"
                     "mov 16(%1), %%rbp\n"
                     "mov 24(%1), %%rbx\n"
                     "jmp *8(%1)\n"
                     "1:"
                     : "+D"(from), "+S"(to)
                     :
                     : "rax", "rcx", "rdx", "r8", "r9", "r10", "r11", "r12", "r13", "r14", "r15", "xmm0", "xmm1",
                       "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9", "xmm10", "xmm11", "xmm12",
                       "xmm13", "xmm14", "xmm15", AMBI_AVX512_REGISTERS "st", "st(1)", "st(2)", "st(3)", "st(4)",
                       "st(5)", "st(6)", "st(7)", "cc", "memory");
    return to;
}
#else
#define AMBI_CPU_SWITCHES_INLINE 0
#endif
