/* Finds what a file declares, and binds each name to the nearest declaration before it. */
#include "code.h"

typedef struct {
    Code *code;
    const Scope *scope;     /* NULL outside any */
    guint firstLocal;       /* of this scope, in Code.locals */
    const Definition *open; /* a declaration that a comma may continue */
} Binder;

Definition *visibleDefinition(Code *code, Name *name) {
    if (name->visibleAt == code->visit) return name->visible;
    Definition *found = NULL, *latest = name->latest;
    for (guint i = 1; latest && !found && i < code->inReach->len; i++)
        found = g_hash_table_lookup(fileOf(code->inReach, i)->definitions, name);
    /* A header may rely on one that its includer reads first. */
    if (!found && latest && code->file->isHeader && latest->file->isHeader && latest->value.isKnown &&
        strpbrk(name->text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
        found = latest;
    name->visibleAt = code->visit;
    return name->visible = found;
}

/* Of two branches that define a name, the one that matters most stands. */
static int weightOf(const Definition *definition) {
    if (!definition->possible) return 0;
    return definition->isGuarded ? 2 : (definition->possible & ON_HIPCC ? 3 : 1) + (definition->live != 0);
}

static Definition *define(Binder *binder, int at, DefinitionKind kind, bool isLocal) {
    Code *code = binder->code;
    Word *word = &code->words[at];
    Name *name = word->name;
    Definition *made = g_new(Definition, 1);
    *made = (Definition){kind,
                         name,
                         NULL,
                         code->file,
                         at,
                         offsetAt(code, at),
                         .live = word->live,
                         .possible = word->possible,
                         .isLocal = isLocal,
                         .isGuarded = word->isGuarded,
                         .isPerPlatform = word->isPerPlatform};
    word->meaning = made;
    word->isDeclaration = name->isDeclared = true;
    g_ptr_array_add(isLocal ? code->locals : code->tree->definitions, made);
    if (isLocal) return name->local = made;
    Definition *earlier = visibleDefinition(code, name);
    const bool isHere = earlier && earlier->file == code->file;
    if (earlier && earlier->kind == DEFINES_MACRO && kind == DEFINES_MACRO && (isHere || !made->live)) {
        made->live = earlier->live |= made->live;
        if (!isHere) return made;
    }
    if (isHere && weightOf(earlier) > weightOf(made)) return made;
    made->rival = earlier;
    g_hash_table_insert(code->file->definitions, name, made);
    return name->visible = name->latest = made;
}

static void defineMacro(Binder *binder, int at) {
    Code *code = binder->code;
    const Token name = tokenAt(code, at);
    Definition *macro = define(binder, at, DEFINES_MACRO, false);
    macro->takesArguments = is(code, at + 1, "(") && tokenAt(code, at + 1).start == name.start + name.length;
    macro->initialiser.first = macro->initialiser.end = macro->takesArguments ? stepOver(code, at + 1) : at + 1;
    while (tokenAt(code, macro->initialiser.end).kind != TOKEN_END) macro->initialiser.end++;
    macro->isConstant = !macro->takesArguments;
    for (int parameter = at + 2; parameter < macro->initialiser.first; parameter++)
        if (code->words[parameter].name && binder->scope && binder->scope->isMacro)
            define(binder, parameter, DEFINES_VARIABLE, true)->isParameter = true;
    unsigned roles = 0;
    for (int i = macro->initialiser.first; i < macro->initialiser.end; i++)
        roles |= rolesAt(code, i) == ROLE_NARROW_TYPE ? ROLE_NARROW_TYPE : ROLE_OTHER_TYPE;
    macro->isNarrow = roles == ROLE_NARROW_TYPE;
}

static int skipDeclarator(const Code *code, int at) {
    for (int steps = 0; steps < MAX_STEPS; steps++, at--) {
        if (is(code, at, ")") && rolesAt(code, across(code, at) - 1) & ROLE_ATTRIBUTE && across(code, at) < at &&
            !is(code, across(code, at) - 1, "decltype"))
            at = across(code, at) - 1;
        else if (!among(code, at, "* &") && !(rolesAt(code, at) & ROLE_QUALIFIER)) break;
    }
    return at;
}

/* The last word of the type before a declared name, or NOWHERE if the name is only used. */
static int typeBefore(const Binder *binder, int at) {
    const Code *code = binder->code;
    int type = skipDeclarator(code, at - 1);
    const bool mayBeOperator = type < at - 1 && among(code, type + 1, "* &"), isTemplate = among(code, type, "> >>");
    if (isTemplate) type = acrossAngles(code, type) - 1;
    const Word *word = wordAt(code, type);
    if (!word->name || rolesAt(code, type) & ROLE_KEYWORD || isMember(code, type)) return NOWHERE;
    if (rolesAt(code, type) & (ROLE_NARROW_TYPE | ROLE_WIDE_TYPE | ROLE_OTHER_TYPE)) return type;
    if (word->isDeclaration && word->meaning && word->meaning->kind == DEFINES_MACRO) return NOWHERE;
    if (!mayBeOperator && !isTemplate) return type;
    if (word->meaning && word->meaning->kind == DEFINES_VARIABLE) return NOWHERE;
    int before = type - 1;
    for (int steps = 0; steps < MAX_STEPS && is(code, before, "::"); steps++) before -= 2;
    const bool inBody = binder->scope && at > binder->scope->body;
    if (among(code, before, "( ,")) return !inBody || is(code, before - 1, "for") ? type : NOWHERE;
    if (wordAt(code, before)->name)
        return rolesAt(code, before) & ROLE_KEYWORD || wordAt(code, before)->isDeclaration ? NOWHERE : type;
    return isEdge(code, before) || among(code, before, "; { } : >") ? type : NOWHERE;
}

static void readSpecifiers(const Code *code, Definition *made, int type) {
    unsigned roles = 0;
    const Definition *typeName = wordAt(code, type)->meaning;
    for (int at = made->piece - 1; at > made->piece - MAX_STEPS; at--) {
        if (at < type && is(code, at, ")") && rolesAt(code, across(code, at) - 1) & ROLE_ATTRIBUTE)
            at = across(code, at) - 1;
        if (at < type && !wordAt(code, at)->name && !is(code, at, "::")) break;
        roles |= rolesAt(code, at);
        made->isPointer |= is(code, at, "*");
        made->isConstant |= among(code, at, "const constexpr");
        made->isVolatile |= is(code, at, "volatile");
        made->isShared |= is(code, at, "__shared__");
        made->isKernel |= is(code, at, "__global__");
        if (is(code, at, "typedef")) made->kind = DEFINES_TYPE;
    }
    made->type = wordAt(code, type)->name;
    made->isNarrow = (roles & ROLE_NARROW_TYPE && !(roles & (ROLE_WIDE_TYPE | ROLE_OTHER_TYPE))) ||
                     (typeName && typeName->isNarrow && !typeName->isGuarded && typeName->kind != DEFINES_VARIABLE);
}

static bool isEnumerator(const Code *code, int at) {
    const int brace = wordAt(code, at)->parent;
    if (!among(code, at - 1, "{ ,") && !isEdge(code, at - 1)) return false;
    int before = brace - 1;
    while (before > brace - 8 && !is(code, before, "enum") &&
           (wordAt(code, before)->name || among(code, before, ": ::")))
        before--;
    return is(code, brace, "{") && is(code, before, "enum");
}

static void readInitialiser(const Code *code, Definition *made) {
    const int next = made->piece + 1;
    const bool isInTemplateHead = made->isParameter && !is(code, wordAt(code, next)->parent, "(");
    if (is(code, next, "="))
        made->initialiser = (Range){next + 1, findNext(code, next + 1, isInTemplateHead ? ", >" : ", ;")};
    else if (among(code, next, "{ (")) made->initialiser = (Range){next + 1, across(code, next)};
    made->isPointer |= is(code, next, "[");
}

static Definition *declareAt(Binder *binder, int at) {
    Code *code = binder->code;
    const Scope *scope = binder->scope;
    const int parent = wordAt(code, at)->parent;
    if (scope && at == scope->name) {
        Definition *function = define(binder, at, DEFINES_FUNCTION, false);
        const int type = typeBefore(binder, at);
        if (type != NOWHERE) readSpecifiers(code, function, type);
        function->takesArguments = true;
        return function;
    }
    if (rolesAt(code, at) & ~(ROLE_WAVE_SIZE | ROLE_NARROW_TYPE | ROLE_WIDE_TYPE | ROLE_SPANS_WAVE | ROLE_SHUFFLE) ||
        among(code, at, "int long short unsigned signed"))
        return NULL;
    if (among(code, at - 1, "struct class union enum typename namespace using")) {
        if (!among(code, at + 1, "{ : = ; , > final") || is(code, at - 2, "using")) return NULL;
        Definition *type = define(binder, at, DEFINES_TYPE, scope != NULL);
        const int end = findNext(code, at, ";");
        type->isNarrow = is(code, at - 1, "using") && rolesAt(code, end - 1) & ROLE_NARROW_TYPE &&
                         !rangeHas(code, (Range){at, end}, "long");
        return type;
    }
    if (!among(code, at + 1, "= ; , ) [ ( { : > }")) return NULL;
    const bool isEnumerated = isEnumerator(code, at);
    const int type = isEnumerated ? NOWHERE : typeBefore(binder, at);
    const Definition *open = binder->open;
    const bool continues = type == NOWHERE && open && is(code, skipDeclarator(code, at - 1), ",") &&
                           wordAt(code, open->piece)->parent == parent && among(code, at + 1, "= ; , [ (");
    const bool endsTypedef = is(code, at - 1, "}") && among(code, at + 1, "; ,");
    if (type == NOWHERE && !continues && !isEnumerated && !endsTypedef) return NULL;
    const bool isInParentheses = is(code, parent, "(") && !among(code, parent - 1, "for if while");
    const bool isInHead = scope && at < scope->body;
    if (!scope && isInParentheses) { /* a prototype's parameter */
        code->words[at].isDeclaration = code->words[at].name->isDeclared = true;
        return NULL;
    }
    const bool isFunction =
        is(code, at + 1, "(") && !scope && (wordAt(code, at + 2)->name || among(code, at + 2, ") :: ..."));
    Definition *made = define(binder, at, isFunction ? DEFINES_FUNCTION : DEFINES_VARIABLE, scope != NULL);
    made->isParameter = isInHead || isInParentheses;
    made->takesArguments = isFunction;
    if (type != NOWHERE) readSpecifiers(code, made, type);
    if (continues) {
        made->type = open->type;
        made->isNarrow = open->isNarrow;
        made->isConstant = open->isConstant;
        made->isVolatile = open->isVolatile;
        made->isShared = open->isShared;
        made->isPointer = is(code, at - 1, "*");
    }
    made->isConstant |= isEnumerated;
    if (made->kind == DEFINES_VARIABLE) readInitialiser(code, made);
    if (type != NOWHERE && !made->isParameter && !is(code, at + 1, ">")) binder->open = made;
    return made;
}

static void bindName(Binder *binder, int at) {
    Code *code = binder->code;
    Word *word = &code->words[at];
    if (word->isDeclaration) return;
    if (tokenAt(code, at - 2).startsDirective && is(code, at - 1, "define")) {
        defineMacro(binder, at);
        return;
    }
    const bool isQualified = isMember(code, at) || is(code, at - 1, "::");
    const bool namesScope = binder->scope && at == binder->scope->name;
    if (!word->isCondition && (!isQualified || namesScope) && declareAt(binder, at)) return;
    word->meaning = word->name->local && !isQualified ? word->name->local : visibleDefinition(code, word->name);
    if (word->meaning && word->meaning->isLocal &&
        (among(code, at + 1, "= += -= *= /= <<= >>= &= |= ^= ++ --") || among(code, at - 1, "++ --")))
        word->meaning->isReassigned = true;
}

static void leaveScope(Binder *binder) {
    const GPtrArray *locals = binder->code->locals;
    for (; binder->firstLocal < locals->len; binder->firstLocal++)
        ((Definition *)locals->pdata[binder->firstLocal])->name->local = NULL;
    binder->scope = NULL;
    binder->open = NULL;
}

void bindNames(Code *code) {
    g_autofree Conditions *conditions = newConditions();
    Binder binder = {.code = code};
    guint nextScope = 0;
    for (int at = 0, hash = 0; at < code->count; at++) {
        if (binder.scope && at >= binder.scope->end) leaveScope(&binder);
        if (nextScope < code->scopes->len && scopeOf(code, nextScope)->first <= at)
            binder.scope = scopeOf(code, nextScope++);
        const Token token = tokenAt(code, at);
        if (token.startsDirective) {
            followDirective(code, conditions, hash = at);
            for (int i = at; !isEdge(code, i) || i == at; i++) applyConditions(conditions, &code->words[i]);
        }
        if (!token.inDirective) applyConditions(conditions, &code->words[at]);
        if (code->words[at].name) bindName(&binder, at);
        if (isToken(token, ";") || token.kind == TOKEN_END) binder.open = NULL;
        Definition *macro =
            token.kind == TOKEN_END && is(code, hash + 1, "define") ? wordAt(code, hash + 2)->meaning : NULL;
        if (macro && macro->isConstant) macro->value = evaluate(code, macro->initialiser); /* a later #if may ask */
    }
    leaveScope(&binder);
    for (int at = 0; at < code->count; at++) { /* a class may call a function that it defines further down */
        Word *word = &code->words[at];
        Definition *later =
            word->name && !word->meaning && is(code, at + 1, "(") ? visibleDefinition(code, word->name) : NULL;
        if (later && later->kind == DEFINES_FUNCTION) word->meaning = later;
    }
}
