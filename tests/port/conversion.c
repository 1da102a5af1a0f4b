/* The converted text. converted.sh builds and runs such text. */
#include "support/support.h"
#include "trees.h"

#define CUDA "#include <cuda_runtime.h>\n"
#define HIP "#include <hip/hip_runtime.h>\n"
#define NATIVE "#include <ambi/ambi.h>\n"
#define BESIDE "#include <ambi/runtime.h>\n"
#define KERNEL "__global__ void k(int *p, int n) {}\n"

/* Of the first file. With no other, a second conversion must change nothing. */
#define EXPECT_CONVERTED(wanted, ...) expectConverted(wanted, (const char *const[]){__VA_ARGS__, NULL})

static void expectConverted(const char *wanted, const char *const *files) {
    g_autoptr(Tree) tree = treeOf(files);
    g_autofree char *path = g_strndup(files[0], strcspn(files[0], "\n")), *once = convertedText(tree, path);
    cr_expect_str_eq(once, wanted, "got:\n%s\nwanted:\n%s", once, wanted);
    if (files[1]) return;
    g_autofree char *file = g_strconcat(path, "\n", once, NULL);
    g_autoptr(Tree) converted = TREE(file);
    g_autofree char *twice = convertedText(converted, path);
    cr_expect_str_eq(twice, once);
}

Test(port_conversion, keeps_every_other_byte) {
    EXPECT_CONVERTED("\xEF\xBB\xBF// cudaFree \xE9\r\n#include <ambi/ambi.h>\r\nvoid f() {\tambiFree(/* cudaFree */ "
                     "s.cudaFree);  puts(\"cudaFree\"); my_cudaFree(R\"(cudaFree)\"); }",
                     "a.cu\n\xEF\xBB\xBF// cudaFree \xE9\r\nvoid f() {\tcudaFree(/* cudaFree */ s.cudaFree);  "
                     "puts(\"cudaFree\"); my_cudaFree(R\"(cudaFree)\"); }");
}

Test(port_conversion, renames_by_the_tables) {
    EXPECT_CONVERTED(
        NATIVE "ambiMemcpyKind kind; void f() { ambiDeviceSynchronize(); ambiGraphInstantiateWithFlags(&e, g, 0); }",
        "a.cu\n" CUDA
        "enum cudaMemcpyKind kind; void f() { cudaThreadSynchronize(); cudaGraphInstantiate(&e, g, 0); }");
    EXPECT_CONVERTED(
        NATIVE "ambiDeviceProp p; void f() { ambiHostAlloc(&p, threadIdx.x); return ambiErrorMemoryAllocation; }",
        "a.hip\n" HIP "hipDeviceProp_t p; void f() { hipHostMalloc(&p, hipThreadIdx_x); return hipErrorOutOfMemory; }");
    EXPECT_CONVERTED(NATIVE "#include <ambi/half.h>\n // both\n__half a; ambiBfloat16 b;",
                     "a.cu\n#include \"cuda_fp16.h\"\n#include <cuda_bf16.h> // both\nhalf a; __nv_bfloat16 b;");
}

Test(port_conversion, includes_what_the_vendors_headers_brought) {
    EXPECT_CONVERTED("#include <string.h>\n#include <algorithm>\n" NATIVE "void f() { memset(p, std::min(1, 2), 1); }",
                     "a.hip\n" HIP "void f() { memset(p, std::min(1, 2), 1); }");
}

Test(port_conversion, cuda_warps_keep_their_32_lanes) {
    EXPECT_CONVERTED(NATIVE "__device__ int f(int v) { return ambiShflXorSync(0xffffffffULL << (ambiLaneId() & 32), v, "
                            "int(32 / 2) & 31, 32); }",
                     "a.cu\n__device__ int f(int v) { return __shfl_xor_sync(0xffffffff, v, warpSize / 2); }");
    EXPECT_CONVERTED(NATIVE "__device__ int f(int v) { return ambiShflXor(v, warpSize / 2); }",
                     "a.hip\n__device__ int f(int v) { return __shfl_xor(v, warpSize / 2); }");
}

Test(port_conversion, votes_take_and_give_an_int) {
    EXPECT_CONVERTED(NATIVE "__device__ int f(float v) { if (ambiAll(v > 0)) return int(ambiAny(int(v))); }",
                     "a.hip\n__device__ int f(float v) { if (__all(v > 0)) return __any(v); }");
}

