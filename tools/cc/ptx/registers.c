#include "registers.h"

PtxRegisters newPtxRegisters(void) {
    return (PtxRegisters){g_ptr_array_new(), g_hash_table_new(g_str_hash, g_str_equal)};
}

void clearPtxRegisters(PtxRegisters *registers) {
    keepPtxRegisters(registers, 0);
    g_ptr_array_unref(registers->stack);
    g_hash_table_unref(registers->byName);
}

PtxRegister *declarePtxRegister(PtxRegisters *registers, char *name, char *variable, bool isPredicate) {
    PtxRegister *declared = g_new(PtxRegister, 1);
    *declared = (PtxRegister){name, variable, isPredicate, .hidden = g_hash_table_lookup(registers->byName, name)};
    g_hash_table_replace(registers->byName, name, declared);
    g_ptr_array_add(registers->stack, declared);
    return declared;
}

const PtxRegister *findPtxRegister(const PtxRegisters *registers, const char *name) {
    return g_hash_table_lookup(registers->byName, name);
}

void keepPtxRegisters(PtxRegisters *registers, guint count) {
    while (registers->stack->len > count) {
        PtxRegister *last = g_ptr_array_steal_index(registers->stack, registers->stack->len - 1);
        if (last->hidden) g_hash_table_replace(registers->byName, last->hidden->name, last->hidden);
        else g_hash_table_remove(registers->byName, last->name);
        g_free(last->name);
        g_free(last->variable);
        g_free(last);
    }
}

void expirePtxRegisters(PtxRegisters *registers, int token) {
    guint count = registers->stack->len;
    while (count > 0 && ((PtxRegister *)registers->stack->pdata[count - 1])->lastToken < token) count--;
    keepPtxRegisters(registers, count);
}
