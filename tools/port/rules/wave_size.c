/* Numbers that stand for the wave's size. A 32 counts only in a function that acts on a whole wave, and only where it
 * meets a thread's index or a shuffle's distance. */
#include "check.h"

#define COMPARISONS "== != < > <= >="

enum { LOG2_OF_32 = 5, LOG2_OF_64 = 6 };
enum { MAX_PARENTHESES = 4 }; /* around a test, within its statement's own */

static bool isRealSize(const Code *code, int at) {
    const Word *word = wordAt(code, at);
    return word->traits == FROM_WAVE_SIZE &&
           !(word->meaning && word->meaning->value.isKnown && !word->meaning->isGuarded);
}

/* `warpSize == 64`, either way round. */
static bool testsSize(const Code *code, int op) {
    if (!among(code, op, COMPARISONS)) return false;
    const int left = is(code, op - 1, ")") ? op - 3 : op - 1;
    const Range right = rightOperand(code, op);
    const Range other = isRealSize(code, left) ? right : leftOperand(code, op);
    const bool isAlone = isRealSize(code, left) ? !among(code, left - 1, "% / & *")
                                                : isRealSize(code, right.first) && right.end - right.first <= 3;
    return isAlone && hasValue(evaluate(code, other), 32, 64);
}

/* What the test here governs. */
static Range guardedBy(const Code *code, int test, const Scope *scope) {
    int open = wordAt(code, test)->parent;
    for (int steps = 0; steps < MAX_PARENTHESES && is(code, open, "(") && !wordAt(code, open - 1)->name; steps++)
        open = wordAt(code, open)->parent;
    const int rest = scope ? scope->end : code->count;
    if (is(code, open, "(") && strcasestr(textAt(code, open - 1), "assert"))
        return (Range){scope ? scope->first : open, rest};
    if (!is(code, open, "(") || !among(code, open - 1, "if constexpr switch")) {
        const int name = assignedName(code, test);
        return (Range){name == NOWHERE ? test : name, statementEnd(code, is(code, open, "(") ? open : test)};
    }
    int end = statementEnd(code, open);
    const int last = end - 1 - is(code, end - 1, "}");
    if (rangeHas(code, (Range){MAX(open, last - 3), last}, "return __trap abort exit")) return (Range){open, rest};
    while (is(code, end, "else")) end = statementEnd(code, end);
    return (Range){open, end};
}

void markGuards(Code *code) {
    guint next = 0;
    for (int at = 0, markedEnd = 0; at < code->count; at++) {
        const bool isSwitch = is(code, at - 2, "switch") && isRealSize(code, at);
        if (at < markedEnd || code->words[at].isCondition || (!isSwitch && !testsSize(code, at))) continue;
        const Range range = guardedBy(code, at, scopeAround(code, at, &next));
        for (int i = MAX(range.first, markedEnd); i < MIN(range.end, code->count); i++) {
            Word *word = &code->words[i];
            word->isGuarded = true;
            if (word->isDeclaration && word->meaning) word->meaning->isGuarded = true;
        }
        markedEnd = MAX(markedEnd, range.end);
    }
}

/* The wave size that a divisor, a mask or a shift stands for. */
static int sizeBehind(int64_t number) {
    return number == 64 || number == 63 || number == LOG2_OF_64 || number == -64 ? 64 : 32;
}

static const char *describeSize(const Code *code, const Definition *constant, int lanes) {
    return keepText(code->tree, "fixed for waves of %d lanes%s", lanes,
                    constant->isPerPlatform ? ", but AMD's have 32 or 64" : "");
}

/* `shown` is the expression to quote, and `number` the part of it that fixes `lanes`. */
static void blame(const Code *code, Range shown, Range number, int lanes, const char *effect) {
    Definition *constant = evaluate(code, number).origin;
    if (!isExposed(code, number.first)) return;
    if (constant && namesWaveSize(constant->name) &&
        reportDefinition(code, number.first, constant, RULE_WAVE_SIZE, describeSize(code, constant, lanes)))
        return;
    report(code, number.first, RULE_WAVE_SIZE, "`%s` %s a wave of %d lanes", quote(code, shown), effect, lanes);
}

static bool isOtherSize(const Definition *constant) {
    return constant && !namesWaveSize(constant->name) &&
           matchesWhole("(?i).*(tile|block|bit|bank|word|cta|group|vec|dim|row|col|qk|bin|align).*|B[MNK]",
                        constant->name->text);
}

static bool isAssignedTo(const Code *code, int at, const char *pattern) {
    return matchesWhole(pattern, textAt(code, assignedName(code, at)));
}

#define PLACE_IN_TILE "(?i)(?!.*(lane|warp|wave))(t[xy]|[xy]|.*(col|tile|bit|bank|word).*)"

