/* Writes a program of seeded kernels, which prints every value that they compute. Built for AMD and for the CPU back
 * end, it must print the same. Usage: generate SEED FILE
 *
 * Each operation of operations.def appears twice: on each lane's own values, and on values that are the same in every
 * lane, which a compiler gives to the scalar unit. Its operands are awkward inputs, constants or earlier results, and
 * it may stand in a branch or a loop that the lanes take differently. */
#include <glib.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    const char *result;     /* a letter of `types` */
    const char *expression; /* "$i" is an operand of type i, and "@i" is the last such operand again */
    bool needsWave;         /* every lane must reach it */
} Operation;

#define OP(result, ...) {#result, #__VA_ARGS__, false},
#define WAVE_OP(result, ...) {#result, #__VA_ARGS__, true},
static const Operation operations[] = {
#include "operations.def"
};

enum { CONSTANTS = 6, OPERATIONS_PER_KERNEL = 24, RECENT_VALUES = 6 };

/* Some of the constants fit in an instruction, and some need a literal. */
static const struct {
    char letter;
    const char *name, *constants[CONSTANTS];
} types[] = {
    {'b', "Byte", {"1", "-1", "127", "-128", "7", "65"}},
    {'s', "short", {"1", "-16", "32767", "-32768", "64", "1000"}},
    {'w', "Word", {"1", "65535", "32768", "255", "3", "4660"}},
    {'i', "int", {"-1", "64", "65", "-17", "0x7fffffff", "-30000"}},
    {'u', "unsigned", {"0", "31", "0x80000000", "0xffffff", "0x3f800000", "0xffff0000"}},
    {'l', "Long", {"-1", "-17", "0x7fffffff", "-0x80000000LL", "0x123456789LL", "64"}},
    {'q', "Quad", {"1", "0xffffffff", "0x80000000", "1ULL << 63", "0x3ff0000000000000", "1000"}},
    {'f', "float", {"0.5f", "-4.0f", "0.15915494f", "1e-40f", "3.25f", "-0.0f"}},
    {'d', "double", {"1.0", "-2.0", "0.1", "1e300", "10.0", "0.15915494309189532"}},
    {'h',
     "__half",
     {"toHalf(1.0f)", "toHalf(-0.5f)", "toHalf(3.0f)", "toHalf(65504.0f)", "toHalf(6e-8f)", "toHalf(4.0f)"}},
    {'p', "__half2", {"pair(1, 1)", "pair(0, 1)", "pair(2, 0)", "pair(-4, 3)", "pair(0.1f, 0.1f)", "pair(0.5f, -1)"}},
};

typedef struct {
    GRand *random;
    GString *text;
    bool uniform;
    char made[OPERATIONS_PER_KERNEL]; /* the type of each of this kernel's values so far */
    int count, inputs;
} Writer;

static int pick(Writer *writer, int below) { return g_rand_int_range(writer->random, 0, below); }

static size_t typeOf(char letter) {
    size_t type = 0;
    while (types[type].letter != letter) type++;
    return type;
}

/* The first is never a constant, so that no compiler works the operation out by itself. */
static char *chooseOperand(Writer *writer, char letter, bool isFirst) {
    const size_t type = typeOf(letter);
    const int earlier = writer->count - 1 - pick(writer, RECENT_VALUES);
    if (earlier >= 0 && writer->made[earlier] == letter && pick(writer, 2)) return g_strdup_printf("v%d", earlier);
    if (!isFirst && pick(writer, 5) == 0)
        return g_strdup_printf("((%s)(%s))", types[type].name, types[type].constants[pick(writer, CONSTANTS)]);
    return g_strdup_printf("%s.get<%s>(%d)", writer->uniform ? "uniform" : "own", types[type].name, writer->inputs++);
}

static char *fillIn(Writer *writer, const char *pattern) {
    GString *expression = g_string_new("");
    char *last[G_N_ELEMENTS(types)] = {0};
    for (bool isFirst = true; *pattern; pattern++) {
        if (*pattern != '$' && *pattern != '@') {
            g_string_append_c(expression, *pattern);
            continue;
        }
        const bool isNew = *pattern++ == '$';
        char **operand = &last[typeOf(*pattern)];
        if (isNew) {
            g_free(*operand);
            *operand = chooseOperand(writer, *pattern, isFirst);
        }
        g_string_append(expression, *operand);
        isFirst = false;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(last); i++) g_free(last[i]);
    return g_string_free(expression, false);
}

