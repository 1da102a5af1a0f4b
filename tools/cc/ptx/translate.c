#include "translate.h"

#include "table.h"
#include "words.h"

enum { MAX_QUOTED = 120 }; /* characters of the program's, in a message */

typedef struct {
    Translation result;
    const AsmStatement *statement;
    PtxReader reader;
    PtxRegisters *registers;
    bool trustsNames;
    int declared;
    GArray *scopes;          /* for each open brace, how many registers there were */
    GHashTable *labels;      /* to their numbers, from 1 */
    GHashTable *placed;      /* those that stand somewhere */
    GStringChunk *strings;   /* of the instruction at hand */
    const char *instruction; /* its mnemonic */
} Parser;

/* Keeps the first lack. Returns false. */
static bool G_GNUC_PRINTF(2, 3) lack(Parser *parser, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!parser->result.lack) parser->result.lack = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return false;
}

static bool lackOperands(Parser *parser) {
    return lack(parser, "the PTX instruction %.*s with these operands", MAX_QUOTED, parser->instruction);
}

static const char *textOfWord(Parser *parser, Token token) {
    return g_string_chunk_insert_len(parser->strings, token.start, token.length);
}

static Token peek(const Parser *parser) { return parser->reader.token; }
static Token advance(Parser *parser) { return advancePtx(&parser->reader); }
static bool accept(Parser *parser, const char *text) { return acceptPtx(&parser->reader, text); }
static bool atEndOfInstruction(const Parser *parser) {
    return peek(parser).kind == TOKEN_END || isTokenAmong(peek(parser), "; }");
}

static bool consistsOf(const char *text, const char *characters) { return *text && !text[strspn(text, characters)]; }

static const char decimalDigits[] = "0123456789", hexadecimalDigits[] = "0123456789abcdefABCDEF";

/* Decimal, octal, hexadecimal or binary, as in C. */
static bool appendInteger(GString *code, const char *text) {
    const bool isBinary = text[0] == '0' && g_ascii_tolower(text[1]) == 'b';
    char *end = NULL;
    const guint64 value = g_ascii_strtoull(text + (isBinary ? 2 : 0), &end, isBinary ? 2 : 0);
    if (*end && g_ascii_strcasecmp(end, "U") != 0) return false;
    g_string_append_printf(code, "%" G_GUINT64_FORMAT "ULL", value);
    return true;
}

/* 0f and 0d give the bits of a float and of a double. */
static bool appendFloating(GString *code, const char *text) {
    const char kind = text[0] == '0' ? g_ascii_tolower(text[1]) : '\0';
    if (kind == 'f' || kind == 'd') {
        if (strlen(text + 2) != (kind == 'f' ? 8 : 16) || !consistsOf(text + 2, hexadecimalDigits)) return false;
        g_string_append_printf(code, "::ambi::ptx::as<%s>(0x%sULL)", kind == 'f' ? "float" : "double", text + 2);
        return true;
    }
    char *end = NULL;
    g_ascii_strtod(text, &end);
    if (*end || !consistsOf(text, "0123456789.eE+-") || consistsOf(text, decimalDigits)) return false;
    g_string_append(code, text);
    return true;
}

/* Describes what the name is, but for its code. */
static bool appendName(Parser *parser, GString *code, const char *name, PtxValue *value) {
    const PtxRegister *local = findPtxRegister(parser->registers, name);
    g_autofree char *special = local ? NULL : specialPtxRegister(name);
    if (local) {
        *value =
            (PtxValue){.isRegister = true, .mayBePredicate = local->isPredicate, .mayBeNumber = !local->isPredicate};
        g_string_append(code, local->variable);
    } else if (special) {
        *value = (PtxValue){.mayBeNumber = true};
        g_string_append(code, special);
    } else if (name[0] == '%' && consistsOf(name + 1, decimalDigits)) {
        const guint64 number = g_ascii_strtoull(name + 1, NULL, 10);
        if (number >= parser->statement->operands->len) return lack(parser, "an operand %.*s", MAX_QUOTED, name);
        const bool isConstant = operandAt(parser->statement, (guint)number).letter == 'n';
        *value = (PtxValue){.isRegister = !isConstant, .mayBePredicate = isConstant, .mayBeNumber = true};
        g_string_append_printf(code, "%s%d", parser->result.prefix, (int)number);
    } else if (parser->trustsNames && name[0] != '%' && !strchr(name, '.')) {
        *value = (PtxValue){.isRegister = true, .mayBePredicate = true, .mayBeNumber = true};
    } else {
        return lack(parser, "the PTX register or variable %.*s", MAX_QUOTED, name);
    }
    return true;
}

