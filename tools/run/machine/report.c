#include "report.h"

#include <stdio.h>

#include "loader/places.h"
#include "program.h"
#include "settings.h"

void nameRegister(char name[REGISTER_NAME_BYTES], OperandKind kind, unsigned number) {
    static const char *const special[SCALAR_REGISTERS] = {[VCC] = "vcc_lo",
                                                          [VCC + 1] = "vcc_hi",
                                                          [M0] = "m0",
                                                          [EXEC] = "exec_lo",
                                                          [EXEC + 1] = "exec_hi",
                                                          [SCC] = "scc",
                                                          [FLAT_SCRATCH] = "flat_scratch_lo",
                                                          [FLAT_SCRATCH + 1] = "flat_scratch_hi"};
    if (kind == VECTOR)
        snprintf(name, REGISTER_NAME_BYTES, "%c%u", number < FIRST_AGPR ? 'v' : 'a', number % FIRST_AGPR);
    else if (special[number]) snprintf(name, REGISTER_NAME_BYTES, "%s", special[number]);
    else if (number >= TTMP0) snprintf(name, REGISTER_NAME_BYTES, "ttmp%u", number - TTMP0);
    else snprintf(name, REGISTER_NAME_BYTES, "s%u", number);
}

char *describeInstruction(Program *program, uint64_t address) {
    g_autofree char *function = describeOffset(program->object, address);
    g_autofree char *source = describeSource(program->object, address);
    return g_strdup_printf("%s, at %s%s%s", decodedAt(program, address)->text, function, source ? ", " : "",
                           source ? source : "");
}

static char *describeWave(const Wave *wave) {
    const Workgroup *workgroup = wave->workgroup;
    g_autofree char *kernel = demangle(workgroup->dispatch->kernel->name);
    return g_strdup_printf("kernel %s on %s, block (%u, %u, %u), wave %d", kernel, targetOf(wave)->name,
                           workgroup->id[0], workgroup->id[1], workgroup->id[2], wave->number);
}

void stopWave(const Wave *wave, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_auto(GStrv) cause = g_strsplit(g_strdup_vprintf(format, arguments), "\n", 2); /* and any detail */
    va_end(arguments);
    Program *program = wave->workgroup->dispatch->program;
    stopProgram(EXIT_FAULT, "%s\n  in %s\n  the instruction is %s%s%s", cause[0], describeWave(wave),
                wave->current ? describeInstruction(program, wave->current) : "its first", cause[1] ? "\n" : "",
                cause[1] ? cause[1] : "");
}

void traceStart(const Wave *wave) {
    g_autofree char *text = describeWave(wave);
    complain("trace of %s", text);
}

/* One value if the active lanes agree, and otherwise each lane's, with "-" for an inactive one. */
static void appendLanes(GString *text, const Wave *wave, const uint32_t *row, uint64_t lanes) {
    const uint32_t first = row[__builtin_ctzll(lanes)];
    bool uniform = true;
    EACH_LANE (lane, lanes) uniform &= row[lane] == first;
    if (uniform) g_string_append_printf(text, " %08x", first);
    for (int lane = 0; !uniform && lane < wave->size; lane++) {
        if (lanes >> lane & 1) g_string_append_printf(text, " %08x", row[lane]);
        else g_string_append(text, " -");
    }
}

void traceInstruction(const Wave *wave, const Instruction *instruction, uint64_t lanes) {
    g_autoptr(GString) text = g_string_new("");
    g_string_printf(text, "%08zx  %s\n", (size_t)wave->current, instruction->text);
    for (int i = 0; i < 2; i++) {
        const Operand *result = &instruction->results[i];
        if (result->kind != SCALAR && (result->kind != VECTOR || !lanes)) continue;
        for (unsigned number = result->first; number < result->first + result->count; number++) {
            char name[REGISTER_NAME_BYTES];
            nameRegister(name, result->kind, number);
            g_string_append_printf(text, "            %s =", name);
            if (result->kind == SCALAR) g_string_append_printf(text, " %08x", wave->s[number]);
            else appendLanes(text, wave, wave->v[number], lanes);
            g_string_append_c(text, '\n');
        }
    }
    fputs(text->str, stderr);
}