/* The remainder here picks a bit of a word or a column of a tile. */
static bool picksOtherThing(const Code *code, int op) {
    const int open = wordAt(code, op)->parent;
    const Definition *assigned = wordAt(code, assignedName(code, op))->meaning;
    if (assigned && assigned->picksLeader) return false;
    int array = open;
    while (is(code, array - 1, "]") && across(code, array - 1) < array - 1 && array > open - MAX_STEPS)
        array = across(code, array - 1);
    return (is(code, open, "(") && among(code, open - 1, "<< >>")) || isAssignedTo(code, op, PLACE_IN_TILE) ||
           (is(code, open, "[") && (array < open || is(code, across(code, open) + 1, "[") ||
                                    matchesWhole(PLACE_IN_TILE, textAt(code, array - 1))));
}

/* The wave size that the operator and its right operand would stand for, or 0. */
static int splitSize(const Code *code, int op, Value value) {
    const bool divides = among(code, op, "% / %= /=") && hasValue(value, 32, 64);
    const bool masks = among(code, op, "& &=") && (hasValue(value, 31, 63) || hasValue(value, -32, -64));
    const bool shifts = among(code, op, ">> >>=") && hasValue(value, LOG2_OF_32, LOG2_OF_64);
    return (divides || masks || shifts) && !isOtherSize(value.origin) ? sizeBehind(value.number) : 0;
}

typedef struct {
    const Scope *scope;
    bool splitsOtherwise; /* some remainder picks a bit or a column, so a quotient may pick a word or a row */
    int leastSuspect;     /* the smallest size that a split may wrongly assume; 32 lanes share a barrier on any wave */
    int nextCall;         /* the next that spans the wave */
    uint64_t distances;   /* the constant ones below 64 that shuffles take, as bits */
} Survey;

static bool shufflesBy(const Survey *survey, int distance) { return survey->distances >> distance & 1; }

static bool countsThreads(const Code *code, Range left) {
    return traitsOf(code, left) & (FROM_THREAD | FROM_BLOCK_SIZE) ||
           (left.end - left.first == 1 &&
            matchesWhole("(?i).*(block_?(size|dim)?|threads.*)", textAt(code, left.first)));
}

static void checkSplit(const Code *code, const Survey *survey, int at) {
    const Range right = rightOperand(code, at);
    const int lanes = splitSize(code, at, evaluate(code, right));
    if (lanes < survey->leastSuspect) return;
    const Range left = leftOperand(code, at);
    const bool isNamedSo = isAssignedTo(code, at, "(?i).*((warp|wave)s?_?(id|idx|index|num|count)?|lane(_?id)?)|wid");
    if (left.first == at || (!isNamedSo && !countsThreads(code, left))) return;
    const bool isRemainder = among(code, at, "% & %= &=");
    const bool isOther = isRemainder ? picksOtherThing(code, at) : survey->splitsOtherwise;
    if (isOther && !isNamedSo && !survey->scope->hasBallot) return; /* with ballots, a word of bits is a wave's */
    blame(code, (Range){left.first, right.end}, right, lanes, "assumes");
}

/* The start or the bound of a loop over a shuffle's distance. */
static void checkLoop(const Code *code, const Survey *survey, int step) {
    const Definition *variable = wordAt(code, step)->meaning;
    if (!variable || !variable->isStep) return;
    const int op = step + 1;
    const bool isStart = is(code, op, "=") && variable->isReassigned;
    if (!isStart && !among(code, op, "< <= !=")) return;
    const Range right = isStart ? (Range){step + 2, findNext(code, step + 2, ", ;")} : rightOperand(code, op);
    const Value value = evaluate(code, right);
    const bool isLastStep = isStart || is(code, op, "<="); /* the loop takes this value, and does not stop before it */
    const bool isHalf = isLastStep && hasValue(value, 16, 32);
    const bool isLog = variable->isShiftCount && hasValue(value, LOG2_OF_32 - isLastStep, LOG2_OF_64 - isLastStep);
    const bool isWhole = hasValue(value, 31, 63) || (!isStart && hasValue(value, 32, 64));
    const bool isInLoop = isStart || among(code, wordAt(code, step)->parent - 1, "for while");
    if (!isInLoop || (!isHalf && !isLog && !isWhole)) return;
    int lanes = sizeBehind(value.number);
    if (isHalf) lanes = 2 * (int)value.number;
    if (isLog) lanes = 1 << (value.number + isLastStep);
    if (lanes == 32 && shufflesBy(survey, 32)) return; /* the step for 64 lanes stands apart */
    blame(code, (Range){step, right.end}, right, lanes, "fits the shuffles to");
}

