#include "declarations.h"

#include "source/lexer.h"

typedef struct {
    GHashTable *names;              /* to their Declaration */
    bool isOwnFile;                 /* ambi's, and not the system's */
    Token first, previous, earlier; /* of the statement; and the last two */
    int parentheses, braces;
    bool hides[MAX_NESTING]; /* whether each open brace starts a scope whose names need qualifying */
    int hidingBraces;
    bool inEnumHead, inInlineNamespaceHead;
    const char *properties; /* the struct of device properties that is open, or NULL */
    Token usingName;        /* the X of the latest `using X =` */
} Scan;

static char *textOf(Token token) { return g_strndup(token.start, (size_t)token.length); }

static Declaration *mention(Scan *scan, const char *name) {
    Declaration *entry = g_hash_table_lookup(scan->names, name);
    if (entry) return entry;
    entry = g_new0(Declaration, 1);
    entry->name = name;
    g_hash_table_insert(scan->names, (char *)name, entry);
    return entry;
}

static bool isDeclared(Scan *scan, Token name) { return mention(scan, textOf(name))->presence != MENTIONED; }

static void declare(Scan *scan, Token name, Presence presence, Token alias) {
    Declaration *entry = mention(scan, textOf(name));
    entry->presence = presence;
    entry->alias = alias.length > 0 && g_regex_match_simple("^[\\w.]+$", textOf(alias), 0, 0) ? textOf(alias) : NULL;
}

static const Token noAlias;

/* Other names at the top level are those of the system's types and of parameters. */
static bool hasOfferedPrefix(Token name) {
    static GRegex *prefix;
    if (!prefix) prefix = g_regex_new("^(make_)?(ambi|hip|cu|nv|roc|__|AMBI_|HIP|CU)", G_REGEX_RAW, 0, NULL);
    return g_regex_match_full(prefix, name.start, name.length, 0, 0, NULL, NULL);
}

static void readName(Scan *scan, Token name) {
    mention(scan, textOf(name));
    if (scan->properties) mention(scan, format("%s.%s", scan->properties, textOf(name)));
    scan->inEnumHead |= isToken(name, "enum");
    scan->inInlineNamespaceHead |= isToken(name, "namespace") && isToken(scan->previous, "inline");
    if (scan->hidingBraces > 0) return;
    const bool isFunctionPointer = isToken(scan->earlier, "(") && isToken(scan->previous, "*");
    if (isToken(scan->first, "typedef") && isFunctionPointer) declare(scan, name, DECLARED, noAlias);
    if (scan->parentheses > 0) return;
    if ((hasOfferedPrefix(name) || isToken(scan->previous, "namespace")) && !isDeclared(scan, name))
        declare(scan, name, DECLARED, noAlias);
    if (isToken(scan->first, "using") && isToken(scan->previous, "=")) {
        scan->usingName = scan->earlier;
        declare(scan, scan->usingName, DECLARED, noAlias);
    }
}

static void openBrace(Scan *scan) {
    const bool isLinkage = scan->previous.kind == TOKEN_STRING;
    const bool isTransparent = isLinkage || scan->inInlineNamespaceHead || (scan->inEnumHead && !scan->hidingBraces);
    if (scan->braces == MAX_NESTING) fail("the headers' braces nest more than %d deep", MAX_NESTING);
    scan->hides[scan->braces++] = !isTransparent;
    scan->hidingBraces += !isTransparent;
    if (g_str_has_suffix(textOf(scan->previous), "DeviceProp")) scan->properties = textOf(scan->previous);
}

static void closeBrace(Scan *scan) {
    if (scan->braces == 0) fail("the headers close a brace that they did not open");
    scan->hidingBraces -= scan->hides[--scan->braces];
    if (scan->hidingBraces == 0) scan->properties = NULL;
}

/* Takes the token after a (. The name before `(*` is the type that a pointer's function returns. */
static void enterParentheses(Scan *scan, Token token) {
    const Token name = scan->earlier;
    const bool isFunction = scan->parentheses == 1 && scan->hidingBraces == 0 && g_ascii_islower(*name.start) &&
                            !isToken(token, "*") && !isTokenAmong(name, "asm decltype sizeof");
    if (isFunction && !isDeclared(scan, name)) declare(scan, name, DECLARED, noAlias);
}

static void endStatement(Scan *scan) {
    if (scan->hidingBraces > 0) return;
    if (isToken(scan->first, "using") && isToken(scan->earlier, "="))
        declare(scan, scan->usingName, DECLARED, scan->previous);
    if (isToken(scan->first, "typedef") && scan->previous.kind == TOKEN_NAME)
        declare(scan, scan->previous, DECLARED, noAlias);
}

