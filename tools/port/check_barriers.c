/* Code that relies on how one vendor schedules the lanes of a wave. */
#include "check.h"

static bool isBarrier(const Code *code, int at) {
    const Definition *wrapper = wordAt(code, at)->meaning;
    return rolesAt(code, at) & ROLE_BARRIER ||
           (wrapper && !wrapper->isLocal && matchesWhole("(?i).*(sync|barrier).*", wrapper->name->text));
}

/* For `a[i] += a[i + k]` and its kin, where i is the thread's, the piece that names a[i + k]; otherwise NOWHERE. */
static int neighbourRead(const Code *code, int at) {
    const Definition *array = wordAt(code, at)->meaning;
    if (!array || !(array->isVolatile || array->isShared) || wordAt(code, at)->isDeclaration || !is(code, at + 1, "["))
        return NOWHERE;
    const Range index = {at + 2, across(code, at + 1)};
    const int length = index.end - index.first, end = findNext(code, index.end + 1, ";");
    if (length < 1 || length > 8 || !among(code, index.end + 1, "= += -= *= |= &= ^=")) return NOWHERE;
    if (!array->isVolatile && !(traitsOf(code, index) & FROM_THREAD && !rangeHas(code, index, "*"))) return NOWHERE;
    for (int read = index.end + 2; read < MIN(end, at + MAX_STEPS); read++) {
        bool isSame = wordAt(code, read)->meaning == array && is(code, read + 1, "[");
        for (int i = 0; isSame && i < length; i++)
            isSame = isSameToken(tokenAt(code, index.first + i), tokenAt(code, read + 2 + i));
        const int sign = read + 2 + length;
        if (!isSame || !among(code, sign, "+ - ^")) continue;
        const Value distance = evaluate(code, (Range){sign + 1, across(code, read + 1)});
        if (array->isVolatile || (distance.isKnown && distance.number <= 32)) return read;
    }
    return NOWHERE;
}

/* The for or while that holds this statement, at most a few branches down. */
static Range loopAround(const Code *code, int at) {
    for (int levels = 0; levels < 3; levels++) {
        const int block = wordAt(code, at)->parent, head = is(code, at - 1, ")") ? at - 1 : block - 1;
        if (!is(code, head, ")")) break;
        at = across(code, head) - 1;
        if (among(code, at, "for while")) return (Range){at, statementEnd(code, at)};
    }
    return (Range){NOWHERE, NOWHERE};
}

typedef struct {
    int last, next; /* barriers, around the piece that a walk has reached */
} Barriers;

static void moveTo(const Code *code, const Scope *scope, Barriers *barriers, int at) {
    for (; barriers->next < scope->end && (barriers->next <= at || !isBarrier(code, barriers->next)); barriers->next++)
        if (isBarrier(code, barriers->next)) barriers->last = barriers->next;
}

static void checkLockstep(const Code *code, const Scope *scope) {
    Barriers barriers = {NOWHERE, scope->body};
    for (int at = scope->body, firstOfRun = NOWHERE, reported = NOWHERE; at < scope->end; at++) {
        if (!wordAt(code, at)->possible || neighbourRead(code, at) == NOWHERE) continue;
        moveTo(code, scope, &barriers, at);
        Definition *array = wordAt(code, at)->meaning;
        const bool continuesRun = firstOfRun > barriers.last && wordAt(code, firstOfRun)->meaning == array &&
                                  !is(code, at - 1, "else") && !is(code, wordAt(code, at)->parent - 1, "else");
        if (!continuesRun) firstOfRun = at;
        const Range loop = loopAround(code, at);
        const bool loopsAlone = array->isVolatile && loop.first > barriers.last && barriers.next >= loop.end;
        if (reported == firstOfRun || (!continuesRun && !loopsAlone)) continue;
        reported = firstOfRun;
        report(code, firstOfRun, RULE_WARP_SYNCHRONOUS,
               "lanes pass values through `%s` with no barrier between the steps", quote(code, (Range){at, at + 1}));
        if (array->isVolatile && tokenAt(code, array->piece).line != tokenAt(code, firstOfRun).line)
            reportDefinition(code, firstOfRun, array, RULE_WARP_SYNCHRONOUS, "volatile in place of a barrier");
    }
}

static void checkBranches(const Code *code, const Scope *scope) {
    Barriers barriers = {NOWHERE, scope->body};
    int oneThreadUntil = NOWHERE;
    for (int at = scope->body; at < scope->end; at++) {
        if (!among(code, at, "if while") || !is(code, at + 1, "(") || tokenAt(code, at - 1).startsDirective) continue;
        const Range condition = {at + 2, across(code, at + 1)};
        if (is(code, at, "while")) {
            const int body = condition.end + 1;
            const bool onlyWaits = is(code, body, ";") || (is(code, body, "{") && across(code, body) <= body + 6);
            if (onlyWaits && at > oneThreadUntil && !is(code, at - 1, "}") &&
                rangeHas(code, condition, "atomicCAS atomicExch"))
                report(code, at, RULE_SPIN_LOCK, "on AMD, a lane that waits here for another lane of its wave hangs");
            continue;
        }
        if (!(traitsOf(code, condition) & FROM_THREAD)) continue;
        const int end = statementEnd(code, at);
        if (rangeHas(code, condition, "== !")) oneThreadUntil = MAX(oneThreadUntil, end);
        moveTo(code, scope, &barriers, condition.end);
        if (barriers.next < end && is(code, barriers.next, "__syncthreads"))
            report(code, barriers.next, RULE_DIVERGENT_BARRIER, "only the threads with `%s` reach this barrier",
                   quote(code, condition));
    }
}

void checkBarriers(const Code *code, const Scope *scope) {
    checkLockstep(code, scope);
    checkBranches(code, scope);
}
