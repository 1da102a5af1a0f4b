#include "words.h"

#include "table.h"

static const char *skipSpace(const char *at) {
    for (;;) {
        const bool isLineComment = at[0] == '/' && at[1] == '/', isBlockComment = at[0] == '/' && at[1] == '*';
        if (isLineComment) {
            at += strcspn(at, "\n");
        } else if (isBlockComment) {
            for (at += 2; *at && !(at[0] == '*' && at[1] == '/');) at++;
            if (*at) at += 2;
        } else if (g_ascii_isspace(*at)) {
            at++;
        } else {
            return at;
        }
    }
}

static bool isWordPart(char c) { return g_ascii_isalnum(c) || c == '_' || c == '$' || c == '.'; }

static const char *endOfName(const char *at) {
    for (at++;;) {
        if (at[0] == ':' && at[1] == ':') at += 2;
        else if (isWordPart(*at)) at++;
        else return at;
    }
}

/* A decimal number's exponent may have a sign. */
static const char *endOfNumber(const char *start) {
    const char *at = start + strspn(start, "0123456789.");
    if ((at[0] == 'e' || at[0] == 'E') && (at[1] == '+' || at[1] == '-')) at += 2;
    while (isWordPart(*at)) at++;
    return at;
}

Token advancePtx(PtxReader *reader) {
    const Token passed = reader->token;
    const char *start = skipSpace(reader->rest), *end = start + 1;
    TokenKind kind = TOKEN_PUNCTUATION;
    if (!*start) kind = TOKEN_END, end = start;
    else if (g_ascii_isdigit(*start)) kind = TOKEN_NUMBER, end = endOfNumber(start);
    else if (isWordPart(*start) || (*start == '%' && isWordPart(start[1]))) kind = TOKEN_NAME, end = endOfName(start);
    else if ((*start == '<' || *start == '>') && start[1] == *start) end++;
    *reader = (PtxReader){{.start = start, .length = (int)(end - start), .kind = kind}, end};
    return passed;
}

PtxReader startPtxReader(const char *text) {
    PtxReader reader = {.rest = text};
    advancePtx(&reader);
    return reader;
}

bool acceptPtx(PtxReader *reader, const char *text) {
    if (!isToken(reader->token, text)) return false;
    advancePtx(reader);
    return true;
}

/* The opcodes that the table lacks. */
static const char otherOpcodes[] =
    "alloca applypriority bra brx call clusterlaunchcontrol discard getctarank istypep mapa mbarrier multimem pmevent "
    "setmaxnreg stackrestore stacksave suld suq sured sust tcgen05 tensormap tex tld4 txq vabsdiff vadd vmad vmax vmin "
    "vset vset2 vset4 vshl vshr vsub wgmma wmma";

/* The first instruction or directive decides. Other assemblers share some opcodes, but give them no modifiers. */
bool isPtx(const char *text) {
    PtxReader reader = startPtxReader(text);
    bool hasBraces = false;
    while (isTokenAmong(reader.token, "{ } ;")) hasBraces |= !isToken(advancePtx(&reader), ";");
    Token word = advancePtx(&reader);
    if (word.kind == TOKEN_END) return hasBraces;
    if (word.kind == TOKEN_NAME && acceptPtx(&reader, ":")) word = advancePtx(&reader);
    if (isToken(word, "@")) return true;
    if (word.kind != TOKEN_NAME) return false;
    const char *dot = memchr(word.start + 1, '.', (size_t)word.length - 1);
    const Token opcode = {.start = word.start, .length = dot ? (int)(dot - word.start) : word.length};
    if (isTokenAmong(opcode, ".reg .pragma .shared")) return true;
    if (!dot) return isTokenAmong(opcode, "trap brkpt exit bra pmevent") && (*reader.token.start || hasBraces);
    const char *last = memrchr(word.start, '.', (size_t)word.length);
    const Token type = {.start = last, .length = (int)(word.start + word.length - last)};
    return isTokenAmong(type, ".b16 .b32 .b64 .u16 .u32 .u64 .s16 .s32 .s64 .f32 .f64") || hasPtxOpcode(opcode) ||
           isTokenAmong(opcode, otherOpcodes);
}
