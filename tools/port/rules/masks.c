/* Lane masks that have only 32 bits. */
#include "check.h"

#define NARROW_CALLS "__popc __ffs __clz __brev __builtin_popcount __builtin_ctz __builtin_clz __builtin_ffs"

static bool isNarrowType(const Code *code, Range range) {
    const Definition *type = wordAt(code, range.end - 1)->meaning;
    if (type)
        return type->isNarrow && !type->isGuarded && type->possible & ON_HIPCC && type->kind != DEFINES_VARIABLE &&
               !type->takesArguments;
    return rolesAt(code, range.end - 1) & ROLE_NARROW_TYPE && !rangeHas(code, range, "long");
}

static bool isNarrowVariable(const Definition *variable) {
    return variable && variable->kind == DEFINES_VARIABLE && variable->isNarrow && !variable->isGuarded;
}

/* The start of the expression that holds the mask, or NOWHERE if an operator there makes something else of it. */
static int maskStart(const Code *code, Range mask) {
    const int end = findNext(code, mask.end, "; , : == != < > <= >= && || ? >> / % * + =");
    if (!among(code, end, "; , : ) }") && !isEdge(code, end)) return NOWHERE;
    int first = mask.first;
    for (int steps = 0; steps < MAX_STEPS && !isEdge(code, first - 1); steps++) {
        if (among(code, first - 1, "! == != < > <= >= && || >> / % * + [")) return NOWHERE;
        if (among(code, first - 1, "( , = |= &= ; { } ? : return")) break;
        first = MIN(first - 1, across(code, first - 1));
    }
    /* What is left after & 0xffff fits. */
    for (int at = first; at < end; at = stepOver(code, at))
        if (is(code, at, "&") && evaluate(code, rightOperand(code, at)).isKnown) return NOWHERE;
    return first;
}

/* Follows a mask outwards to what receives it. Returns that, if it has 32 bits. */
static const char *narrowReceiver(const Code *code, const Scope *scope, Range mask) {
    enum { MAX_PARENTHESES = 8 };
    for (int levels = 0; levels < MAX_PARENTHESES; levels++) {
        const int cast = across(code, mask.first - 1), first = maskStart(code, mask), before = first - 1;
        if (first == NOWHERE) return NULL;
        if (is(code, mask.first - 1, ")") && isNarrowType(code, (Range){cast + 1, mask.first - 1})) return "the cast";
        if (is(code, before, "return")) {
            const Definition *function = wordAt(code, scope->name)->meaning;
            return function && function->isNarrow ? "the function's result" : NULL;
        }
        const bool isBraced = among(code, before, "{ (") && wordAt(code, before - 1)->isDeclaration;
        if (among(code, before, "= |= &= ? :") || isBraced) {
            const int variable = assignedName(code, isBraced ? before - 1 : before);
            return isNarrowVariable(wordAt(code, variable)->meaning) ? quote(code, (Range){variable, variable + 1})
                                                                     : NULL;
        }
        if (!is(code, before, "(")) return NULL;
        if (among(code, before - 1, NARROW_CALLS)) return textAt(code, before - 1);
        const int type = before - 1 - is(code, before - 1, ">");
        if (isNarrowType(code, (Range){type - 2, type + 1})) return "the cast";
        if (is(code, before - 1, ">") || (wordAt(code, before - 1)->name && !is(code, before - 1, "return")))
            return NULL;
        mask = (Range){before, stepOver(code, before)};
    }
    return NULL;
}

static void checkWidth(const Code *code, const Scope *scope, int at) {
    const Word *word = wordAt(code, at);
    const bool isCall = givesMask(code, at);
    const bool holdsMask =
        word->traits & FROM_BALLOT && word->meaning && !word->meaning->isNarrow && !word->isDeclaration;
    if (!isCall && !holdsMask) return;
    const Range mask = {at, isCall ? stepOver(code, callAt(code, at)) : at + 1};
    const char *receiver = narrowReceiver(code, scope, mask);
    if (receiver)
        report(code, at, RULE_BALLOT_WIDTH, "%s keeps only 32 bits of the mask from `%s`", receiver,
               quote(code, (Range){at, at + 1}));
}

