/* Turns the rows in the file that ROWS names into a function for each, and the table `definitions`. */
#include "vector.h"

#define OP(name, D, types, expression) LANE_FUNCTION(name, D, types, expression, false, 0)
#define FLAG_OP(name, D, types, expression, flag) LANE_FUNCTION(name, D, types, expression, true, flag)
#include ROWS
#undef OP
#undef FLAG_OP

#define OP(name, D, types, expression) {#name, CLASS_VECTOR, prepareVector, D, {UNWRAP types}, 0, .lanes = name},
#define FLAG_OP(name, D, types, expression, flag)                                                                      \
    {#name, CLASS_VECTOR, prepareVector, D, {UNWRAP types}, WRITES_FLAG, .lanes = name},
static const Definition definitions[] = {
#include ROWS /* NOLINT(readability-duplicate-include) */
};
