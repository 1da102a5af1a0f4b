#include "table.h"

#define NAMESPACE "::ambi::ptx::"

typedef enum { MODIFIER_SET, INSTRUCTION_FORM, SPECIAL_REGISTER } RowKind;

typedef struct {
    RowKind kind;
    const char *syntax, *operands, *meaning;
} Row;

static const Row rows[] = {
#define MODIFIERS(name, alternatives) {MODIFIER_SET, #name, "", alternatives},
#define INSTRUCTION(syntax, operands, expression) {INSTRUCTION_FORM, syntax, operands, expression},
#define SPECIAL(name, expression) {SPECIAL_REGISTER, name, "", expression},
#include "../../../compat/modules/ptx/instructions.def"
};

enum { MAX_SLOTS = 16 };

/* The table's text is read in place, as tokens. */
static Token wholeOf(const char *text) { return (Token){.start = text, .length = (int)strlen(text)}; }

/* Returns what comes before the first separator, and leaves in `text` what follows it. */
static Token cut(Token *text, char separator) {
    const char *found = memchr(text->start, separator, (size_t)text->length);
    const Token head = {.start = text->start, .length = found ? (int)(found - text->start) : text->length};
    const int taken = head.length + (found != NULL);
    *text = (Token){.start = text->start + taken, .length = text->length - taken};
    return head;
}

static bool unwrap(Token *text, char opener, int closers) {
    if (text->length == 0 || *text->start != opener) return false;
    *text = (Token){.start = text->start + 1, .length = text->length - 1 - closers};
    return true;
}

static const Row *rowNamed(RowKind kind, Token name) {
    for (const Row *row = rows; row < rows + G_N_ELEMENTS(rows); row++)
        if (row->kind == kind && isToken(name, row->syntax)) return row;
    return NULL;
}

/* Finds what a modifier stands for among the alternatives. With no modifier, the first of them. */
/* NOLINTNEXTLINE(misc-no-recursion): as deep as the table's sets */
static bool findMeaning(Token alternatives, const Token *modifier, Token *meaning) {
    while (alternatives.length > 0) {
        Token value = cut(&alternatives, '|');
        const Token name = cut(&value, '=');
        const Row *set = name.length > 0 && g_ascii_isupper(*name.start) ? rowNamed(MODIFIER_SET, name) : NULL;
        if (set && findMeaning(wholeOf(set->meaning), modifier, meaning)) return true;
        if (set || (modifier && !isSameToken(name, *modifier))) continue;
        *meaning = value.length > 0 ? value : name;
        return true;
    }
    return false;
}

typedef struct {
    Token name, alternatives, meaning;
    bool isOptional, isFlag, isType, isFilled;
} Slot;

/* An instruction, held against one row. */
typedef struct {
    const Row *row;
    const PtxInstruction *instruction;
    const char *prefix;
    Slot slots[MAX_SLOTS];
    int slotCount, operandCount;
    unsigned needs;
} Attempt;

static Slot readSlot(Token text) {
    Slot slot = {.isOptional = unwrap(&text, '{', 1)};
    slot.name = cut(&text, ':');
    slot.alternatives = text.length > 0 ? text : slot.name;
    slot.isFlag = text.length == 0 && !rowNamed(MODIFIER_SET, slot.name);
    slot.isType = slot.name.length == 1;
    if (slot.isFlag) slot.meaning = wholeOf("false");
    else findMeaning(slot.alternatives, NULL, &slot.meaning);
    return slot;
}

static bool fillSlot(Attempt *attempt, Token modifier) {
    bool hasPassedType = false;
    for (Slot *slot = attempt->slots; slot < attempt->slots + attempt->slotCount; slot++) {
        if (slot->isFilled || (slot->isType && hasPassedType)) continue;
        hasPassedType |= slot->isType;
        if (!findMeaning(slot->alternatives, &modifier, &slot->meaning)) continue;
        if (slot->isFlag) slot->meaning = wholeOf("true");
        return slot->isFilled = true;
    }
    return false;
}

