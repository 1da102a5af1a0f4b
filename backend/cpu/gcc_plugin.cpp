/* A plugin for gcc, which has no option that defines a cast to an integer of a NaN or of a value out of range. It sees
 * the implicit conversions too, with their types. Each `result = (Integer)value` becomes
 *
 *     result = (Integer)value;
 *     if (!(value > below && value < above)) result = ambiCpuCastOutOfRange(value, bits, isSigned, bytes, result);
 *
 * gcc's headers must come in this order. */
/* clang-format off */
#include <gcc-plugin.h>
#include <plugin-version.h>
#include <tree.h>
#include <gimple.h>
#include <gimple-iterator.h>
#include <gimple-fold.h>
#include <context.h>
#include <real.h>
#include <stor-layout.h>
#include <tree-cfg.h>
#include <tree-pass.h>
/* clang-format on */

int plugin_is_GPL_compatible; /* as ambi's licence is */

namespace {

tree outOfRange; /* the runtime's function */

const ggc_root_tab roots[] = {{&outOfRange, 1, sizeof outOfRange, gt_ggc_mx_tree_node, gt_pch_nx_tree_node},
                              LAST_GGC_ROOT_TAB};

void declareOutOfRange() {
    const tree wide = long_long_integer_type_node, number = integer_type_node;
    const tree type = build_function_type_list(wide, double_type_node, number, number, number, wide, NULL_TREE);
    outOfRange = build_fn_decl("ambiCpuCastOutOfRange", type);
    SET_DECL_ASSEMBLER_NAME(outOfRange, DECL_NAME(outOfRange));
    DECL_PURE_P(outOfRange) = true;
    DECL_VISIBILITY_SPECIFIED(outOfRange) = true;
}

/* A GPU has no wider types. */
bool isGpuCast(const gimple *statement) {
    if (!is_gimple_assign(statement) || gimple_assign_rhs_code(statement) != FIX_TRUNC_EXPR) return false;
    const tree from = TREE_TYPE(gimple_assign_rhs1(statement)), to = TREE_TYPE(gimple_assign_lhs(statement));
    return (TYPE_MODE(from) == SFmode || TYPE_MODE(from) == DFmode) && INTEGRAL_TYPE_P(to) && TYPE_PRECISION(to) <= 64;
}

tree powerOfTwo(tree type, int exponent, bool isNegative) {
    REAL_VALUE_TYPE power;
    real_2expN(&power, exponent, TYPE_MODE(type));
    return build_real(type, isNegative ? real_value_negate(&power) : power);
}

/* The lowest value of a signed type counts as outside, which costs only time. */
gimple *testRange(gimple_seq *steps, location_t place, tree value, tree to) {
    const tree from = TREE_TYPE(value);
    const int valueBits = TYPE_PRECISION(to) - !TYPE_UNSIGNED(to);
    const tree below = powerOfTwo(from, TYPE_UNSIGNED(to) ? 0 : valueBits, true);
    const tree above = powerOfTwo(from, valueBits, false);
    const tree isLow = gimple_build(steps, place, UNLE_EXPR, boolean_type_node, value, below);
    const tree isHigh = gimple_build(steps, place, UNGE_EXPR, boolean_type_node, value, above);
    const tree isOutside = gimple_build(steps, place, BIT_IOR_EXPR, boolean_type_node, isLow, isHigh);
    return gimple_build_cond(NE_EXPR, isOutside, boolean_false_node, NULL_TREE, NULL_TREE);
}

gimple_seq callRuntime(location_t place, tree value, tree result) {
    const tree from = TREE_TYPE(value), to = TREE_TYPE(result), wide = long_long_integer_type_node;
    const auto number = [](int value) { return build_int_cst(integer_type_node, value); };
    gimple_seq steps = nullptr;
    const tree asDouble = gimple_convert(&steps, place, double_type_node, value);
    const tree hostResult = gimple_convert(&steps, place, wide, result);
    gcall *call = gimple_build_call(outOfRange, 5, asDouble, number(TYPE_PRECISION(to)), number(!TYPE_UNSIGNED(to)),
                                    number(TYPE_PRECISION(from) / BITS_PER_UNIT), hostResult);
    gimple_call_set_lhs(call, create_tmp_reg(wide));
    gimple_set_location(call, place);
    gimple_seq_add_stmt(&steps, call);
    const tree narrowed = gimple_convert(&steps, place, to, gimple_call_lhs(call));
    gimple_seq_add_stmt(&steps, gimple_build_assign(result, narrowed));
    return steps;
}

void guard(gimple *cast) {
    const tree value = gimple_assign_rhs1(cast), destination = gimple_assign_lhs(cast);
    const tree result = create_tmp_reg(TREE_TYPE(destination));
    const location_t place = gimple_location(cast);
    gimple_stmt_iterator at = gsi_for_stmt(cast);
    gimple_assign_set_lhs(cast, result);
    gimple *copy = gimple_build_assign(destination, result);
    gimple_set_location(copy, place);
    gsi_insert_after(&at, copy, GSI_SAME_STMT);

    gimple_seq steps = nullptr;
    gimple *test = testRange(&steps, place, value, TREE_TYPE(result));
    gimple_set_location(test, place);
    gsi_insert_seq_before(&at, steps, GSI_SAME_STMT);
    const basic_block seldom = insert_cond_bb(gimple_bb(cast), cast, test, profile_probability::very_unlikely());
    at = gsi_start_bb(seldom);
    gsi_insert_seq_after(&at, callRuntime(place, value, result), GSI_NEW_STMT);
}

const pass_data about = {GIMPLE_PASS, "ambi_casts", OPTGROUP_NONE, TV_NONE, PROP_cfg, 0, 0, 0, 0};

struct GuardCasts : gimple_opt_pass {
    GuardCasts() : gimple_opt_pass(about, g) {}

    unsigned execute(function *body) override {
        auto_vec<gimple *> casts;
        basic_block block;
        FOR_EACH_BB_FN(block, body) {
            for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at))
                if (isGpuCast(gsi_stmt(at))) casts.safe_push(gsi_stmt(at));
        }
        if (!outOfRange) declareOutOfRange();
        for (gimple *cast : casts) guard(cast);
        return 0;
    }
};

} // namespace

int plugin_init(plugin_name_args *plugin, plugin_gcc_version *version) {
    if (strcmp(version->basever, gcc_version.basever) != 0) return 1;
    register_pass_info place = {new GuardCasts, "cfg", 1, PASS_POS_INSERT_AFTER};
    register_callback(plugin->base_name, PLUGIN_PASS_MANAGER_SETUP, nullptr, &place);
    register_callback(plugin->base_name, PLUGIN_REGISTER_GGC_ROOTS, nullptr, const_cast<ggc_root_tab *>(roots));
    return 0;
}