/* An expression that is being read. `value` describes its last term. */
typedef struct {
    GString *code;
    PtxValue value;
    int operators;
    bool endsAtBar; /* as the d of d|p does */
    bool hasMinus, needsSign, hasFloating;
} Expression;

/* From the loosest, as in C. */
static const char *const binaryOperators[] = {"|", "^", "&", "<< >>", "+ -", "* /"};

static bool appendTerm(Parser *parser, Expression *expression) {
    const Token term = advance(parser);
    const char *text = textOfWord(parser, term);
    if (term.kind == TOKEN_NAME) return appendName(parser, expression->code, text, &expression->value);
    expression->value = (PtxValue){.mayBePredicate = true, .mayBeNumber = true};
    if (term.kind == TOKEN_NUMBER && appendInteger(expression->code, text)) return true;
    expression->hasFloating = true;
    return term.kind == TOKEN_NUMBER && appendFloating(expression->code, text);
}

/* Passes an operator, and returns whether there was room for it. */
static bool countOperator(Parser *parser, Expression *expression) {
    const Token symbol = advance(parser);
    expression->hasMinus |= isToken(symbol, "-");
    expression->needsSign |= isTokenAmong(symbol, "/ >>");
    return ++expression->operators <= MAX_PTX_OPERATORS;
}

/* NOLINTBEGIN(misc-no-recursion): each level takes one of a limited number of operators */
static bool appendBinary(Parser *parser, Expression *expression, size_t level);

static bool appendUnary(Parser *parser, Expression *expression) {
    const Token prefix = peek(parser);
    if (!isTokenAmong(prefix, "( - + ~ !")) return appendTerm(parser, expression);
    if (!countOperator(parser, expression)) return false;
    if (isToken(prefix, "(")) return appendBinary(parser, expression, 0) && accept(parser, ")");
    if (isToken(prefix, "!")) g_string_append(expression->code, "(::ambi::ptx::Register)");
    g_string_append_printf(expression->code, "%c ", *prefix.start);
    return appendUnary(parser, expression) && !(expression->hasFloating && isToken(prefix, "~"));
}

/* Each operation gets parentheses, since compilers warn where they are left out. */
static bool appendBinary(Parser *parser, Expression *expression, size_t level) {
    if (level == G_N_ELEMENTS(binaryOperators)) return appendUnary(parser, expression);
    const gssize start = (gssize)expression->code->len;
    if (!appendBinary(parser, expression, level + 1)) return false;
    while (isTokenAmong(peek(parser), binaryOperators[level]) && !(level == 0 && expression->endsAtBar)) {
        g_string_insert_c(expression->code, start, '(');
        g_string_append_printf(expression->code, " %s ", textOfWord(parser, peek(parser)));
        if (!countOperator(parser, expression) || !appendBinary(parser, expression, level + 1)) return false;
        if (expression->hasFloating) return false;
        g_string_append_c(expression->code, ')');
    }
    return true;
}
/* NOLINTEND(misc-no-recursion) */

/* Integer expressions are passed on as unsigned, so one whose value could depend on a sign is refused. */
static bool readValue(Parser *parser, PtxValue *value, bool endsAtBar) {
    *value = (PtxValue){0};
    if (accept(parser, "_")) return true;
    g_autoptr(GString) code = g_string_new(NULL);
    Expression expression = {code, .endsAtBar = endsAtBar};
    if (!appendBinary(parser, &expression, 0) || (expression.hasMinus && expression.needsSign)) return false;
    *value = expression.value;
    value->code = g_string_chunk_insert(parser->strings, code->str);
    value->isRegister &= expression.operators == 0;
    return true;
}

static bool readOperand(Parser *parser, PtxOperand *operand, bool isFirst) {
    *operand = (PtxOperand){.form = PTX_SCALAR, .count = 1};
    if (accept(parser, "[")) {
        operand->form = PTX_ADDRESS;
        return readValue(parser, operand->values, false) && accept(parser, "]");
    }
    if (accept(parser, "{")) {
        operand->form = PTX_VECTOR;
        while (readValue(parser, &operand->values[operand->count - 1], false)) {
            if (!accept(parser, ",")) return accept(parser, "}");
            if (operand->count++ == MAX_PTX_ELEMENTS) break;
        }
        return false;
    }
    if (!readValue(parser, operand->values, isFirst)) return false;
    if (!accept(parser, "|")) return true;
    operand->form = PTX_PAIR;
    return readValue(parser, &operand->values[operand->count++], true);
}