/* A test or a stride that picks one wave's threads. */
static void checkBound(const Code *code, Survey *survey, int at) {
    const Range right = rightOperand(code, at);
    const Value value = evaluate(code, right);
    if (isOtherSize(value.origin) || !(hasValue(value, 32, 64) || hasValue(value, 31, 63))) return;
    const Range left = leftOperand(code, at);
    const unsigned traits = traitsOf(code, left);
    const int open = wordAt(code, at)->parent;
    while (survey->nextCall < survey->scope->end && (survey->nextCall <= at || !spansWave(code, survey->nextCall)))
        survey->nextCall++;
    const bool isSize = hasValue(value, 32, 64);
    const bool isPlain = left.end - left.first == 1 || is(code, left.first, "threadIdx");
    const bool picksFirstWave = is(code, at, isSize ? "<" : "<=") && is(code, open - 1, "if") &&
                                survey->nextCall < statementEnd(code, open) && !(traits & FROM_LANE);
    const bool leavesOtherWaves = is(code, at, isSize ? ">=" : ">") && is(code, across(code, open) + 1, "return") &&
                                  survey->nextCall < survey->scope->end;
    const bool picksLastLane = !isSize && among(code, at, "== !=");
    const bool strides = isSize && is(code, at, "+=") && traits & FROM_LANE;
    if (traits & FROM_THREAD && ((isPlain && (picksFirstWave || leavesOtherWaves)) || picksLastLane || strides))
        blame(code, (Range){left.first, right.end}, right, sizeBehind(value.number), "assumes");
}

/* wave * 32, or wave << 5. */
static void checkScale(const Code *code, int at) {
    const bool isReversed = tokenAt(code, at - 1).kind == TOKEN_NUMBER && is(code, at, "*");
    const Range number = isReversed ? (Range){at - 1, at} : (Range){at + 1, at + 2};
    const Value value = evaluate(code, number);
    const int wave = isReversed ? at + 1 : at - 1;
    if (!(is(code, at, "*") ? hasValue(value, 32, 64) : hasValue(value, LOG2_OF_32, LOG2_OF_64)) ||
        isOtherSize(value.origin))
        return;
    const bool addsLane = is(code, at + 2, "+") && wordAt(code, at + 3)->traits & FROM_LANE;
    if (addsLane &&
        (wordAt(code, wave)->traits & FROM_THREAD || matchesWhole("(?i).*(warp|wave).*", textAt(code, wave))))
        blame(code, (Range){at - 1, at + 4}, number, sizeBehind(value.number), "assumes");
}

static void checkShuffle(const Code *code, const Survey *survey, int name) {
    Range arguments[MAX_ARGUMENTS];
    const int open = callAt(code, name), operand = shuffleOperand(code, name);
    if (open == NOWHERE || wordAt(code, name)->isDeclaration || argumentsAt(code, open, arguments) <= operand) return;
    const Range call = {name, across(code, open) + 1}, distance = arguments[operand];
    const Value value = evaluate(code, distance);
    const bool isIndexed = !matchesWhole("(?i).*(up|down|xor).*", textAt(code, name));
    if (hasValue(evaluate(code, arguments[operand + 1]), 64, 64))
        blame(code, call, arguments[operand + 1], 64, "needs");
    if (!spansWave(code, name) || !value.isKnown) return;
    if (isIndexed && hasValue(value, 31, 63))
        blame(code, call, distance, sizeBehind(value.number), "reads the last lane of");
    else if (value.number >= 32 && value.number < 64) blame(code, call, distance, 64, "needs");
    else if (!isIndexed && value.number == 16 && shufflesBy(survey, 8) && !shufflesBy(survey, 32))
        blame(code, call, distance, 32, "is the longest step, which fits");
}

static void surveyShuffle(const Code *code, Survey *survey, int name) {
    Range arguments[MAX_ARGUMENTS];
    if (callAt(code, name) == NOWHERE) return;
    argumentsAt(code, callAt(code, name), arguments);
    const Range distance = arguments[shuffleOperand(code, name)];
    const Value value = evaluate(code, distance);
    if (value.isKnown && value.number > 0 && value.number < 64) survey->distances |= 1ULL << value.number;
    for (int at = distance.first; at < MIN(distance.end, distance.first + MAX_STEPS); at++) {
        Definition *variable = wordAt(code, at)->meaning;
        if (!variable || !variable->isLocal || wordAt(code, at)->traits & FROM_THREAD) continue;
        variable->isStep = true;
        variable->isShiftCount |= among(code, at - 1, "<< >>");
    }
}