static bool fitsMnemonic(Attempt *attempt) {
    Token syntax = wholeOf(attempt->row->syntax), modifiers = wholeOf(attempt->instruction->mnemonic);
    if (!isSameToken(cut(&syntax, ' '), cut(&modifiers, '.'))) return false;
    while (syntax.length > 0 && attempt->slotCount < MAX_SLOTS)
        attempt->slots[attempt->slotCount++] = readSlot(cut(&syntax, ' '));
    attempt->operandCount = attempt->instruction->count;
    while (modifiers.length > 0) {
        const Token modifier = cut(&modifiers, '.');
        if (isToken(modifier, "L2::cache_hint")) attempt->operandCount--; /* the policy, which comes last */
        else if (modifier.length == 0 || !fillSlot(attempt, modifier)) return false;
    }
    for (int i = 0; i < attempt->slotCount; i++)
        if (!attempt->slots[i].isFilled && !attempt->slots[i].isOptional) return false;
    return true;
}

static const Slot *slotNamed(const Attempt *attempt, Token name) {
    for (int i = 0; i < attempt->slotCount; i++)
        if (isSameToken(attempt->slots[i].name, name)) return &attempt->slots[i];
    return NULL;
}

/* One of a row's operands. */
typedef struct {
    Token name, type;
    int length; /* of a vector, or 0 */
    bool isResult, isPair, isAddress;
} Parameter;

static Token resolved(const Attempt *attempt, Token text) {
    const Slot *slot = unwrap(&text, '$', 0) ? slotNamed(attempt, text) : NULL;
    return slot ? slot->meaning : text;
}

static Parameter readParameter(const Attempt *attempt, Token text) {
    Parameter parameter = {.isResult = unwrap(&text, '=', 0)};
    parameter.isAddress = unwrap(&text, '[', 1);
    Token typed = cut(&text, '*');
    parameter.name = cut(&typed, ':');
    parameter.type = resolved(attempt, typed.length > 0 ? typed : wholeOf("$T"));
    parameter.length = text.length > 0 ? *resolved(attempt, text).start - '0' : 0;
    parameter.isPair = memchr(parameter.name.start, '|', (size_t)parameter.name.length);
    return parameter;
}

static bool fitsParameter(Parameter parameter, const PtxOperand *operand) {
    if (parameter.isAddress != (operand->form == PTX_ADDRESS)) return false;
    if (operand->form == PTX_PAIR ? !parameter.isPair : operand->count != MAX(parameter.length, 1)) return false;
    const bool wantsPredicate = !parameter.isAddress && isToken(parameter.type, "pred");
    for (const PtxValue *value = operand->values; value < operand->values + operand->count; value++) {
        if (parameter.isResult && value->code && !value->isRegister) return false;
        if (!parameter.isResult && !(wantsPredicate ? value->mayBePredicate : value->mayBeNumber)) return false;
    }
    return true;
}

static bool fitsOperands(const Attempt *attempt) {
    int count = 0;
    for (Token list = wholeOf(attempt->row->operands); list.length > 0; count++) {
        const Parameter parameter = readParameter(attempt, cut(&list, ' '));
        if (count >= attempt->operandCount || !fitsParameter(parameter, &attempt->instruction->operands[count]))
            return false;
    }
    return count == attempt->operandCount;
}

static void appendRead(GString *code, Parameter parameter, const PtxOperand *operand) {
    const Token type = parameter.isAddress ? wholeOf("u64") : parameter.type;
    if (parameter.length > 0) g_string_append_printf(code, NAMESPACE "Registers<%d>{{", parameter.length);
    for (int i = 0; i < operand->count; i++) {
        if (parameter.length > 0) g_string_append_printf(code, "%s" NAMESPACE "bitsOf(", i > 0 ? ", " : "");
        g_string_append_printf(code, NAMESPACE "as< " NAMESPACE "%.*s>(%s)", type.length, type.start,
                               operand->values[i].code);
        if (parameter.length > 0) g_string_append_c(code, ')');
    }
    if (parameter.length > 0) g_string_append(code, "}}");
}

/* NOLINTBEGIN(misc-no-recursion): a slot's meaning is an expression too, with no $ in it */
static void appendExpression(GString *code, Attempt *attempt, Token expression);

