/* Run-time compilation and modules, in C. The file that includes this names each call in its dialect. */
#pragma once

#include <string.h>

#include "check.h"

/* LeakSanitizer 14 loses track of an unloaded library's thread-local variables, and crashes. */
const char *__asan_default_options(void) { return "intercept_tls_get_addr=0"; }

static const char header[] = "__constant__ int scale = 3;\n";
static const char source[] =
    "#include \"parts/scale.h\"\n"
    "__device__ int launches;\n"
    "namespace inner { __device__ double table[5]; }\n"
    "extern \"C\" __global__ void __launch_bounds__(128) reverse(char added, int *values, double factor) {\n"
    "    extern __shared__ int tile[];\n"
    "    tile[threadIdx.x] = values[threadIdx.x];\n"
    "    __syncthreads();\n"
    "    values[threadIdx.x] = (int)(factor * tile[blockDim.x - 1 - threadIdx.x]) * scale + added + OFFSET;\n"
    "    if (threadIdx.x == 0) launches++;\n"
    "}\n"
    "template <class T, int value> __global__ void fill(T *to) { to[threadIdx.x] = (T)(value + inner::table[4]); }\n";
static const char *const expressions[] = {"fill<int, 7>", "&inner::table"};

enum { THREADS = 64, TILE_BYTES = THREADS * sizeof(int), LOG_BYTES = 4096 };

/* The caller frees the code, and destroys the program. */
static char *compile(RTC(Program) * program) {
    const char *headers[] = {header}, *names[] = {"parts/scale.h"}, *options[] = {"-DOFFSET=100", "-std=c++17"};
    const char *lowered = NULL;
    size_t bytes = 0;
    CHECK(RTC(CreateProgram)(program, source, "kernels.cu", 1, headers, names));
    for (int i = 0; i < 2; i++) CHECK(RTC(AddNameExpression)(*program, expressions[i]));
    EXPECT(RTC(GetLoweredName)(*program, expressions[0], &lowered), RTC_ERROR(NO_LOWERED_NAMES_BEFORE_COMPILATION));
    const RTC(Result) result = RTC(CompileProgram)(*program, 2, options);
    CHECK(RTC(GetProgramLogSize)(*program, &bytes));
    char *log = malloc(bytes);
    CHECK(RTC(GetProgramLog)(*program, log));
    printf("%s\n%s\n", RTC(GetErrorString)(result), log);
    free(log);
    CHECK(result);
    EXPECT(RTC(GetLoweredName)(*program, "fill<int, 8>", &lowered), RTC_ERROR(NAME_EXPRESSION_NOT_VALID));
    CHECK(GET_CODE_SIZE(*program, &bytes));
    char *code = malloc(bytes);
    CHECK(GET_CODE(*program, code));
    EXPECT(strlen(code) + 1, bytes);
    return code;
}

static void checkCompilerError(void) {
    RTC(Program) program;
    size_t bytes = 0;
    CHECK(RTC(CreateProgram)(&program, "\n#error wrong\n", "broken.cu", 0, NULL, NULL));
    EXPECT(RTC(CompileProgram)(program, 0, NULL), RTC_ERROR(COMPILATION));
    CHECK(RTC(GetProgramLogSize)(program, &bytes));
    char *log = malloc(bytes);
    CHECK(RTC(GetProgramLog)(program, log));
    EXPECT(strstr(log, "broken.cu:2") || strstr(log, "broken.cu(2)"), 1);
    free(log);
    CHECK(RTC(DestroyProgram)(&program));
}

static int readInt(Module module, const char *name) {
    Address address;
    size_t bytes = 0;
    int value = -1;
    CHECK(DRIVER(ModuleGetGlobal)(&address, &bytes, module, name));
    EXPECT(bytes, sizeof value);
    CHECK(DRIVER(MemcpyDtoH)(&value, address, bytes));
    return value;
}

/* Once by the arguments' addresses, and once from a buffer. */
static void checkLaunches(Module module, Address values) {
    Function reverse;
    int host[THREADS], found = 0;
    for (int i = 0; i < THREADS; i++) host[i] = i;
    CHECK(DRIVER(MemcpyHtoD)(values, host, sizeof host));
    EXPECT(DRIVER(ModuleGetFunction)(&reverse, module, "launches"), NOT_FOUND);
    CHECK(DRIVER(ModuleGetFunction)(&reverse, module, "reverse"));
    CHECK(DRIVER(FuncGetAttribute)(&found, MAX_THREADS_PER_BLOCK, reverse));
    EXPECT(found, 128);
    CHECK(RESIDENT_BLOCKS(&found, reverse, THREADS, TILE_BYTES));
    EXPECT(found > 0, 1);

    struct {
        char added;
        Address values;
        double factor;
    } buffer = {1, values, 2};
    size_t bytes = sizeof buffer;
    void *arguments[] = {&buffer.added, &buffer.values, &buffer.factor};
    void *extra[] = {LAUNCH_PARAM(BUFFER_POINTER), &buffer, LAUNCH_PARAM(BUFFER_SIZE), &bytes, LAUNCH_PARAM(END)};
    CHECK(LAUNCH(reverse, 1, 1, 1, THREADS, 1, 1, TILE_BYTES, NULL, arguments, NULL));
    buffer.added = 5;
    CHECK(LAUNCH(reverse, 1, 1, 1, THREADS, 1, 1, TILE_BYTES, NULL, NULL, extra));
    EXPECT(LAUNCH(reverse, 1, 1, 1, THREADS, 1, 1, TILE_BYTES, NULL, arguments, extra), INVALID_VALUE);
    EXPECT(LAUNCH(reverse, 1, 1, 1, THREADS, 1, 1, 1 << 20, NULL, arguments, NULL) != 0, 1);
    CHECK(DRIVER(MemcpyDtoH)(host, values, sizeof host));
    for (int i = 0; i < THREADS; i++) EXPECT(host[i], (6 * i + 101) * 6 + 105);
}

