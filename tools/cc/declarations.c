#include "declarations.h"

/* The token itself, or the far end of the brackets or of the template arguments that it opens. */
static int acrossGroup(const Unit *unit, int index) {
    const bool opensAngle = isAt(unit, index, "<") && !isAt(unit, index - 1, "operator");
    return MAX(index, opensAngle ? closingAngle(unit, index) : acrossBrackets(unit, index));
}

static int endOfHead(const Unit *unit, int i) {
    while (pieceAt(unit, i)->token.kind != TOKEN_END && !isAmong(unit, i, "; { }")) i = acrossGroup(unit, i) + 1;
    return i;
}

typedef struct {
    const char *path;
    bool isClass;
    int end; /* its } */
} Scope;

/* The keyword by which the head opens a namespace or a class, or UNPAIRED. */
static int scopeKeyword(const Unit *unit, int first, int brace) {
    for (int i = first; i < brace && !isAmong(unit, i, "enum ="); i = acrossGroup(unit, i) + 1)
        if (isAmong(unit, i, "namespace struct class union")) return i;
    return UNPAIRED;
}

static char *pathOfScope(const Unit *unit, const char *outer, int keyword, int brace) {
    GString *path = g_string_new(outer);
    const size_t before = path->len;
    for (int i = keyword + 1; i < brace && !isAt(unit, i, ":"); i++) {
        const Token token = pieceAt(unit, i)->token;
        if (isSpecifier(unit, i)) i = MAX(i, acrossBrackets(unit, i + 1));
        else if (!isAt(unit, i, "final")) g_string_append_len(path, token.start, token.length);
    }
    if (path->len == before && !isAt(unit, keyword, "namespace")) g_string_append_printf(path, "%d", brace);
    return g_string_free(g_string_append(path, "::"), FALSE);
}

static Function describeFunction(const Unit *unit, int first, DeviceFunction read, Scope scope) {
    Function function = {first, .name = read.name, .parameters = read.parameters, read.body, scope.path, scope.isClass};
    function.last = read.body != UNPAIRED ? acrossBrackets(unit, read.body) : endOfHead(unit, read.parameters);
    function.isKernel = saysAmong(unit, first, read.parameters, "__global__");
    function.isForDevice = function.isKernel || saysAmong(unit, first, read.parameters, "__device__");
    function.isForHost = !function.isForDevice || saysAmong(unit, first, read.parameters, "__host__");
    return function;
}

Functions findFunctions(const Unit *unit) {
    const Functions functions = {
        g_array_new(FALSE, FALSE, sizeof(Function)), g_array_new(FALSE, FALSE, sizeof(DeviceDeclaration)),
        g_array_new(FALSE, FALSE, sizeof(DeviceDeclaration)), g_ptr_array_new_with_free_func(g_free)};
    Scope scopes[MAX_NESTING + 1] = {{"", false, (int)unit->pieces->len}};
    for (int first = 0, depth = 0, last; first < (int)unit->pieces->len; first = last + 1) {
        while (first > scopes[depth].end) depth--;
        while (isAmong(unit, first, "public protected private") && isAt(unit, first + 1, ":")) first += 2;
        const DeviceFunction read = readFunction(unit, first - 1);
        last = endOfHead(unit, first);
        if (read.parameters != UNPAIRED && (read.body != UNPAIRED || isAt(unit, last, ";"))) {
            const Function function = describeFunction(unit, first, read, scopes[depth]);
            g_array_append_val(functions.list, function);
            last = function.last;
            continue;
        }
        GArray *others = scopes[depth].isClass ? functions.members : functions.globals;
        if (isAt(unit, last, ";")) g_array_append_vals(others, &(DeviceDeclaration){first, last, UNPAIRED}, 1);
        if (!isAt(unit, last, "{") || pieceAt(unit, last - 1)->token.kind == TOKEN_STRING) continue; /* extern "C" */
        const int keyword = scopeKeyword(unit, first, last), end = acrossBrackets(unit, last);
        if (keyword == UNPAIRED || depth == MAX_NESTING) {
            last = end;
            while (isAt(unit, last, "}") && isAt(unit, last + 1, ","))
                last = MAX(last + 1, acrossBrackets(unit, endOfHead(unit, last + 1)));
            const DeviceDeclaration braced = {first, last + !isAt(unit, last, ";"), UNPAIRED};
            if (isAt(unit, braced.end, ";")) g_array_append_val(others, braced);
            continue;
        }
        char *path = pathOfScope(unit, scopes[depth].path, keyword, last);
        g_ptr_array_add(functions.scopes, path);
        scopes[++depth] = (Scope){path, !isAt(unit, keyword, "namespace"), end};
    }
    return functions;
}

void clearFunctions(Functions *functions) {
    g_array_unref(functions->list);
    g_array_unref(functions->globals);
    g_array_unref(functions->members);
    g_ptr_array_unref(functions->scopes);
}

static void appendWords(GString *text, const Unit *unit, int first, int end) {
    for (int i = first; i < end; i++) {
        const Token token = pieceAt(unit, i)->token;
        if (!isAmong(unit, i,
                     "__host__ __device__ __forceinline__ __noinline__ inline static constexpr explicit __restrict "
                     "__restrict__"))
            g_string_append_len(text, token.start, token.length);
    }
}

static bool endsWithParameterName(const Unit *unit, int first, int end) {
    while (first < end && isAmong(unit, first, "const volatile struct class enum typename")) first++;
    return end - first > 1 && isName(unit, end - 1) && !isAt(unit, end - 2, "::") &&
           !isAmong(unit, end - 1, "const volatile char short int long double unsigned signed");
}

