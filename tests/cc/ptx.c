/* The lowering of inline PTX, as text. tests/dialect/programs/ptx.cu runs what comes of it. */
#include "cc/ptx/lower.h"
#include "cc/ptx/translate.h"
#include "cc/rewrite.h"
#include "support/support.h"

/* The lowered text, the error, or "" for text with no PTX. */
static char *lowerWith(PtxOptions options, const char *source) {
    char *error = NULL;
    options.backend = "cpu";
    GString *lowered = lowerPtx(source, strlen(source), options, &error);
    return lowered ? g_string_free(lowered, FALSE) : error ? error : g_strdup("");
}

static void expectIn(const char *source, const char *wanted, bool isThere) {
    g_autofree char *lowered = lowerWith((PtxOptions){0}, source);
    cr_expect(*lowered && (strstr(lowered, wanted) != NULL) == isThere, "%.200s gave %.600s", source, lowered);
}

static void expectLack(const char *ptx, const char *lack) {
    g_autofree char *source = g_strdup_printf("void f() { asm(\"%s\" : \"=r\"(d) : \"l\"(a), \"n\"(4)); }", ptx);
    g_autofree char *message = g_strconcat("ambi: the cpu back end does not have ", lack, NULL);
    expectIn(source, message, true);
}

Test(ptx, other_assembly_is_left_alone) {
    static const char *const others[] = {
        "int f(void) asm(\"add.u32\");",
        "register int r asm(\"r12\");",
        "void f() { asm volatile(\"rdtsc\" : \"=a\"(low), \"=d\"(high)); }",
        "void f() { asm(\"add %1, %0; adc $0, %0\" : \"+r\"(a) : \"r\"(b)); }",
        "void f() { asm(\".byte 0x0f, 0x31\"); asm(\"1: pause; jmp 1b\"); }",
        "void f() { asm(\"{vex} vpdpbusd %ymm0, %ymm1, %ymm2\"); }",
        "void f() { asm(\"b.ne 1f; fmov.d x0, d0\"); asm(\"trap\"); }",
        "void f() { asm(\"v_add_u32 %0, %1, 1\" : \"=v\"(a) : \"v\"(b)); asm(\"s_waitcnt vmcnt(0)\"); }",
        "void f() { asm volatile(\"\" ::: \"memory\"); asm(\"\" : \"+m\"(a)); asm(\"\" : \"+r\"(a)); }",
        "void f() { asm goto(\"jmp %l0\" :::: out); const char *s = \"asm(\\\"trap;\\\");\"; }"};
    for (size_t i = 0; i < LENGTH(others); i++) {
        g_autofree char *lowered = lowerWith((PtxOptions){0}, others[i]);
        cr_expect_str_empty(lowered, "%s gave %s", others[i], lowered);
    }
}

Test(ptx, what_cannot_be_lowered_is_named) {
    expectLack("mbarrier.init.shared.b64 [%1], 1;", "the PTX instruction mbarrier.init.shared.b64. Use");
    expectLack("frobnicate.b32 %0, tile;", "the PTX instruction frobnicate.b32. Use");
    expectLack("add.rni.u32 %0, %0, 1;", "the PTX instruction add.rni.u32. Use");
    expectLack("cvt.rn.s32.f32 %0, %0;", "the PTX instruction cvt.rn.s32.f32. Use");
    expectLack("add.u32 %0, %0;", "the PTX instruction add.u32 with these operands");
    expectLack("add.u32 %2, %0, 1;", "the PTX instruction add.u32 with these operands");
    expectLack("add.u32 %0, _, 1;", "the PTX instruction add.u32 with these operands");
    expectLack("add.s32 %0, %0, -8 / 2;", "the PTX instruction add.s32 with these operands");
    expectLack("ld.v2.u32 {%0}, [%1];", "the PTX instruction ld.v2.u32 with these operands");
    expectLack("mov.u32 %0, %%clusterid.x;", "the PTX register or variable %clusterid.x");
    expectLack("{ .reg .u32 t; } mov.u32 %0, t;", "the PTX register or variable t");
    expectLack("mov.u32 %0, %3;", "an operand %3");
    expectLack(".shared .b32 x;", "the PTX directive .shared.b32");
    expectLack("@%0 trap;", "a guard of PTX that is no predicate");
    expectLack("bra away;", "a branch of PTX to a label in another statement");
    expectLack("exit;", "the PTX instruction exit outside a kernel's own body");
    expectIn("__global__ void k() { [] { asm(\"exit;\"); }(); }", "exit outside", true);
    expectIn("void f() { asm(\"mov.b32 %0, 1;\" : \"=q\"(d)); }", "PTX with the constraint of operand %0", true);
    expectIn("void f() { asm(\".reg .pred p;\"); } void g() { asm(\"@p trap;\"); }", "register or variable p", true);
    g_autofree char *relocatable =
        lowerWith((PtxOptions){.isRelocatable = true}, "void f() { asm(\"bar.sync 1, 64;\"); }");
    cr_expect(strstr(relocatable, "in relocatable code"), "%s", relocatable);
}