static bool readOperands(Parser *parser, PtxInstruction *instruction) {
    for (; !atEndOfInstruction(parser); instruction->count++) {
        if (instruction->count == MAX_PTX_OPERANDS || (instruction->count > 0 && !accept(parser, ","))) return false;
        if (!readOperand(parser, &instruction->operands[instruction->count], instruction->count == 0)) return false;
    }
    return true;
}

/* Spaces may stand between the modifiers. */
static const char *readMnemonic(Parser *parser, Token first) {
    g_autoptr(GString) text = g_string_new_len(first.start, first.length);
    while (peek(parser).kind == TOKEN_NAME && *peek(parser).start == '.') {
        const Token modifier = advance(parser);
        g_string_append_len(text, modifier.start, modifier.length);
    }
    return g_string_chunk_insert(parser->strings, text->str);
}

static bool declare(Parser *parser, char *name, bool isPredicate) {
    char *variable = g_strdup_printf("%sr%d", parser->result.prefix, parser->declared++);
    declarePtxRegister(parser->registers, name, variable, isPredicate);
    g_string_append_printf(parser->result.declarations, "::ambi::ptx::Register %s __attribute__((unused)) = 0; ",
                           variable);
    return parser->declared <= MAX_PTX_REGISTERS ||
           lack(parser, "room for more than %d PTX registers in one statement", MAX_PTX_REGISTERS);
}

/* After the type: names, of which `r<3>` stands for r0, r1 and r2. */
static bool readDeclaration(Parser *parser, const char *directive) {
    const Token type = {.start = directive + strlen(".reg."), .length = (int)strlen(directive + strlen(".reg."))};
    if (!isTokenAmong(type, "pred b8 b16 b32 b64 u8 u16 u32 u64 s8 s16 s32 s64 f16 f16x2 f32 f64")) return false;
    do {
        if (peek(parser).kind != TOKEN_NAME || peek(parser).length > MAX_QUOTED) return false;
        const char *name = textOfWord(parser, advance(parser));
        if (!accept(parser, "<")) {
            if (!declare(parser, g_strdup(name), isToken(type, "pred"))) return false;
            continue;
        }
        const guint64 count = g_ascii_strtoull(textOfWord(parser, advance(parser)), NULL, 0);
        for (guint i = 0; i < count; i++)
            if (!declare(parser, g_strdup_printf("%s%u", name, i), isToken(type, "pred"))) return false;
        if (!accept(parser, ">")) return false;
    } while (accept(parser, ","));
    return atEndOfInstruction(parser);
}

static void readDirective(Parser *parser, const char *directive) {
    if (strcmp(directive, ".pragma") == 0) /* advice to ptxas */
        while (!atEndOfInstruction(parser)) advance(parser);
    else if (!g_str_has_prefix(directive, ".reg.") || !readDeclaration(parser, directive))
        lack(parser, "the PTX directive %.*s as it is used here", MAX_QUOTED, directive);
}

static void appendLabel(Parser *parser, const char *before, const char *label) {
    if (!g_hash_table_contains(parser->labels, label))
        g_hash_table_insert(parser->labels, g_strdup(label), GUINT_TO_POINTER(g_hash_table_size(parser->labels) + 1));
    const guint number = GPOINTER_TO_UINT(g_hash_table_lookup(parser->labels, label));
    g_string_append_printf(parser->result.code, "%s%slabel%u", before, parser->result.prefix, number);
}

static void placeLabel(Parser *parser, const char *label) {
    if (!g_hash_table_add(parser->placed, g_strdup(label)))
        lack(parser, "two PTX labels %.*s in one statement", MAX_QUOTED, label);
    appendLabel(parser, "", label);
    g_string_append(parser->result.code, ": __attribute__((unused)); ");
}

static void readBranch(Parser *parser) {
    const Token label = advance(parser);
    if (label.kind != TOKEN_NAME || !atEndOfInstruction(parser)) lackOperands(parser);
    appendLabel(parser, "goto ", textOfWord(parser, label));
    g_string_append(parser->result.code, "; ");
}

