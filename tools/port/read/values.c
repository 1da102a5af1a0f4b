/* Integer constant expressions. What cannot be known stays unknown, unless && or || settles it. */
#include "code.h"
#include "source/unsupported.h"

typedef struct {
    const Code *code;
    int at, end, depth;
    Resolver resolve;
    const void *context;
} Parser;

static const Value unknown;

bool hasValue(Value value, int64_t first, int64_t second) {
    return value.isKnown && (value.number == first || value.number == second);
}

bool namesWaveSize(Name *name) {
    if (name->hasWaveSize) return name->namesWaveSize;
    name->hasWaveSize = true;
    return name->namesWaveSize = matchesWhole(
               "(?i)(?!.*(s_?per_?|max|tile|num_?w|n_?warp))\\w*(warp|wave|wavefront|simd|subgroup)_?"
               "(size|sz|width|threads|lanes|mask|shift)\\w{0,5}|(k|\\w_|log2?_?|half_?)?(warp|wave|wavefront|"
               "wf(_?size)?)|\\w*(threads|lanes)_?per_?(warp|wave|wavefront)|(k|n_?|num_?)?lanes|k?lane_?mask",
               name->text);
}

static Value numberOf(Token token) {
    char digits[80];
    int length = 0;
    for (int i = 0; i < token.length && length + 1 < (int)sizeof digits; i++)
        if (token.start[i] != '\'') digits[length++] = g_ascii_tolower(token.start[i]);
    digits[length] = '\0';
    char *suffix = NULL;
    const bool isBinary = g_str_has_prefix(digits, "0b");
    const uint64_t number = g_ascii_strtoull(digits + (isBinary ? 2 : 0), &suffix, isBinary ? 2 : 0);
    return (Value){suffix[strspn(suffix, "ul")] == '\0', strchr(suffix, 'l') || number > UINT32_MAX, (int64_t)number,
                   NULL};
}

static int precedenceAt(const Parser *parser) {
    static const char *const levels[] = {"||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %"};
    for (size_t i = 0; i < G_N_ELEMENTS(levels) && parser->at < parser->end; i++)
        if (among(parser->code, parser->at, levels[i])) return (int)i + 1;
    return 0;
}

static Value combine(Token op, Value left, Value right) {
    const bool isOr = isToken(op, "||");
    if (isOr || isToken(op, "&&")) {
        const bool isSettled = (left.isKnown && !left.number != isOr) || (right.isKnown && !right.number != isOr);
        return (Value){.isKnown = isSettled || (left.isKnown && right.isKnown), .number = isSettled == isOr};
    }
    if (!left.isKnown || !right.isKnown) return unknown;
    const int64_t a = left.number, b = right.number;
    const bool prefersRight = !left.origin || (right.origin && namesWaveSize(right.origin->name));
    Value result = {true, left.isWide || right.isWide, 0, prefersRight ? right.origin : left.origin};
    if (isTokenAmong(op, "<< >> / %") && (b < 0 || (op.length == 2 ? b > 63 : b == 0))) return unknown;
    if (isToken(op, "<<")) result.number = (int64_t)((uint64_t)a << b);
    else if (isToken(op, ">>")) result.number = a >> b;
    else if (isTokenAmong(op, "== != < > <= >="))
        result.number = isTokenAmong(op, a < b ? "!= < <=" : a > b ? "!= > >=" : "== <= >=");
    else switch (*op.start) {
        case '|': result.number = a | b; break;
        case '^': result.number = a ^ b; break;
        case '&': result.number = a & b; break;
        case '+': result.number = (int64_t)((uint64_t)a + (uint64_t)b); break;
        case '-': result.number = (int64_t)((uint64_t)a - (uint64_t)b); break;
        case '*': result.number = (int64_t)((uint64_t)a * (uint64_t)b); break;
        case '/': result.number = a / b; break;
        default: result.number = a % b;
        }
    return result;
}

static Value parseBinary(Parser *parser, int lowest);

/* The roles of the integer type that fills this range, or 0. */
static unsigned integerType(const Code *code, int first, int end) {
    unsigned roles = 0;
    for (int at = first; at < end; at++) {
        if (!(rolesAt(code, at) & (ROLE_NARROW_TYPE | ROLE_WIDE_TYPE)) && !among(code, at, "std ::")) return 0;
        roles |= rolesAt(code, at);
    }
    return roles;
}

/* NOLINTNEXTLINE(misc-no-recursion): bounded by the depth */
static Value parseUnary(Parser *parser) {
    enum { MAX_DEPTH = 64 };
    const Code *code = parser->code;
    const int at = parser->at++, open = callAt(code, at);
    if (at >= parser->end || parser->depth == MAX_DEPTH) return unknown;
    if (tokenAt(code, at).kind == TOKEN_NUMBER) return numberOf(tokenAt(code, at));
    const unsigned cast = is(code, at, "(")             ? integerType(code, at + 1, across(code, at))
                          : is(code, at, "static_cast") ? integerType(code, at + 2, open - 1)
                                                        : integerType(code, at, open);
    Value value = unknown;
    parser->depth++;
    if (cast) {
        parser->at = is(code, at, "(") ? across(code, at) + 1 : open;
        value = parseUnary(parser);
        value.isWide = cast & ROLE_WIDE_TYPE;
    } else if (among(code, at, "- + ~ !")) {
        value = parseUnary(parser);
        if (is(code, at, "-")) value.number = (int64_t)(0 - (uint64_t)value.number);
        if (is(code, at, "~")) value.number = ~value.number;
        if (is(code, at, "!")) value.number = !value.number;
    } else if (is(code, at, "(")) {
        value = parseBinary(parser, 1);
        if (parser->at != across(code, at)) value = unknown;
        parser->at = stepOver(code, at);
    } else if (wordAt(code, at)->name) {
        parser->at = at;
        value = parser->resolve(code, &parser->at, parser->context);
    }
    parser->depth--;
    return value;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static Value parseBinary(Parser *parser, int lowest) {
    Value left = parseUnary(parser);
    for (int level; (level = precedenceAt(parser)) >= lowest;) {
        const Token op = tokenAt(parser->code, parser->at++);
        left = combine(op, left, parseBinary(parser, level + 1));
    }
    return left;
}

Value evaluateWith(const Code *code, Range range, Resolver resolve, const void *context) {
    if (range.end - range.first > MAX_STEPS) return unknown;
    Parser parser = {code, range.first, range.end, 0, resolve, context};
    const Value value = parseBinary(&parser, 1);
    return parser.at == range.end ? value : unknown;
}

static Value resolveConstant(const Code *code, int *index, const void *context) {
    (void)context;
    while (is(code, *index + 1, "::") && wordAt(code, *index + 2)->name) *index += 2;
    const int at = (*index)++;
    Definition *constant = wordAt(code, at)->meaning;
    if (among(code, at, "UINT_MAX UINT32_MAX")) return (Value){.isKnown = true, .number = UINT32_MAX};
    if (!constant || !constant->value.isKnown || constant->isGuarded) return unknown;
    Value value = constant->value;
    if (!value.origin || (namesWaveSize(constant->name) && !namesWaveSize(value.origin->name))) value.origin = constant;
    return value;
}

Value evaluate(const Code *code, Range range) { return evaluateWith(code, range, resolveConstant, NULL); }