/* In each, ` is the value and # the expression. They leave the value at zero in few lanes. */
static const char *const surroundings[] = {
    "if ($u % 5) ` = #; else own.count();",
    "for (unsigned n = $u % 3; n < 4; n++) { if (n == $u % 11) continue; ` = #; own.count(); if ($u % 3 == n) break; }",
    "switch ($u % 7) { case 0: own.count(); break; case 1: own.count(); [[fallthrough]]; default: ` = #; }",
};

static void writeValue(Writer *writer, const Operation *operation) {
    const char *type = types[typeOf(*operation->result)].name;
    const bool isPlain = operation->needsWave || pick(writer, 5) > 0;
    g_autofree char *expression = fillIn(writer, operation->expression);
    g_autofree char *frame =
        fillIn(writer, isPlain ? "` = #;" : surroundings[pick(writer, G_N_ELEMENTS(surroundings))]);
    g_autofree char *name = g_strdup_printf("v%d", writer->count),
                    *value = g_strdup_printf("(%s)(%s)", type, expression);
    g_autoptr(GString) statement = g_string_new(frame);
    g_string_replace(statement, "`", name, 0);
    g_string_replace(statement, "#", value, 0);
    g_string_append_printf(writer->text, "    %s %s = {};\n    %s\n    own.put(%d, %s);\n", type, name, statement->str,
                           writer->count, name);
    writer->made[writer->count++] = *operation->result;
}

/* Appends a kernel for each run of operations, and its row to the table. */
static void writeKernels(Writer *writer, GString *table) {
    int order[G_N_ELEMENTS(operations)];
    const int total = G_N_ELEMENTS(operations);
    for (int i = 0; i < total; i++) {
        const int other = pick(writer, i + 1);
        order[i] = other < i ? order[other] : i;
        order[other] = i;
    }
    for (int first = 0; first < total; first += OPERATIONS_PER_KERNEL) {
        g_autofree char *name = g_strdup_printf("%s%d", writer->uniform ? "scalar" : "vector", first);
        g_string_append_printf(writer->text, "\nGENERATED_KERNEL(%s) {\n    BEGIN_KERNEL;\n", name);
        g_string_append_printf(table, "    {%s, \"%s\", {", name, name);
        writer->count = writer->inputs = 0;
        for (int i = first; i < MIN(first + OPERATIONS_PER_KERNEL, total); i++) {
            g_autofree char *escaped = g_strescape(operations[order[i]].expression, NULL);
            g_string_append_printf(table, "\"%s\", ", escaped);
            writeValue(writer, &operations[order[i]]);
        }
        g_string_append(writer->text, "    own.finish();\n}\n");
        g_string_append(table, "}},\n");
    }
}

int main(int argc, char **argv) {
    guint64 seed = 0;
    if (argc != 3 || !g_ascii_string_to_unsigned(argv[1], 10, 0, G_MAXUINT32, &seed, NULL)) {
        fputs("usage: generate SEED FILE\n", stderr);
        return 2;
    }
    g_autoptr(GString) text = g_string_new(""), table = g_string_new("");
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)seed);
    g_string_printf(text, "#define VALUES_PER_KERNEL %d\n#include \"harness.h\"\n", OPERATIONS_PER_KERNEL);
    writeKernels(&(Writer){.random = random, .text = text, .uniform = false}, table);
    writeKernels(&(Writer){.random = random, .text = text, .uniform = true}, table);
    g_string_append_printf(text,
                           "\nstatic const Generated kernels[] = {\n%s};\n\nint main() { runAll(kernels, %s); }\n",
                           table->str, argv[1]);
    g_autoptr(GError) error = NULL;
    if (g_file_set_contents(argv[2], text->str, -1, &error)) return 0;
    fprintf(stderr, "generate: %s\n", error->message);
    return 1;
}
