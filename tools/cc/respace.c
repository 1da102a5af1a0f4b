#include "respace.h"

#include "source/lexer.h"

typedef struct {
    GString *output;
    const char *copied;
} Copy;

static void copyUpTo(Copy *copy, const char *end) {
    g_string_append_len(copy->output, copy->copied, end - copy->copied);
    copy->copied = end;
}

/* Whatever stood between the three follows them. */
static void join(Copy *copy, const Token *three) {
    copyUpTo(copy, three[0].start + 1);
    g_string_append_len(copy->output, three[1].start, 1);
    g_string_append_len(copy->output, three[2].start, 1);
    for (int i = 1; i < 3; i++) {
        copyUpTo(copy, three[i].start);
        copy->copied++;
    }
}

static void separate(Copy *copy, Token left, Token right) {
    copyUpTo(copy, right.start);
    if (left.start + 1 == right.start) g_string_append_c(copy->output, ' ');
}

static bool areThree(const Token *three, const char *angle) {
    return isToken(three[0], angle) && isToken(three[1], angle) && isToken(three[2], angle);
}

/* clang takes no braced list as a launch's grid or block. `depth` counts the brackets open since the <<<. */
static void nameBracedSize(Copy *copy, Token before, Token token, int *depth) {
    if (*depth == 0 && isToken(token, "{") && isTokenAmong(before, "< ,")) {
        copyUpTo(copy, token.start);
        g_string_append(copy->output, "dim3");
    }
    *depth += isTokenAmong(token, "( [ {") - isTokenAmong(token, ") ] }");
}

GString *respaceChevrons(const char *text, size_t bytes) {
    if (!text) return NULL; /* as an empty file is mapped */
    Copy copy = {g_string_sized_new(bytes), text};
    Lexer lexer = startLexer(text, bytes);
    Token recent[5] = {0}; /* the newest is last */
    int depth = 0;
    for (bool inLaunch = false; (recent[4] = nextToken(&lexer)).kind != TOKEN_END;) {
        if (recent[4].kind == TOKEN_COMMENT) continue;
        if (inLaunch) nameBracedSize(&copy, recent[3], recent[4], &depth);
        if (areThree(recent + 2, "<") && recent[2].start >= copy.copied) {
            if (isToken(recent[1], "operator")) separate(&copy, recent[3], recent[4]);
            else join(&copy, recent + 2), inLaunch = true, depth = 0;
        } else if (inLaunch && areThree(recent + 1, ">") && isToken(recent[4], "(")) {
            if (isToken(recent[0], ">")) separate(&copy, recent[0], recent[1]);
            join(&copy, recent + 1);
            inLaunch = false;
        }
        inLaunch &= !isToken(recent[4], ";");
        memmove(recent, recent + 1, 4 * sizeof *recent);
    }
    copyUpTo(&copy, text + bytes);
    if (copy.output->len != bytes || memcmp(copy.output->str, text, bytes) != 0) return copy.output;
    g_string_free(copy.output, TRUE);
    return NULL;
}