/* An instruction that the table lacks is the cause, whatever else is odd about its operands. */
static void readInstruction(Parser *parser, bool isGuarded) {
    Translation *result = &parser->result;
    PtxInstruction instruction = {.mnemonic = parser->instruction};
    const bool isWellFormed = readOperands(parser, &instruction);
    unsigned needs = 0;
    if (!isWellFormed) instruction.count = 0;
    const PtxMatch match = appendPtxInstruction(result->code, &instruction, result->prefix, &needs);
    if (match == NO_SUCH_MNEMONIC) {
        g_clear_pointer(&result->lack, g_free);
        lack(parser, "the PTX instruction %.*s", MAX_QUOTED, instruction.mnemonic);
    } else if (!isWellFormed || match == NO_SUCH_OPERANDS) {
        lackOperands(parser);
    }
    const bool mayBeSkipped = isGuarded || g_hash_table_size(parser->labels) > 0;
    if (needs & WRITES_CARRY && mayBeSkipped) needs |= READS_CARRY;
    if (result->needs & WRITES_CARRY) needs &= ~(unsigned)READS_CARRY;
    result->needs |= needs;
}

static void readLine(Parser *parser) {
    g_string_chunk_clear(parser->strings);
    const bool isGuarded = accept(parser, "@");
    if (isGuarded) {
        PtxValue guard = {0};
        if (!readValue(parser, &guard, true) || !guard.mayBePredicate) {
            lack(parser, "a guard of PTX that is no predicate");
            return;
        }
        g_string_append_printf(parser->result.code, "if (%s) ", guard.code);
    }
    const Token first = advance(parser);
    const char *mnemonic = parser->instruction = readMnemonic(parser, first);
    if (first.kind != TOKEN_NAME || (isGuarded && (*mnemonic == '.' || isToken(peek(parser), ":"))))
        lack(parser, "PTX with '%.*s' where an instruction should start", MAX_QUOTED, mnemonic);
    else if (accept(parser, ":")) placeLabel(parser, mnemonic);
    else if (*mnemonic == '.') readDirective(parser, mnemonic);
    else if (strcmp(mnemonic, "bra") == 0 || strcmp(mnemonic, "bra.uni") == 0) readBranch(parser);
    else readInstruction(parser, isGuarded);
}

/* A brace that an earlier statement opened ends no scope here: its registers last as long as their C++ block. */
static void readBody(Parser *parser) {
    GArray *scopes = parser->scopes;
    while (peek(parser).kind != TOKEN_END && !parser->result.lack) {
        if (accept(parser, "{")) {
            g_array_append_val(scopes, parser->registers->stack->len);
        } else if (accept(parser, "}")) {
            if (scopes->len == 0) continue;
            keepPtxRegisters(parser->registers, g_array_index(scopes, guint, scopes->len - 1));
            g_array_set_size(scopes, scopes->len - 1);
        } else if (!accept(parser, ";")) {
            readLine(parser);
        }
    }
    if (g_hash_table_size(parser->labels) > g_hash_table_size(parser->placed))
        lack(parser, "a branch of PTX to a label in another statement");
}

static void checkConstraints(Parser *parser) {
    const AsmStatement *statement = parser->statement;
    for (guint i = 0; i < statement->operands->len; i++)
        if (!hasPtxConstraint(operandAt(statement, i))) lack(parser, "PTX with the constraint of operand %%%u", i);
}

Translation translatePtx(const AsmStatement *statement, PtxRegisters *registers) {
    PtxRegisters own = newPtxRegisters();
    Parser parser = {.result = {.prefix = g_strdup_printf("ambiPtx%d_", statement->keyword),
                                .declarations = g_string_new(NULL),
                                .code = g_string_new(NULL)},
                     .statement = statement,
                     .reader = startPtxReader(statement->text),
                     .registers = registers ? registers : &own,
                     .trustsNames = !registers,
                     .scopes = g_array_new(FALSE, FALSE, sizeof(guint)),
                     .labels = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                     .placed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                     .strings = g_string_chunk_new(MAX_QUOTED)};
    if (strlen(statement->text) > MAX_PTX_BYTES) lack(&parser, "room for more than 1 MiB of PTX in one statement");
    readBody(&parser);
    checkConstraints(&parser);
    g_string_chunk_free(parser.strings);
    g_hash_table_unref(parser.placed);
    g_hash_table_unref(parser.labels);
    g_array_unref(parser.scopes);
    clearPtxRegisters(&own);
    return parser.result;
}

void clearTranslation(Translation *translation) {
    g_free(translation->prefix);
    g_string_free(translation->declarations, TRUE);
    g_string_free(translation->code, TRUE);
    g_free(translation->lack);
}
