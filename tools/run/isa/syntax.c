#include "syntax.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

#define REGISTER(number, registers)                                                                                    \
    { .kind = SCALAR, .first = (number), .count = (registers) }
#define APERTURE(high, low)                                                                                            \
    { .kind = CONSTANT, .bits = (uint64_t)(high) << 32 | (low) }

static const struct {
    const char *name;
    Operand operand;
} namedOperands[] = {
    {"vcc", REGISTER(VCC, 2)},
    {"vcc_lo", REGISTER(VCC, 1)},
    {"vcc_hi", REGISTER(VCC + 1, 1)},
    {"exec", REGISTER(EXEC, 2)},
    {"exec_lo", REGISTER(EXEC, 1)},
    {"exec_hi", REGISTER(EXEC + 1, 1)},
    {"flat_scratch", REGISTER(FLAT_SCRATCH, 2)},
    {"flat_scratch_lo", REGISTER(FLAT_SCRATCH, 1)},
    {"flat_scratch_hi", REGISTER(FLAT_SCRATCH + 1, 1)},
    {"m0", REGISTER(M0, 1)},
    {"src_scc", REGISTER(SCC, 1)},
    {"null", {.kind = CONSTANT, .first = DISCARDED}}, /* reads as zero */
    {"off", {.kind = ABSENT}},
    {"src_shared_base", APERTURE(SHARED_APERTURE, 0)},
    {"src_shared_limit", APERTURE(SHARED_APERTURE, UINT32_MAX)},
    {"src_private_base", APERTURE(PRIVATE_APERTURE, 0)},
    {"src_private_limit", APERTURE(PRIVATE_APERTURE, UINT32_MAX)},
};

static const struct {
    const char *prefix;
    OperandKind kind;
    unsigned first, count;
} registerFiles[] = {
    {"v", VECTOR, 0, FIRST_AGPR},
    {"a", VECTOR, FIRST_AGPR, VECTOR_REGISTERS - FIRST_AGPR},
    {"s", SCALAR, 0, VCC},
    {"ttmp", SCALAR, TTMP0, M0 - TTMP0},
};

/* "7", "[4:7]", or with a half, "7.h". */
static bool parseRange(const char *text, unsigned long *first, unsigned long *last, Operand *operand) {
    const bool bracketed = *text == '[';
    if (!g_ascii_isdigit(text[bracketed])) return false;
    char *end = NULL;
    *first = *last = strtoul(text + bracketed, &end, 10);
    if (bracketed) {
        if (*end != ':') return false;
        *last = strtoul(end + 1, &end, 10);
        return strcmp(end, "]") == 0;
    }
    if (strcmp(end, ".l") != 0 && strcmp(end, ".h") != 0) return *end == '\0';
    operand->fieldBits = 16;
    operand->fieldShift = end[1] == 'h' ? 16 : 0;
    return true;
}

static bool parseRegister(const char *text, Operand *operand) {
    for (size_t i = 0; i < G_N_ELEMENTS(registerFiles); i++) {
        unsigned long first = 0, last = 0;
        if (!g_str_has_prefix(text, registerFiles[i].prefix)) continue;
        if (!parseRange(text + strlen(registerFiles[i].prefix), &first, &last, operand)) continue;
        if (last < first || last >= registerFiles[i].count || last - first >= MAX_OPERAND_REGISTERS) return false;
        operand->kind = registerFiles[i].kind;
        operand->first = registerFiles[i].first + first;
        operand->count = last - first + 1;
        return true;
    }
    return false;
}

static bool parseConstant(const char *text, Operand *operand) {
    const char *digits = text + (*text == '-');
    if (!g_ascii_isdigit(*digits)) return false;
    char *end = NULL;
    operand->kind = CONSTANT;
    if (strchr(text, '.')) {
        const double real = g_ascii_strtod(text, &end);
        operand->notation = INLINE_REAL;
        memcpy(&operand->bits, &real, sizeof real);
    } else {
        operand->notation = g_str_has_prefix(digits, "0x") ? LITERAL : INLINE_INTEGER;
        operand->bits = strtoull(text, &end, 0);
    }
    return *end == '\0';
}

