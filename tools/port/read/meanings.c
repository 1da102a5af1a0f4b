/* Works out, in the order of the text, each constant's value and what each variable is computed from; then which
 * functions act on a whole wave. */
#include "code.h"
#include "source/unsupported.h"

bool isShuffle(const Code *code, int name) {
    const Definition *wrapper = wordAt(code, name)->meaning;
    return rolesAt(code, name) & ROLE_SHUFFLE ||
           (wrapper && wrapper->spansWave && matchesWhole("(?i).*(shfl|shuffle).*", wrapper->name->text));
}

int shuffleOperand(const Code *code, int name) { return strcasestr(textAt(code, name), "sync") ? 2 : 1; }

bool givesMask(const Code *code, int name) {
    const Definition *wrapper = wordAt(code, name)->meaning;
    return (rolesAt(code, name) & ROLE_GIVES_MASK || (wrapper && wrapper->givesMask)) &&
           callAt(code, name) != NOWHERE && !wordAt(code, name)->isDeclaration && !isMember(code, name);
}

bool spansWave(const Code *code, int name) {
    const Word *word = wordAt(code, name);
    const unsigned roles = rolesAt(code, name);
    if (!(roles & ROLE_SPANS_WAVE) && !(word->meaning && word->meaning->spansWave)) return false;
    if (word->isDeclaration || (word->meaning && word->meaning->isKernel)) return false;
    const int open = callAt(code, name);
    if (open == NOWHERE) return word->meaning && !word->meaning->takesArguments;
    Range arguments[MAX_ARGUMENTS];
    const int count = argumentsAt(code, open, arguments);
    if (isShuffle(code, name)) {
        const int width = shuffleOperand(code, name) + 1;
        return count <= width || traitsOf(code, arguments[width]) & FROM_WAVE_SIZE;
    }
    /* A vote that is shifted to the caller's part of the wave is meant for any size. */
    return !(roles & ROLE_GIVES_MASK && is(code, across(code, open) + 1, ">>")) &&
           !(roles & ROLE_TAKES_MASK && rangeHas(code, arguments[0], "ambiLaneId __lane_id"));
}

/* Subscripts and arguments are left out: a value that is loaded or computed from an index is not that index. */
unsigned traitsOf(const Code *code, Range range) {
    unsigned traits = 0;
    for (int at = range.first, steps = 0; at < range.end && steps < MAX_STEPS; at++, steps++) {
        const bool isCall = is(code, at, "(") && wordAt(code, at - 1)->name &&
                            !(rolesAt(code, at - 1) & (ROLE_NARROW_TYPE | ROLE_WIDE_TYPE | ROLE_KEYWORD));
        if (is(code, at, "[") || (isCall && at > range.first)) at = MAX(at, across(code, at));
        else traits |= wordAt(code, at)->traits;
        if (among(code, at, "% &") && traits & FROM_THREAD) {
            const Range right = rightOperand(code, at);
            const Value value = evaluate(code, right);
            for (int i = right.first; i < MIN(right.end, right.first + 4); i++)
                if (wordAt(code, i)->traits & FROM_WAVE_SIZE) traits |= FROM_LANE | FROM_REAL_LANE;
            if (hasValue(value, 31, 32)) traits |= FROM_LANE;
            if (hasValue(value, 63, 64)) traits |= FROM_LANE | FROM_REAL_LANE;
        }
    }
    return traits;
}

static unsigned traitsByName(Name *name) {
    if (matchesWhole("(?i)(my_?|get_?)?lane(_?(id|idx|index|x))?_?|\\w+_lane(_?id)?", name->text))
        return FROM_THREAD | FROM_LANE | FROM_REAL_LANE;
    if (matchesWhole("(?i)tid|thid|tidx|thread_?(id|idx|rank)", name->text)) return FROM_THREAD;
    return namesWaveSize(name) ? FROM_WAVE_SIZE : 0;
}

static unsigned traitsAt(const Code *code, int at) {
    const Word *word = wordAt(code, at);
    const unsigned roles = rolesAt(code, at);
    if (isMember(code, at))
        return roles & ROLE_WAVE_SIZE ? FROM_WAVE_SIZE : is(code, at, "thread_rank") ? FROM_THREAD : 0;
    if (givesMask(code, at)) return FROM_BALLOT;
    if (word->meaning) return word->meaning->traits;
    return (roles & ROLE_THREAD ? FROM_THREAD : 0) | (roles & ROLE_BLOCK_SIZE ? FROM_BLOCK_SIZE : 0) |
           (roles & ROLE_LANE ? FROM_LANE | FROM_REAL_LANE : 0) | (roles & ROLE_WAVE_SIZE ? FROM_WAVE_SIZE : 0);
}

static void readTraits(Code *code, Range range) {
    for (int at = range.first; at < MIN(range.end, range.first + MAX_STEPS); at++)
        if (code->words[at].name) code->words[at].traits = (uint8_t)traitsAt(code, at);
}