static void readToken(Scan *scan, Token token) {
    if (isToken(scan->previous, "(")) enterParentheses(scan, token);
    if (token.kind == TOKEN_NAME) readName(scan, token);
    else if (isToken(token, "{")) openBrace(scan);
    else if (isToken(token, "}")) closeBrace(scan);
    else if (isToken(token, "(")) scan->parentheses++;
    else if (isToken(token, ")")) scan->parentheses--;
    else if (isToken(token, ";")) endStatement(scan);
    if (isTokenAmong(token, "{ ;")) scan->inEnumHead = scan->inInlineNamespaceHead = false;
    if (isTokenAmong(scan->previous, "; { }")) scan->first = token;
    scan->earlier = scan->previous;
    scan->previous = token;
}

/* After the #. Returns the first token that is not the directive's. */
static Token readDirective(Scan *scan, Lexer *lexer) {
    enum { KEYWORD, SUBJECT, VALUE, KEPT };
    Token words[KEPT] = {0}, token;
    int count = 0;
    for (; (token = nextToken(lexer)).inDirective && !token.startsDirective; count++) {
        if (count < KEPT) words[count] = token;
        else words[VALUE].length = (int)(token.start + token.length - words[VALUE].start); /* it is all the rest */
    }
    if (count <= SUBJECT) return token;
    if (words[KEYWORD].kind == TOKEN_NUMBER)
        scan->isOwnFile = g_regex_match_simple("^\"(\\./)?(include|backend|compat)/", textOf(words[SUBJECT]), 0, 0);
    else if (scan->isOwnFile && isToken(words[KEYWORD], "define")) declare(scan, words[SUBJECT], DEFINED, words[VALUE]);
    else if (scan->isOwnFile && isToken(words[KEYWORD], "undef") && isDeclared(scan, words[SUBJECT]))
        declare(scan, words[SUBJECT], DEFINED, noAlias);
    return token;
}

static void addDialectOptions(GStrvBuilder *command, const Modules *all, Backend dialect) {
    const char *name = backends[dialect].name;
    g_strv_builder_add_many(command, format("-DAMBI_DIALECT_%s", g_ascii_strup(name, -1)), "-DAMBI_DIALECT_KERNELS",
                            "-Icompat/on/cpu", NULL);
    EACH_MODULE (module, all)
        g_strv_builder_add_many(command, format("-I%s/%s", module->folder, name), format("-I%s/common", module->folder),
                                format("-I%s/on/cpu", module->folder), NULL);
}

static const char *preprocess(const char *compiler, const Modules *all, Backend dialect, const GPtrArray *headers) {
    GStrvBuilder *command = g_strv_builder_new();
    g_strv_builder_add_many(command, compiler, "-std=c++17", "-E", "-dD", "-w", "-DAMBI_CPU_WAVE_SIZE=32", "-Iinclude",
                            "-Ibackend/common/include", "-Ibackend/cpu/include", NULL);
    if (dialect < DIALECT_COUNT) addDialectOptions(command, all, dialect);
    for (guint i = 0; i < headers->len; i++) g_strv_builder_add_many(command, "-include", headers->pdata[i], NULL);
    g_strv_builder_add_many(command, "-x", "c++", "/dev/null", NULL);
    char *text = NULL;
    int status = 0;
    GError *error = NULL;
    if (!g_spawn_sync(NULL, g_strv_builder_end(command), NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &text, NULL, &status,
                      &error) ||
        !g_spawn_check_wait_status(status, &error))
        fail("cannot expand the headers with %s: %s", compiler, error->message);
    return text;
}

static int compareDeclarations(const void *a, const void *b) {
    return strcmp(((const Declaration *)a)->name, ((const Declaration *)b)->name);
}

GArray *listDeclarations(const char *compiler, const Modules *all, Backend dialect, const GPtrArray *headers) {
    const char *text = preprocess(compiler, all, dialect, headers);
    const Token start = {.start = ";", .length = 1, .kind = TOKEN_PUNCTUATION};
    Scan scan = {.names = g_hash_table_new(g_str_hash, g_str_equal), .previous = start};
    Lexer lexer = startLexer(text, strlen(text));
    for (Token token = nextToken(&lexer); token.kind != TOKEN_END;) {
        if (token.startsDirective) {
            token = readDirective(&scan, &lexer);
            continue;
        }
        if (scan.isOwnFile) readToken(&scan, token);
        token = nextToken(&lexer);
    }
    GArray *declarations = g_array_new(FALSE, FALSE, sizeof(Declaration));
    for (GList *entry = g_hash_table_get_values(scan.names); entry; entry = entry->next)
        g_array_append_vals(declarations, entry->data, 1);
    g_array_sort(declarations, compareDeclarations);
    return declarations;
}