static bool unwrap(char **text, const char *opening, char closing) {
    const size_t length = strlen(*text);
    if (length <= strlen(opening) || !g_str_has_prefix(*text, opening) || (*text)[length - 1] != closing) return false;
    (*text)[length - 1] = '\0';
    *text += strlen(opening);
    return true;
}

static bool parseOperand(const char *word, Operand *operand) {
    char copy[MAX_TEXT], *text = copy;
    g_strlcpy(copy, word, sizeof copy);
    const bool minus = *text == '-' && !g_ascii_isdigit(text[1]);
    text += minus;
    const bool negated = minus || unwrap(&text, "neg(", ')');
    const bool absolute = unwrap(&text, "|", '|') || unwrap(&text, "abs(", ')');
    const bool signExtended = unwrap(&text, "sext(", ')');
    unwrap(&text, "lit(", ')');

    *operand = (Operand){0};
    bool parsed = parseRegister(text, operand) || parseConstant(text, operand);
    for (size_t i = 0; !parsed && i < G_N_ELEMENTS(namedOperands); i++) {
        parsed = strcmp(text, namedOperands[i].name) == 0;
        if (parsed) *operand = namedOperands[i].operand;
    }
    operand->negated = negated;
    operand->absolute = absolute;
    operand->signExtended = signExtended;
    return parsed;
}

/* Ends the next word in place. Commas and spaces within brackets belong to it. */
static char *nextWord(char **rest) {
    char *word = *rest + strspn(*rest, ", \t"), *end = word;
    for (int depth = 0; *end && (depth > 0 || !strchr(", \t", *end)); end++)
        depth += (*end == '(' || *end == '[') - (*end == ')' || *end == ']');
    *rest = *end ? end + 1 : end;
    *end = '\0';
    return *word ? word : NULL;
}

bool parseSyntax(const char *text, Syntax *syntax) {
    syntax->operandCount = syntax->modifierCount = 0;
    if (g_strlcpy(syntax->storage, text, MAX_TEXT) >= MAX_TEXT) return false;
    char *rest = syntax->storage;
    syntax->mnemonic = nextWord(&rest);
    for (char *word; (word = nextWord(&rest));) {
        Operand operand;
        if (parseOperand(word, &operand)) {
            if (syntax->operandCount == MAX_OPERANDS) return false;
            syntax->operands[syntax->operandCount++] = operand;
            continue;
        }
        if (syntax->modifierCount == MAX_MODIFIERS) return false;
        char *colon = strchr(word, ':');
        if (colon) *colon = '\0';
        syntax->modifiers[syntax->modifierCount++] = (Modifier){word, colon ? colon + 1 : "", false};
    }
    return syntax->mnemonic != NULL;
}

const char *takeModifier(Syntax *syntax, const char *name) {
    for (int i = 0; i < syntax->modifierCount; i++) {
        if (strcmp(syntax->modifiers[i].name, name) != 0) continue;
        syntax->modifiers[i].understood = true;
        return syntax->modifiers[i].value;
    }
    return NULL;
}

int takeNumber(Syntax *syntax, const char *name, int absent) {
    const char *value = takeModifier(syntax, name);
    return value ? (int)strtol(value, NULL, 0) : absent;
}

int takeList(Syntax *syntax, const char *name, int items[MAX_LIST]) {
    const char *value = takeModifier(syntax, name);
    int length = 0;
    for (char *end = NULL; value && (*value == '[' || *value == ',') && length < MAX_LIST; value = end)
        items[length++] = (int)strtol(value + 1, &end, 0);
    return length;
}

unsigned takeBits(Syntax *syntax, const char *name, unsigned absent) {
    int items[MAX_LIST];
    const int length = takeList(syntax, name, items);
    unsigned bits = 0;
    for (int i = 0; i < length; i++) bits |= (unsigned)(items[i] != 0) << i;
    return length > 0 ? bits : absent;
}

void takeAllModifiers(Syntax *syntax) {
    for (int i = 0; i < syntax->modifierCount; i++) syntax->modifiers[i].understood = true;
}