static void appendPlaceholder(GString *code, Attempt *attempt, Token name) {
    const Slot *slot = slotNamed(attempt, name);
    if (slot) {
        appendExpression(code, attempt, slot->meaning);
    } else if (isTokenAmong(name, "carry carryIn")) {
        attempt->needs |= isToken(name, "carry") ? WRITES_CARRY : READS_CARRY;
        g_string_append_printf(code, "%scarry", attempt->prefix);
    } else if (isToken(name, "barriers")) {
        attempt->needs |= USES_BARRIERS;
        g_string_append(code, NAMESPACE "namedBarrierWords()");
    } else if (isToken(name, "exit")) {
        attempt->needs |= EXITS;
        g_string_append(code, "return");
    }
    const PtxOperand *operand = attempt->instruction->operands;
    for (Token list = wholeOf(attempt->row->operands); list.length > 0; operand++) {
        const Parameter parameter = readParameter(attempt, cut(&list, ' '));
        if (isSameToken(parameter.name, name)) appendRead(code, parameter, operand);
    }
}

/* The program has its own names, so each of ours is given in full. */
static void appendExpression(GString *code, Attempt *attempt, Token expression) {
    for (const char *at = expression.start, *end = at + expression.length; at < end;) {
        const bool isPlaceholder = *at == '$';
        Token word = {.start = at + isPlaceholder};
        while (word.start + word.length < end && g_ascii_isalnum(word.start[word.length])) word.length++;
        const bool isMember = at > expression.start && (at[-1] == '.' || at[-1] == ':');
        if (isPlaceholder) appendPlaceholder(code, attempt, word);
        else if (word.length == 0) g_string_append_len(code, at, ++word.length);
        else if (isMember || g_ascii_isdigit(*at) || isTokenAmong(word, "true false void volatile"))
            g_string_append_len(code, at, word.length);
        else g_string_append_printf(code, " " NAMESPACE "%.*s", word.length, at);
        at = word.start + word.length;
    }
}
/* NOLINTEND(misc-no-recursion) */

static void appendStatement(GString *code, Attempt *attempt) {
    Token list = wholeOf(attempt->row->operands);
    const Parameter first = readParameter(attempt, cut(&list, ' '));
    const PtxOperand *result = attempt->instruction->operands;
    const char *prefix = attempt->prefix;
    g_string_append(code, "{ ");
    if (first.isResult) g_string_append_printf(code, "const auto %sresult __attribute__((unused)) = (", prefix);
    appendExpression(code, attempt, wholeOf(attempt->row->meaning));
    g_string_append(code, first.isResult ? "); " : "; ");
    for (int i = 0; first.isResult && i < result->count; i++) {
        const char *target = result->values[i].code;
        if (!target) continue;
        if (first.isPair || first.length > 0) g_string_append_printf(code, "%s = %sresult.at[%d]; ", target, prefix, i);
        else g_string_append_printf(code, "%s = " NAMESPACE "bitsOf(%sresult); ", target, prefix);
    }
    g_string_append(code, "} ");
}

PtxMatch appendPtxInstruction(GString *code, const PtxInstruction *instruction, const char *prefix, unsigned *needs) {
    PtxMatch match = NO_SUCH_MNEMONIC;
    for (const Row *row = rows; row < rows + G_N_ELEMENTS(rows); row++) {
        if (row->kind != INSTRUCTION_FORM || *row->syntax != *instruction->mnemonic) continue;
        Attempt attempt = {.row = row, .instruction = instruction, .prefix = prefix};
        if (!fitsMnemonic(&attempt)) continue;
        match = NO_SUCH_OPERANDS;
        if (!fitsOperands(&attempt)) continue;
        appendStatement(code, &attempt);
        *needs |= attempt.needs;
        return ROW_FOUND;
    }
    return match;
}

char *specialPtxRegister(const char *name) {
    const Row *row = rowNamed(SPECIAL_REGISTER, wholeOf(name));
    if (!row) return NULL;
    GString *code = g_string_new(NAMESPACE "bitsOf(");
    appendExpression(code, &(Attempt){.row = row, .instruction = &(PtxInstruction){0}}, wholeOf(row->meaning));
    return g_string_free(g_string_append_c(code, ')'), FALSE);
}

bool hasPtxOpcode(Token opcode) {
    for (const Row *row = rows; row < rows + G_N_ELEMENTS(rows); row++) {
        Token syntax = wholeOf(row->syntax);
        if (row->kind == INSTRUCTION_FORM && isSameToken(cut(&syntax, ' '), opcode)) return true;
    }
    return false;
}
