/* Code that relies on how one vendor schedules the lanes of a wave. */
#include "check.h"

static bool isBarrier(const Code *code, int at) {
    const Definition *wrapper = wordAt(code, at)->meaning;
    return rolesAt(code, at) & ROLE_BARRIER ||
           (wrapper && !wrapper->isLocal && matchesWhole("(?i).*(sync|barrier).*", wrapper->name->text));
}

static bool isSharedElement(const Code *code, int at) {
    const Word *word = wordAt(code, at);
    return word->meaning && (word->meaning->isVolatile || word->meaning->isShared) && !word->isDeclaration &&
           word->possible && is(code, at + 1, "[") && !isMember(code, at);
}

/* `read` is a[i + k] or its kin, where `write` is a[i] and i is the thread's. */
static bool readsNeighbour(const Code *code, int read, int write) {
    enum { MAX_INDEX_PIECES = 8 };
    const Range index = {write + 2, across(code, write + 1)};
    const int length = index.end - index.first, sign = read + 2 + length;
    const Definition *array = wordAt(code, read)->meaning;
    if (!array || length < 1 || length > MAX_INDEX_PIECES) return false;
    const bool isVolatile = array->isVolatile;
    if (isVolatile && length == 1 && is(code, index.first, "0")) /* a pointer to the thread's own element */
        return evaluate(code, (Range){read + 2, across(code, read + 1)}).number != 0 && array->isLocal;
    for (int i = 0; i < length; i++)
        if (!isSameToken(tokenAt(code, index.first + i), tokenAt(code, read + 2 + i))) return false;
    const bool isThreads = traitsOf(code, index) & FROM_THREAD || (isVolatile && wordAt(code, index.first)->meaning &&
                                                                   wordAt(code, index.first)->meaning->isParameter);
    if (!isThreads || !among(code, sign, "+ - ^") || rangeHas(code, index, "*")) return false;
    const Value distance = evaluate(code, (Range){sign + 1, across(code, read + 1)});
    return isVolatile || (distance.isKnown && distance.number <= 32 &&
                          matchesWhole("(?i)t|tx|tid|\\w*(lane|thread)\\w*", textAt(code, index.first)));
}

/* The for or while that holds this statement, at most a few branches down. */
static Range loopAround(const Code *code, int at) {
    enum { MAX_BRANCHES = 3 };
    for (int levels = 0; levels < MAX_BRANCHES; levels++) {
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

static bool followsElse(const Code *code, int at) {
    return is(code, at - 1, "else") || is(code, wordAt(code, at)->parent - 1, "else");
}

/* A lane reads what its neighbour wrote, in an earlier statement or iteration, with no barrier since. */
static void checkLockstep(const Code *code, const Scope *scope) {
    Barriers barriers = {NOWHERE, scope->body};
    for (int at = scope->body, statement = at, firstStep = NOWHERE, reported = NOWHERE; at < scope->end; at++) {
        if (among(code, at, "; { }")) statement = at;
        if (!isSharedElement(code, at)) continue;
        moveTo(code, scope, &barriers, at);
        Definition *array = wordAt(code, at)->meaning;
        if (array->file != code->file) continue;
        if (array->lastWrite < scope->body) array->lastWrite = NOWHERE;
        if (among(code, across(code, at + 1) + 1, "= += -= *= |= &= ^=")) {
            array->earlierWrite = array->lastWrite;
            array->lastWrite = at;
            continue;
        }
        const int own = array->lastWrite > statement ? array->lastWrite : NOWHERE;
        const int earlier = own == NOWHERE ? array->lastWrite : array->earlierWrite;
        const bool isStep = own != NOWHERE && readsNeighbour(code, at, own);
        const bool followsWrite = earlier > barriers.last && readsNeighbour(code, at, earlier) &&
                                  !followsElse(code, own == NOWHERE ? at : own);
        if ((isStep || followsWrite) && firstStep <= barriers.last) firstStep = at;
        const Range loop = isStep && array->isVolatile ? loopAround(code, own) : (Range){NOWHERE, NOWHERE};
        if (reported == firstStep || !(followsWrite || (loop.first > barriers.last && barriers.next >= loop.end)))
            continue;
        reported = firstStep;
        report(code, firstStep, RULE_WARP_SYNCHRONOUS,
               "lanes pass values through `%s` with no barrier between a write and a read",
               quote(code, (Range){at, at + 1}));
        if (array->isVolatile && tokenAt(code, array->piece).line != tokenAt(code, firstStep).line)
            reportDefinition(code, firstStep, array, RULE_WARP_SYNCHRONOUS, "volatile in place of a barrier");
    }
}

static void checkBranches(const Code *code, const Scope *scope) {
    Barriers barriers = {NOWHERE, scope->body};
    int oneThreadUntil = NOWHERE;
    for (int at = scope->body; at < scope->end; at++) {
        if (!among(code, at, "if while") || !is(code, at + 1, "(") || tokenAt(code, at - 1).startsDirective) continue;
        const Range condition = {at + 2, across(code, at + 1)};
        if (is(code, at, "while")) {
            enum { MAX_WAITING_PIECES = 6 }; /* as in { __nanosleep(8); } */
            const int body = condition.end + 1;
            const bool onlyWaits =
                is(code, body, ";") || (is(code, body, "{") && across(code, body) <= body + MAX_WAITING_PIECES);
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

/* The block that counts itself last goes on to read what the others wrote. */
static void checkLastBlock(const Code *code, const Scope *scope) {
    int count = NOWHERE, test = NOWHERE;
    bool fencesBefore = false, fencesAfter = false;
    for (int at = scope->body; at < scope->end; at++) {
        if (test == NOWHERE && among(code, at, "atomicInc atomicAdd") && among(code, at - 1, "= (")) count = at;
        if (count != NOWHERE && is(code, at, "==") && is(code, at + 1 + is(code, at + 1, "("), "gridDim")) test = at;
        if (among(code, at, "__threadfence __threadfence_system"))
            *(test == NOWHERE ? &fencesBefore : &fencesAfter) = true;
    }
    if (test != NOWHERE && !(fencesBefore && fencesAfter))
        report(code, count, RULE_MISSING_FENCE, "with no fence %s this count, the last block may read stale data",
               fencesBefore ? "after" : "before");
}

void checkBarriers(const Code *code, const Scope *scope) {
    checkLockstep(code, scope);
    checkBranches(code, scope);
    checkLastBlock(code, scope);
}