Test(port_conversion, a_launch_stays_where_a_call_could_act_otherwise) {
    const char *const launches[] = {
        KERNEL "void f(int n) { k<<<n++, 2>>>(p, n); }", KERNEL "void f(int n) { k<<<n, 2>>>(grow(&n), 1); }",
        "struct Owner { ~Owner(); }; __global__ void k(Owner o) {} void f() { k<<<1, 2>>>(o); }"};
    for (int i = 0; i < LENGTH(launches); i++) {
        g_autofree char *before = g_strconcat("a.cu\n", launches[i], NULL),
                        *after = g_strconcat(NATIVE, launches[i], NULL);
        EXPECT_CONVERTED(after, before);
    }
}

Test(port_conversion, launches_become_calls_only_where_the_kernel_is_plain) {
    EXPECT_CONVERTED(NATIVE KERNEL "void f() { ambiLaunch<k>(1, 2, 0, 0, p, 3); ambiLaunch(k, 1, 2, 3, s, NULL, 3); }",
                     "a.cu\n" KERNEL "void f() { k<<<1, 2>>>(p, 3); k<<<1, 2, 3, s>>>(NULL, 3); }");
    const char *const unclear[] = {"template <class T> __global__ void k(T p) {}",
                                   "__global__ void k(int p, int n = 1) {}",
                                   "__global__ void k(int p) {} __global__ void k(float p) {}"};
    for (int i = 0; i < LENGTH(unclear); i++) {
        g_autofree char *before = g_strconcat("a.hip\n", unclear[i],
                                              " void f() { hipLaunchKernelGGL(k, 1, 2, 0, s, p); }", NULL),
                        *after = g_strconcat(NATIVE, unclear[i], " void f() { k<<<1, 2, 0, s>>>(p); }", NULL);
        EXPECT_CONVERTED(after, before);
    }
}

Test(port_conversion, a_program_that_needs_its_dialect_keeps_the_header) {
    const char *const needs[] = {
        "#if __CUDA_ARCH__ > 600\n#endif\n",       "#include \"unseen.h\"\n",
        "cudaDeviceProp p; int n = p.warpSize;",   "int f() { return __match_any_sync(m, warpSize); }",
        "auto s = cudaGetErrorName(e);",           "auto e = cudaEventCreate(&a, 1);",
        "#define CALL(name) cuda##name()\n",       "#define CUDA_API_PER_THREAD_DEFAULT_STREAM\n",
        "__device__ void f() { asm(\"trap;\"); }", "texture<float> t;"};
    for (int i = 0; i < LENGTH(needs); i++) {
        g_autofree char *before = g_strconcat("a.cu\n" CUDA, needs[i], "cudaStream_t s;", NULL),
                        *after = g_strconcat(BESIDE CUDA, needs[i], "ambiStream_t s;", NULL);
        EXPECT_CONVERTED(after, before);
    }
    EXPECT_CONVERTED(HIP "float4 a{1};", "a.hip\n" HIP "float4 a{1};");
    EXPECT_CONVERTED(HIP "float4 a, b(1);", "a.hip\n" HIP "float4 a, b(1);");
    EXPECT_CONVERTED(CUDA "#define cudaFree(p) release(p)\nint e = cudaFree(0);",
                     "a.cu\n" CUDA "#define cudaFree(p) release(p)\nint e = cudaFree(0);");
}

Test(port_conversion, files_that_share_a_header_or_a_symbol_agree) {
#define HEADER "h.h\n#pragma once\n" CUDA "void show(cudaDeviceProp *p, cudaStream_t s);"
#define KEPT "#pragma once\n" BESIDE CUDA "void show(cudaDeviceProp *p, ambiStream_t s);"
    EXPECT_CONVERTED("#pragma once\n" NATIVE "void show(ambiDeviceProp *p, ambiStream_t s);", HEADER,
                     "a.cu\n#include \"h.h\"\n", "other.cu\n#include <mma.h>\n");
    EXPECT_CONVERTED(KEPT, HEADER, "a.cu\n#include \"h.h\"\n", "b.cu\n#include \"h.h\"\n#include <mma.h>\n");
    EXPECT_CONVERTED(KEPT, HEADER);
    EXPECT_CONVERTED("void show(cudaDeviceProp *p) {}", "a.cu\nvoid show(cudaDeviceProp *p) {}",
                     "b.cu\n#include <mma.h>\nvoid show(cudaDeviceProp *p);");
}