static Survey surveyScope(const Code *code, const Scope *scope) {
    Survey survey = {.scope = scope, .nextCall = scope->body, .leastSuspect = scope->spansWave ? 32 : INT_MAX};
    for (int at = scope->body; at < scope->end; at++) {
        const Word *word = wordAt(code, at);
        if (!word->name) continue;
        if (isShuffle(code, at) && spansWave(code, at)) surveyShuffle(code, &survey, at);
        if (word->meaning && word->meaning->isLocal && is(code, at + 1, "==") && is(code, at + 2, "0"))
            word->meaning->picksLeader = true;
        if (word->meaning && word->meaning->isLocal && is(code, at - 1, ">>") &&
            wordAt(code, at - 2)->traits & FROM_BALLOT && !word->traits)
            word->meaning->picksVote = true;
        if (rolesAt(code, at) == (ROLE_BARRIER | ROLE_TAKES_MASK)) survey.leastSuspect = MIN(survey.leastSuspect, 64);
        if (is(code, at - 1, "%") && isRealSize(code, at) && traitsOf(code, leftOperand(code, at - 1)) & FROM_THREAD)
            survey.leastSuspect = 32;
    }
    for (int at = scope->body; at < scope->end && survey.leastSuspect <= 64; at++)
        if (among(code, at, "% &") && splitSize(code, at, evaluate(code, rightOperand(code, at))))
            survey.splitsOtherwise |= picksOtherThing(code, at);
    return survey;
}

/* A count of a mask's bits, or a walk over them. */
static void checkBitCount(const Code *code, int at) {
    const Range right = rightOperand(code, at);
    const Value value = evaluate(code, right);
    if (!hasValue(value, 32, 64)) return;
    const Range left = leftOperand(code, at);
    const Definition *counter = left.first == at - 1 ? wordAt(code, left.first)->meaning : NULL;
    const bool countsVotes =
        among(code, left.first, "__popc __popcll") && wordAt(code, left.first + 2)->traits & FROM_BALLOT;
    if (countsVotes || (counter && counter->picksVote && value.number == 32 && is(code, at, "<")))
        blame(code, (Range){left.first, right.end}, right, (int)value.number, "assumes");
}

/* A helper such as `return threadIdx.x % 32` is at fault once a wave's function calls it. */
static void noteLaneFormula(const Code *code, const Scope *scope) {
    const Range formula = formulaOf(code, scope);
    Definition *helper = wordAt(code, scope->name)->meaning;
    for (int at = formula.first; helper && at < formula.end && formula.end - formula.first < 24; at++) {
        if (!among(code, at, "% / & >>") || !isExposed(code, at)) continue;
        const Value value = evaluate(code, rightOperand(code, at));
        const bool isNamedSo = matchesWhole("(?i).*(lane|warp|wave).*", helper->name->text);
        if (!splitSize(code, at, value) || !(isNamedSo || countsThreads(code, leftOperand(code, at)))) continue;
        helper->assumedLanes = sizeBehind(value.number);
        if (value.origin && !value.origin->isLocal && namesWaveSize(value.origin->name))
            helper->assumedThrough = value.origin;
    }
}

static void checkNamed(const Code *code, int at) {
    const Word *word = wordAt(code, at);
    Definition *meaning = word->meaning;
    if (!meaning || word->isDeclaration || isMember(code, at) || !isExposed(code, at)) return;
    if (meaning->assumedLanes) {
        Definition *blamed = meaning->assumedThrough ? meaning->assumedThrough : meaning;
        reportDefinition(code, at, blamed, RULE_WAVE_SIZE, describeSize(code, blamed, meaning->assumedLanes));
    }
    const Value value = evaluate(code, (Range){at, at + 1});
    const Value size = value.origin ? value.origin->value : value;
    if (value.origin && (hasValue(size, 32, 64) || hasValue(size, 31, 63) || hasValue(size, 5, 6)) &&
        namesWaveSize(value.origin->name))
        blame(code, (Range){at, at + 1}, (Range){at, at + 1}, sizeBehind(size.number), "assumes");
}

void checkWaveSize(Code *code, const Scope *scope) {
    if (!scope->spansWave) noteLaneFormula(code, scope);
    Survey survey = surveyScope(code, scope);
    for (int at = scope->body; at < scope->end; at++) {
        const Word *word = wordAt(code, at);
        if (word->name && isShuffle(code, at)) checkShuffle(code, &survey, at);
        if (survey.leastSuspect > 64 || word->isCondition) continue;
        if (among(code, at, "% / & >> %= /= &= >>=")) checkSplit(code, &survey, at);
        if (!scope->spansWave) continue;
        if (word->name) checkNamed(code, at);
        checkLoop(code, &survey, at);
        if (scope->hasBallot && among(code, at, COMPARISONS)) checkBitCount(code, at);
        if (among(code, at, COMPARISONS " +=")) checkBound(code, &survey, at);
        if (among(code, at, "* <<")) checkScale(code, at);
    }
}
