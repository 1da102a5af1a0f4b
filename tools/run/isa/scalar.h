/* A scalar operation as an expression of its sources a and b, the destination's old value d, and *scc. */
#pragma once

#include "instruction.h"

#define SCALAR_FUNCTION(name, D, A, B, expression)                                                                     \
    static uint64_t name(uint64_t first, uint64_t second, uint64_t d, uint32_t *scc) {                                 \
        __attribute__((unused)) const Value##A a = read##A((uint32_t)first, first >> 32);                              \
        __attribute__((unused)) const Value##B b = read##B((uint32_t)second, second >> 32);                            \
        (void)first, (void)second, (void)d, (void)scc;                                                                 \
        return bits##D(expression);                                                                                    \
    }
