/* Finds the functions and macros. A lambda or a macro within a function is a part of it. */
#include "code.h"

/* The name before the first parentheses of a head, if they hold parameters. */
static int functionName(const Code *code, int first, int body) {
    for (int at = first; at < body; at = stepOver(code, at)) {
        if (tokenAt(code, at).inDirective) continue;
        if (is(code, at, "template") && is(code, at + 1, "<")) at = MAX(at, acrossAngles(code, at + 1));
        else if (is(code, at, "operator")) return at;
        else if (among(code, at, "= namespace enum")) return NOWHERE;
        if (!is(code, at, "(") || rolesAt(code, at - 1) & ROLE_ATTRIBUTE) continue;
        const int name = among(code, at - 1, "> >>") ? acrossAngles(code, at - 1) - 1 : at - 1;
        const int after = across(code, at) + 1;
        const bool isMacroInHead =
            wordAt(code, after)->name && !among(code, after, "const noexcept override final try");
        if (name >= first && wordAt(code, name)->name && !isMacroInHead) return name;
    }
    return NOWHERE;
}

static void addScope(Code *code, Scope scope) {
    for (int at = scope.first; at < scope.body; at++) {
        const char *text = textAt(code, at);
        if (tokenAt(code, at).inDirective && !scope.isMacro) continue;
        scope.isKernel |= among(code, at, "__global__ AMBI_KERNEL AMBI_BOUNDED_KERNEL");
        scope.isDevice |= scope.isKernel || is(code, at, "__device__") || (at < scope.name && strstr(text, "DEVICE"));
    }
    g_array_append_val(code->scopes, scope);
}

static int directiveEnd(const Code *code, int at) {
    while (tokenAt(code, at).kind != TOKEN_END) at++;
    return at;
}

static void addMacro(Code *code, int hash, int end) {
    const Token name = tokenAt(code, hash + 2);
    const bool hasParameters = is(code, hash + 3, "(") && tokenAt(code, hash + 3).start == name.start + name.length;
    if (is(code, hash + 1, "define") && name.kind == TOKEN_NAME)
        addScope(code,
                 (Scope){hash, hash + 2, hasParameters ? stepOver(code, hash + 3) : hash + 3, end, .isMacro = true});
}

void findScopes(Code *code) {
    for (int at = 0, first = 0; at < code->count; at++) {
        if (tokenAt(code, at).startsDirective) {
            const int end = directiveEnd(code, at);
            addMacro(code, at, end);
            if (first == at || is(code, at + 1, "define")) first = end + 1;
            at = end;
        } else if (is(code, at, "(")) {
            at = MAX(at, across(code, at));
        } else if (is(code, at, "{")) {
            const int name = across(code, at) > at ? functionName(code, first, at) : NOWHERE;
            const bool initialisesMember = wordAt(code, at - 1)->name && among(code, at - 2, ": ,");
            if (name != NOWHERE && !initialisesMember)
                addScope(code, (Scope){first, name, at, across(code, at) + 1, .isMacro = false});
            if (name != NOWHERE) at = across(code, at);
            if (name == NOWHERE || !initialisesMember) first = at + 1;
        } else if (among(code, at, "; }")) {
            first = at + 1;
        }
    }
}