static bool checkFullMask(const Code *code, Range mask) {
    const Value value = evaluate(code, mask);
    const bool isSigned = value.number == -1 && !value.isWide;
    if (!value.isKnown || (value.number != UINT32_MAX && !isSigned)) return false;
    if (!reportDefinition(code, mask.first, value.origin, RULE_FULL_MASK,
                          "a mask of 32 lanes, which is half of a wave of 64"))
        report(code, mask.first, RULE_FULL_MASK, "`%s` is a mask of 32 lanes, which is half of a wave of 64",
               quote(code, mask));
    return true;
}

static void checkMaskArgument(const Code *code, int call) {
    Range arguments[MAX_ARGUMENTS];
    if (callAt(code, call) == NOWHERE || wordAt(code, call)->isDeclaration) return;
    if (argumentsAt(code, callAt(code, call), arguments) == 0 || checkFullMask(code, arguments[0])) return;
    Definition *variable =
        arguments[0].end - arguments[0].first == 1 ? wordAt(code, arguments[0].first)->meaning : NULL;
    if (isNarrowVariable(variable) && variable->isParameter)
        reportDefinition(code, call, variable, RULE_BALLOT_WIDTH, "a lane mask of only 32 bits");
}

static void checkComparison(const Code *code, int at) {
    const Range left = leftOperand(code, at), right = rightOperand(code, at);
    const bool isMask =
        givesMask(code, left.first) || (left.first == at - 1 && wordAt(code, at - 1)->traits & FROM_BALLOT);
    if (isMask && evaluate(code, right).number == UINT32_MAX) checkFullMask(code, right);
}

static void checkShift(const Code *code, const Scope *scope, int at) {
    const Range left = {at - 1 - is(code, at - 2, "~"), at}, right = rightOperand(code, at);
    const Value value = evaluate(code, left);
    const bool isCast =
        is(code, left.first - 1, ")") && !isNarrowType(code, (Range){across(code, left.first - 1) + 1, left.first - 1});
    if (!value.isKnown || value.isWide || isCast) return;
    if (!hasValue(value, UINT32_MAX, -1) && !(is(code, at, "<<") && hasValue(value, 1, 2))) return;
    const unsigned traits = traitsOf(code, right);
    const bool isBareIndex = right.end - right.first == 3 && is(code, right.first, "threadIdx");
    const bool isNamedLane = scope->spansWave && traits & FROM_LANE && strcasestr(textAt(code, right.first), "lane");
    /* Away from a ballot, an index modulo 32 may be a bit of a word. */
    if (traits & FROM_REAL_LANE || isNamedLane || (scope->hasBallot && (traits & FROM_LANE || isBareIndex)))
        report(code, left.first, RULE_LANE_SHIFT, "`%s` has 32 bits, so it fails from lane 32 on",
               quote(code, (Range){left.first, right.end}));
}

void checkMasks(const Code *code, const Scope *scope) {
    bool takesHalves = false; /* so a cast is meant to take the lower */
    for (int at = scope->body; at < scope->end; at++) takesHalves |= is(code, at, ">>") && is(code, at + 1, "32");
    for (int at = scope->body; at < scope->end; at++) {
        if (!isExposed(code, at)) continue;
        if (wordAt(code, at)->name && !takesHalves) checkWidth(code, scope, at);
        if (rolesAt(code, at) & ROLE_TAKES_MASK) checkMaskArgument(code, at);
        if (scope->hasBallot && among(code, at, "== !=")) checkComparison(code, at);
        if (among(code, at, "<< >>")) checkShift(code, scope, at);
    }
}
