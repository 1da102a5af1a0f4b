/* The rewriter, on launches put together at random and on the text that it must leave alone. */
#include "cc/respace.h"
#include "cc/rewrite.h"
#include "source/unit.h"
#include "support/support.h"

#define PICK(list) (list)[randomBits() % LENGTH(list)]

static const char *const kernels[] = {"k",
                                      "a :: b :: k",
                                      ":: k",
                                      "k < int , 2 >",
                                      "k < A < B < int > > >",
                                      "k < ( 1 > 2 ) , N << 1 >",
                                      "( * p )",
                                      "t [ i ++ ]",
                                      "s . t -> k",
                                      "T :: template k < 1 >",
                                      "pick < 1 > ( x )",
                                      "( k < a , b > )"};
static const char *const configurations[] = {"1 , 1", "dim3 ( 1 , 2 ) , n >> 1 , 0 , s",
                                             "f < A < B < int > > > ( x ) , 1", "1 , N < 2 >",
                                             "a > b ? 1 : 2 , { 1 , 2 }"};
static const char *const arguments[] = {"", "a , b", "\">>>(\" , ')'", "[ ] ( ) { return 1 < 2 ; }", "1'000 >> 2"};
static const char *const openings[] = {"<<<", "<< <"}, *const closings[] = {">>>", ">> >"};
static const char *const contexts[] = {"",         "if ( a < b )", "x ; return", "} else", "for ( ; ; )",
                                       "case 1 :", "c ? f ( ) :"};
static const char *const gaps[] = {" ", "\t", "\n", "\r\n", " /* <<< */ ", " // >>>\n"};

static char *scatter(const char *spaced) {
    GString *text = g_string_new("# 1 \"f.cu\"\n");
    for (; *spaced; spaced++) g_string_append_len(text, *spaced == ' ' ? PICK(gaps) : spaced, *spaced == ' ' ? -1 : 1);
    return g_string_free(text, FALSE);
}

/* The tokens with nothing between, and the line of the one named `marked`. */
static char *squeeze(const char *text, const char *marked, int *line) {
    Unit unit = readUnit(text, strlen(text));
    GString *tokens = g_string_new(NULL);
    for (int i = 0; i < (int)unit.pieces->len; i++) {
        const Token token = pieceAt(&unit, i)->token;
        g_string_append_len(tokens, token.start, token.length);
        if (isToken(token, marked)) *line = token.line;
    }
    clearUnit(&unit);
    return g_string_free(tokens, FALSE);
}

Test(rewriter, a_launch_becomes_a_call_and_later_lines_stay) {
    for (int round = 0; round < 2000; round++) {
        const char *context = PICK(contexts), *kernel = PICK(kernels), *configuration = PICK(configurations),
                   *given = PICK(arguments);
        g_autofree char *spaced = g_strdup_printf("%s %s %s %s %s ( %s ) ; after", context, kernel, PICK(openings),
                                                  configuration, PICK(closings), given);
        g_autofree char *source = scatter(spaced), *error = NULL;
        g_autofree char *call = g_strdup_printf("%s (::ambi::Launch(%s), %s(%s), ::ambiCpuConfirmLaunch()); after",
                                                context, configuration, kernel, given);
        g_autoptr(GString) rewritten = rewriteForCpu(source, strlen(source), (RewriteOptions){0}, &error);
        cr_assert(rewritten, "%s: %s", source, error);
        int before = 0, after = 0;
        g_autofree char *wanted = squeeze(call, "", &before), *tokens = squeeze(source, "after", &before),
                        *got = squeeze(rewritten->str, "after", &after);
        cr_assert_str_eq(got, wanted, "%s became %s", spaced, got);
        cr_assert_eq(before, after, "%s moved the next line", source);

        g_autoptr(GString) respaced = respaceChevrons(source, strlen(source));
        if (respaced) g_string_replace(respaced, "dim3{", "{", 0);
        g_autofree char *same = squeeze(respaced ? respaced->str : source, "after", &after);
        cr_assert(strcmp(same, tokens) == 0 && before == after, "respacing changed %s", source);
    }
}

Test(rewriter, text_that_only_looks_like_a_launch_is_left_alone) {
    const char *const sources[] = {"puts(\"k<<<1,1>>>()\");",
                                   "R\"x()\" k<<<1,1>>>() )x\"",
                                   "u8R\"(\n__global__ <<<)\"",
                                   "/* k<<<1 */ // k<<<\\\n<<<",
                                   "friend S operator<<<T>(S, T);",
                                   "operator<< <T>(a)",
                                   "A<B<C<int>>>(x); a << b < c;",
                                   "'\"' \"\\\"<<<\"",
                                   "#pragma k<<<",
                                   "__attribute__((__noinline__))"};
    for (int i = 0; i < LENGTH(sources); i++) {
        g_autofree char *error = NULL;
        g_autoptr(GString) rewritten = rewriteForCpu(sources[i], strlen(sources[i]), (RewriteOptions){0}, &error);
        cr_assert(rewritten && strcmp(rewritten->str, sources[i]) == 0, "%s was changed or refused", sources[i]);
    }
}

Test(rewriter, clang_gets_whole_chevrons) {
    const char source[] = "#define L k << <1, N<2>> >> (a)\noperator<<<T>(x);";
    g_autoptr(GString) respaced = respaceChevrons(source, strlen(source));
    cr_assert_str_eq(respaced->str, "#define L k <<< 1, N<2> >>>  (a)\noperator<< <T>(x);");
}

Test(rewriter, clang_gets_a_type_before_a_braced_grid_or_block) {
    const char source[] = "k<<<{1, f({2, 3}, {4})}, {5}>>>(a, {6});";
    g_autoptr(GString) respaced = respaceChevrons(source, strlen(source));
    cr_assert_str_eq(respaced->str, "k<<<dim3{1, f({2, 3}, {4})}, dim3{5}>>>(a, {6});");
}

static void assertRefused(const char *source, const char *words) {
    g_autofree char *error = NULL;
    cr_assert_null(rewriteForCpu(source, strlen(source), (RewriteOptions){0}, &error));
    cr_assert(strstr(error, words), "\"%s\" lacks \"%s\"", error, words);
}

Test(rewriter, a_fault_is_refused_with_its_line) {
    assertRefused("# 7 \"my file.cu\"\n\nk<<<1, 1>>(a);\nj<<<1, 1>>>();",
                  "my file.cu:8: error: this launch is not closed");
    assertRefused("k<<<1, 1>>>;", ":1: error: this launch is not closed");
    assertRefused("; <<<1, 1>>>();", "must follow a kernel's name");
    assertRefused("__global__ void k() {\nk<<<1, 1>>>(); }", ":2: error: ambi: a launch within a kernel");
    g_autofree char *deep = g_strnfill(MAX_NESTING + 1, '(');
    assertRefused(deep, "nest more than 1000");
}