static unsigned traitsAssigned(Code *code, Range range) {
    readTraits(code, range);
    unsigned traits = traitsOf(code, range);
    if (traits & FROM_BALLOT && findNext(code, range.first, "== != < > <= >= && || ? >>") < range.end)
        traits &= ~FROM_BALLOT;
    if (traits & FROM_THREAD) traits &= ~FROM_WAVE_SIZE;
    return traits;
}

static void settleDefinition(Code *code, Definition *made) {
    if (made->kind == DEFINES_TYPE || made->kind == DEFINES_FUNCTION) return;
    const bool isFixed = made->isConstant || (made->isLocal && !made->isReassigned);
    if (isFixed && !made->takesArguments && !made->isPointer) made->value = evaluate(code, made->initialiser);
    if (made->value.origin == made) made->value.origin = NULL;
    if (made->value.origin && made->value.origin->isLocal && !made->isLocal) made->value.origin = NULL;
    if (made->isNarrow) made->value.isWide = false;
    else if (made->value.number < 0 && made->type && made->type->known->roles & ROLE_WIDE_TYPE)
        made->value.isWide = true;
    /* Two classes give one name different values, so the caller chooses. */
    const Definition *rival = made->rival;
    if (rival && made->kind == DEFINES_VARIABLE && rival->file == made->file && rival->possible == made->possible &&
        (rival->isGuarded || (rival->value.isKnown && rival->value.number != made->value.number)))
        made->isGuarded = true;
    made->traits = made->isPointer ? 0 : traitsAssigned(code, made->initialiser);
    if (made->isGuarded && namesWaveSize(made->name)) made->traits |= FROM_WAVE_SIZE;
    const bool isOpaque = made->isParameter || (made->isLocal && !made->traits && !made->value.isKnown);
    if (isOpaque && !made->isPointer && !made->value.isKnown)
        made->traits |= traitsByName(made->name) & (made->isParameter ? ~0u : FROM_WAVE_SIZE);
}

Range formulaOf(const Code *code, const Scope *scope) {
    if (scope->isMacro) return (Range){scope->body, scope->end};
    const bool isOneLine =
        is(code, scope->body + 1, "return") && findNext(code, scope->body + 1, ";") == scope->end - 2;
    return (Range){scope->body + 2, isOneLine ? scope->end - 2 : scope->body + 2};
}

static void settleFunction(Code *code, Scope *scope) {
    Definition *function = wordAt(code, scope->name)->meaning;
    for (int at = scope->body; at < scope->end; at++) scope->hasBallot |= code->words[at].name && givesMask(code, at);
    if (!function || scope->isKernel) return;
    const Range formula = formulaOf(code, scope);
    if (function->takesArguments) function->traits = traitsAssigned(code, formula) & ~(FROM_BALLOT | FROM_BLOCK_SIZE);
    if (function->takesArguments && !function->traits && !evaluate(code, formula).isKnown)
        function->traits = traitsByName(function->name);
    function->givesMask = !function->isNarrow && givesMask(code, formula.first) &&
                          stepOver(code, callAt(code, formula.first)) == formula.end;
}

/* Each round reaches the callers of a function that is defined after them. */
static void findWaveFunctions(Code *code) {
    enum { MAX_ROUNDS = 4 };
    bool changed = true;
    for (int round = 0; changed && round < MAX_ROUNDS; round++) {
        changed = false;
        for (guint i = 0; i < code->scopes->len; i++) {
            Scope *scope = scopeOf(code, i);
            Definition *function = wordAt(code, scope->name)->meaning;
            if (scope->spansWave || !function) continue;
            for (int at = scope->body; at < scope->end && !scope->spansWave; at++)
                scope->spansWave = code->words[at].name && code->words[at].possible & ON_HIPCC && spansWave(code, at);
            changed |= scope->spansWave;
            function->spansWave |= scope->spansWave;
            function->isKernel |= scope->isKernel;
            Definition *rival = function->rival;
            if (rival && rival->takesArguments) { /* a prototype, an overload, or another branch's macro */
                if (rival->file == code->file) rival->spansWave |= function->spansWave;
                function->spansWave |= rival->spansWave;
            }
        }
    }
}

void settleMeanings(Code *code) {
    guint nextScope = 0;
    for (int at = 0; at < code->count; at++) {
        Word *word = &code->words[at];
        if (word->isDeclaration && word->meaning && word->meaning->piece == at && word->meaning->file == code->file)
            settleDefinition(code, word->meaning);
        if (word->name) word->traits = (uint8_t)traitsAt(code, at);
        if (word->meaning && word->meaning->isLocal && !word->isDeclaration && !word->meaning->isPointer &&
            is(code, at + 1, "=") && !isMember(code, at))
            word->meaning->traits = traitsAssigned(code, (Range){at + 2, findNext(code, at + 2, ", ;")});
        if (nextScope < code->scopes->len && scopeOf(code, nextScope)->end <= at + 1)
            settleFunction(code, scopeOf(code, nextScope++));
    }
    findWaveFunctions(code);
}