Test(ptx, input_past_a_limit_is_refused) {
    expectLack(".reg .b32 r<99999999999>;", "room for more than 4096 PTX registers");
    g_autofree char *spaces = g_strnfill(MAX_PTX_BYTES, ' '), *brackets = g_strnfill(MAX_PTX_BYTES / 2, '(');
    g_autofree char *wide = g_strconcat("trap;", spaces, NULL), *deep = g_strconcat("mov.u32 %0, ", brackets, NULL);
    expectLack(wide, "room for more than 1 MiB of PTX");
    expectLack(deep, "the PTX instruction mov.u32 with these operands");
}

Test(ptx, shared_memory_is_taken_only_where_state_must_last) {
#define CHAIN "void f() { asm(\"add.cc.u32 %0, %0, 1; addc.u32 %0, %0, 0;\" : \"+r\"(a)); }"
    expectIn(CHAIN, "keptCarryFlag", false);
    expectIn(CHAIN "void g() { asm(\"addc.u32 %0, %0, 0;\" : \"+r\"(a)); }", "keptCarryFlag() =", true);
    expectIn("__global__ void k() { asm(\"bar.sync 1;\"); }", "clearNamedBarriers", false);
    expectIn("__attribute__((global)) void k() {} void f() { asm(\"bar.sync 1, 64;\"); }",
             "k() { ::ambi::ptx::clearNamedBarriers();}", true);
}

Test(ptx, lanes_keep_in_step_at_volatile_accesses) {
    static const char *const accesses[] = {"ld.volatile.shared.u32 %0, [%0];", "st.volatile.u32 [%0], 1;"};
    for (size_t i = 0; i < LENGTH(accesses); i++) {
        g_autofree char *source =
            g_strdup_printf("# 1 \"k.cu\"\n__global__ void k() { asm(\"%s\" : \"+l\"(a)); }", accesses[i]);
        g_autofree char *lowered = lowerWith((PtxOptions){0}, source), *error = NULL;
        g_autoptr(GString) rewritten = rewriteForCpu(lowered, strlen(lowered), (RewriteOptions){0}, &error);
        cr_expect(rewritten && strstr(rewritten->str, "inStep"), "%s", lowered);
    }
}

static void expectLine(const Unit *unit, const char *name, int line) {
    int at = 0;
    while (at < (int)unit->pieces->len && !isAt(unit, at, name)) at++;
    g_autofree char *place = placeOf(unit, at), *wanted = g_strdup_printf("my k.cu:%d", line);
    cr_expect_str_eq(place, wanted, "%s is at %s", name, place);
}

Test(ptx, tokens_keep_their_lines_and_instructions_take_that_of_asm) {
    g_autofree char *lowered = lowerWith((PtxOptions){0}, "# 10 \"my k.cu\"\n"
                                                          "void f() { before;\r\n"
                                                          "    asm volatile(R\"(\n"
                                                          "        ld.u32 %0, [%1]; )\"\n"
                                                          "        : \"=r\"(result)\n"
                                                          "# 40 \"my k.cu\"\n"
                                                          "        : \"l\"(address)); beside;\n"
                                                          "    after; }");
    Unit unit = readUnit(lowered, strlen(lowered));
    expectLine(&unit, "before", 10);
    expectLine(&unit, "loadWeak", 11);
    expectLine(&unit, "result", 13);
    expectLine(&unit, "address", 40);
    expectLine(&unit, "beside", 40);
    expectLine(&unit, "after", 41);
    clearUnit(&unit);
}