static void checkNameExpressions(RTC(Program) program, Module module, Address values) {
    const char *kernelName = NULL, *variableName = NULL;
    CHECK(RTC(GetLoweredName)(program, expressions[0], &kernelName));
    CHECK(RTC(GetLoweredName)(program, expressions[1], &variableName));
    EXPECT(strcmp(kernelName, "_Z4fillIiLi7EEvPT_"), 0);
    Function fill;
    Address table;
    double host[] = {0, 0, 0, 0, 30};
    int filled = 0;
    void *arguments[] = {&values};
    CHECK(DRIVER(ModuleGetFunction)(&fill, module, kernelName));
    CHECK(DRIVER(ModuleGetGlobal)(&table, NULL, module, variableName));
    CHECK(DRIVER(MemcpyHtoD)(table, host, sizeof host));
    CHECK(LAUNCH(fill, 1, 1, 1, 1, 1, 1, 0, NULL, arguments, NULL));
    CHECK(DRIVER(MemcpyDtoH)(&filled, values, sizeof filled));
    EXPECT(filled, 37);
}

/* The header of an ELF file for a processor that is not this back end's, and PTX, which only NVIDIA's takes. */
static void checkRefusals(void) {
    enum { MACHINE = 18, NVIDIA = 190, AMD = 224 };
    unsigned char foreign[64] = {0x7f, 'E', 'L', 'F', 2, 1, 1};
    char log[LOG_BYTES] = "";
    JitOption options[] = {ERROR_LOG_BUFFER, ERROR_LOG_BUFFER_SIZE};
    void *values[] = {log, (void *)LOG_BYTES};
    Module module;
    EXPECT(DRIVER(ModuleLoad)(&module, "no such file"), FILE_NOT_FOUND);
    EXPECT(DRIVER(ModuleLoadData)(&module, "no module") != 0, 1);
#ifdef AMBI_BACKEND_HIP
    foreign[MACHINE] = NVIDIA;
#else
    foreign[MACHINE] = AMD;
#endif
    EXPECT(DRIVER(ModuleLoadDataEx)(&module, foreign, 2, options, values) != 0, 1);
#ifdef AMBI_LAUNCH_BUFFER_SIZE /* the calls are ambi's, and not the vendor's own */
    EXPECT(strstr(log, "'s cards, which") != NULL, 1);
#endif
#if defined(AMBI_BACKEND_HIP) || defined(AMBI_BACKEND_CPU)
    values[1] = (void *)LOG_BYTES;
    EXPECT(DRIVER(ModuleLoadDataEx)(&module, ".version 8.0\n.target sm_80\n", 2, options, values), INVALID_PTX);
    EXPECT(strstr(log, "ready-made PTX") != NULL, 1);
#endif
}

static void checkModules(Address values) {
    RTC(Program) program;
    Module first, second;
    char *code = compile(&program);
    CHECK(DRIVER(ModuleLoadData)(&first, code));
    CHECK(DRIVER(ModuleLoadData)(&second, code));
    checkLaunches(first, values);
    checkNameExpressions(program, second, values);

    /* Each load has its own variables, from their first values. */
    EXPECT(readInt(first, "launches"), 2);
    EXPECT(readInt(second, "launches"), 0);
    CHECK(DRIVER(ModuleUnload)(first));
    CHECK(DRIVER(ModuleLoadData)(&first, code));
    EXPECT(readInt(first, "launches"), 0);
    EXPECT(readInt(first, "scale"), 3);
    checkLaunches(first, values);
    CHECK(DRIVER(ModuleUnload)(first));
    CHECK(DRIVER(ModuleUnload)(second));

    code[strlen(code) / 2] = 0;
    EXPECT(DRIVER(ModuleLoadData)(&first, code) != 0, 1);
    free(code);
    CHECK(RTC(DestroyProgram)(&program));
    checkRefusals();
    checkCompilerError();
}