static void appendParameterTypes(GString *text, const Unit *unit, int opening) {
    const int closing = acrossBrackets(unit, opening);
    if (closing == opening + 2 && isAt(unit, opening + 1, "void")) return;
    for (int first = opening + 1, end; first < closing; first = end + 1) {
        for (end = first; end < closing && !isAmong(unit, end, ", =");) end = acrossGroup(unit, end) + 1;
        appendWords(text, unit, first, end - endsWithParameterName(unit, first, end));
        g_string_append_c(text, ',');
        while (end < closing && !isAt(unit, end, ",")) end = acrossGroup(unit, end) + 1;
    }
}

int startOfName(const Unit *unit, const Function *function) {
    int start = function->name;
    if (start == UNPAIRED)
        for (start = function->parameters; start > function->first && !isAt(unit, start, "operator");) start--;
    start -= isAt(unit, start - 1, "~");
    while (isAt(unit, start - 1, "::") && isName(unit, start - 2)) start -= 2;
    return start;
}

char *signatureOf(const Unit *unit, const Function *function) {
    /* Templates may differ in their heads, their results or their constraints alone. */
    const bool isTemplate = saysAmong(unit, function->first, function->parameters, "template");
    const int end = function->body != UNPAIRED ? function->body : function->last;
    GString *text = g_string_new(function->scope);
    appendWords(text, unit, isTemplate ? function->first : startOfName(unit, function), function->parameters);
    g_string_append_c(text, '(');
    appendParameterTypes(text, unit, function->parameters);
    g_string_append_c(text, ')');
    for (int i = acrossBrackets(unit, function->parameters) + 1; i < end && !isAt(unit, i, ":"); i++) {
        if (!isTemplate && !isAmong(unit, i, "const volatile &")) break;
        appendWords(text, unit, i, i + 1);
    }
    return g_string_free(text, FALSE);
}

bool declarationSays(const Unit *unit, DeviceDeclaration declaration, const char *words) {
    for (int i = declaration.first; i < declaration.end && !isAt(unit, i, "="); i = acrossGroup(unit, i) + 1)
        if (isAmong(unit, i, words)) return true;
    return false;
}

static bool opensTypeBody(const Unit *unit, int first, int brace) {
    int head = brace - 1 - (isName(unit, brace - 1) && !isAmong(unit, brace - 1, "struct class union enum"));
    while (isAt(unit, head, ")") && acrossBrackets(unit, head) < head) head = acrossBrackets(unit, head) - 2;
    return isAmong(unit, head, "struct class union enum") || saysAmong(unit, first, brace, ":");
}

static bool startsValue(const Unit *unit, int index) {
    const TokenKind kind = pieceAt(unit, index)->token.kind;
    return kind == TOKEN_NUMBER || kind == TOKEN_STRING || isAmong(unit, index, "- + ~ ! true false nullptr");
}

/* Reads up to the initialiser, the comma or the end. */
static Declarator readDeclarator(const Unit *unit, int first, int end, bool isConst) {
    Declarator declarator = {.name = UNPAIRED, .isReadOnly = isConst};
    bool isNamed = false; /* within parentheses, as a pointer to an array or to a function is */
    int i = first;
    for (; i < end && !isAmong(unit, i, ", ="); i = acrossGroup(unit, i) + 1) {
        if (isAt(unit, i, "{") && !opensTypeBody(unit, first, i)) break;
        if (isAt(unit, i, "{")) declarator.name = UNPAIRED;
        if (isAmong(unit, i, "* & const")) declarator.isReadOnly = !isAt(unit, i, "*");
        if (isName(unit, i) && !isSpecifier(unit, i) && !isDeviceQualifier(unit, i)) declarator.name = i;
        declarator.isFunction |= isAt(unit, i, "operator");
        if (declarator.isFunction) break;
        if (!isAt(unit, i, "(") || isSpecifier(unit, i - 1) || isNamed) continue;
        if (startsValue(unit, i + 1)) break;
        isNamed = isAmong(unit, i + 1, "* &");
        for (int j = i + 1; isNamed && isAmong(unit, j, "* & const volatile"); declarator.name = ++j)
            declarator.isReadOnly = isAmong(unit, j, "& const");
        declarator.isFunction = !isNamed || isAt(unit, declarator.name + 1, "(");
    }
    declarator.end = MIN(i, end);
    declarator.hasInitialiser = i < end && !isAt(unit, i, ",");
    return declarator;
}

GArray *readDeclarators(const Unit *unit, DeviceDeclaration declaration) {
    GArray *declarators = g_array_new(FALSE, FALSE, sizeof(Declarator));
    /* A comparison in a template's head, as in enable_if_t<N < 2>, hides where the head ends. */
    if (isAt(unit, declaration.first, "template") && isAt(unit, declaration.first + 1, "<") &&
        closingAngle(unit, declaration.first + 1) == UNPAIRED)
        return declarators;
    const bool isConstexpr = declarationSays(unit, declaration, "constexpr");
    bool isConst = false;
    for (int first = declaration.first; first < declaration.end; first++) {
        Declarator declarator = readDeclarator(unit, first, declaration.end, isConst);
        if (!isName(unit, declarator.name)) break;
        if (first == declaration.first)
            isConst = declarator.isReadOnly && !saysAmong(unit, first, declarator.end, "* & (");
        declarator.isReadOnly |= isConstexpr;
        g_array_append_val(declarators, declarator);
        if (declarator.isFunction) break;
        for (first = declarator.end; first < declaration.end && !isAt(unit, first, ",");)
            first = acrossGroup(unit, first) + 1;
    }
    return declarators;
}
