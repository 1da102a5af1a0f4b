/* Seeded fuzzing of what reads untrusted bytes. This program is built with sanitizers, which do most of the judging. */
#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>

#include "isa/syntax.h"
#include "loader/code_object.h"
#include "machine/format.h"

/* msgpack-c asks for as much memory as a damaged list claims, and takes a refusal. */
const char *__asan_default_options(void) { return "allocator_may_return_null=1:max_allocation_size_mb=1100"; }

static size_t below(size_t limit) { return (size_t)lrand48() % limit; }

static int rounds(int usual) {
    const char *factor = getenv("FUZZ_FACTOR");
    return usual * (factor ? (int)strtol(factor, NULL, 10) : 1);
}

/* A copy of exactly its size, so that a sanitizer sees any read past it. Most of a code object's structure is at its
 * ends. */
static GBytes *damaged(GBytes *whole) {
    static const uint64_t edges[] = {0, 1, 0x7f, 0xff, 0xffff, 1 << 30, UINT32_MAX, INT64_MAX, UINT64_MAX - 7};
    size_t size = g_bytes_get_size(whole);
    if (below(10) == 0) size = 1 + below(size);
    char *bytes = g_memdup2(g_bytes_get_data(whole, NULL), size);
    for (size_t changes = 1 + below(4); changes > 0; changes--) {
        const size_t span = (size_t)64 << below(10), reach = below(MIN(size, span)), wanted = (size_t)1 << below(4);
        const size_t place = below(2) ? reach : size - 1 - reach, width = MIN(wanted, size - place);
        const uint64_t value = below(2) ? edges[below(G_N_ELEMENTS(edges))] : (uint64_t)lrand48() >> below(31);
        memcpy(bytes + place, &value, width);
    }
    return g_bytes_new_take(bytes, size);
}

static GBytes *extract(GBytes *bundle, GError **error) {
    return extractCode(g_bytes_get_data(bundle, NULL), g_bytes_get_size(bundle), findTarget(TARGET), error);
}

static GBytes *realBundle(void) {
    char *bytes = NULL;
    size_t size = 0;
    cr_assert(g_file_get_contents(BUNDLE, &bytes, &size, NULL));
    return g_bytes_new_take(bytes, size);
}

static bool loads(GBytes *bundle) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) code = extract(bundle, &error);
    CodeObject *object = code ? loadCodeObject(code, findTarget(TARGET), &error) : NULL;
    cr_assert((object == NULL) == (error != NULL && *error->message), "a refusal must give its reason");
    for (unsigned i = 0; object && i < object->kernels->len; i++) {
        const Kernel *kernel = object->kernels->pdata[i];
        cr_assert(kernel->entry < object->textEnd && object->textEnd <= object->imageBytes);
    }
    if (object) freeCodeObject(object);
    return object != NULL;
}

static void fuzzLoading(GBytes *whole, int count) {
    cr_assert(loads(whole));
    int refused = 0;
    for (int i = 0; i < count; i++) {
        g_autoptr(GBytes) copy = damaged(whole);
        refused += !loads(copy);
    }
    cr_assert(refused > count / 20, "only %d of %d were refused, so the damage is missing its mark", refused, count);
}

Test(loader, survives_damaged_bundles) {
    g_autoptr(GBytes) bundle = realBundle();
    fuzzLoading(bundle, rounds(500));
}

Test(loader, survives_damaged_code_objects) {
    g_autoptr(GBytes) bundle = realBundle(), code = extract(bundle, NULL);
    fuzzLoading(code, rounds(4000));
}

Test(loader, reads_each_form_of_compressed_bundle_and_survives_its_damage) {
    g_autoptr(GBytes) bundle = realBundle();
    size_t size = 0;
    const void *plain = g_bytes_get_data(bundle, &size);
    for (uint16_t version = 1; version <= 3; version++) {
        const uint16_t usesZstd = version > 1;
        const size_t sizeBytes = version < 3 ? 4 : 8, header = 8 + (version > 1 ? 2 : 1) * sizeBytes + 8;
        char *packed = g_malloc0(header + size);
        uLongf packedBytes = size;
        if (usesZstd) packedBytes = ZSTD_compress(packed + header, size, plain, size, 1);
        else cr_assert_eq(compress((Bytef *)packed + header, &packedBytes, plain, size), Z_OK);
        g_strlcpy(packed, "CCOB", header);
        memcpy(packed + 4, &version, 2);
        memcpy(packed + 6, &usesZstd, 2);
        memcpy(packed + header - 8 - sizeBytes, &size, sizeBytes);
        g_autoptr(GBytes) whole = g_bytes_new_take(packed, header + packedBytes);
        fuzzLoading(whole, rounds(100));
    }
}

static char *randomText(const char *const pieces[], size_t count, size_t most) {
    GString *text = g_string_new("");
    for (size_t left = below(most); left > 0; left--) g_string_append(text, pieces[below(count)]);
    return g_string_free(text, false);
}

Test(syntax, never_names_a_register_that_does_not_exist) {
    static const char *const pieces[] = {
        " ",  ", ",        " v",    " s",     " a",    " ttmp",      "[",
        "]",  ":",         "0",     "7",      "255",   "256",        "99999999999999999999",
        "-",  "|",         " neg(", " sext(", ")",     ".h",         ".",
        "0x", " op_sel:[", ",",     " vcc",   " null", " v[224:255]"};
    int registers = 0;
    for (int i = 0; i < rounds(50000); i++) {
        g_autofree char *text = randomText(pieces, G_N_ELEMENTS(pieces), i % 100 ? 16 : 200);
        Syntax syntax;
        int list[MAX_LIST];
        if (!parseSyntax(text, &syntax)) continue;
        cr_assert_leq(takeList(&syntax, "op_sel", list), MAX_LIST);
        for (const Operand *operand = syntax.operands; operand < syntax.operands + syntax.operandCount; operand++) {
            registers += operand->kind == VECTOR;
            if (operand->first + operand->count > (operand->kind == VECTOR ? VECTOR_REGISTERS : SCALAR_REGISTERS))
                cr_assert_fail("in \"%s\"", text);
        }
    }
    cr_assert_gt(registers, 1000);
}

Test(printf, survives_any_format_and_arguments) {
    static const char *const pieces[] = {
        "%",  "%",  "%", "s", "n",   "d", "f", "p", "c", "a", "*", ".", "-", "9", "999999999999",
        "ll", "hh", "$", "x", "\xff"};
    int formatted = 0;
    for (int i = 0; i < rounds(5000); i++) {
        g_autofree char *format = randomText(pieces, G_N_ELEMENTS(pieces), 10);
        const size_t size = strlen(format) + below(40) + !*format;
        char *message = g_malloc(size);
        for (size_t at = 0; at < size; at++)
            message[at] = (char)(at <= strlen(format) ? format[at] : below(2) ? 0 : lrand48());
        g_autoptr(GString) text = g_string_new("");
        formatted += formatMessage(text, message, size);
        g_free(message);
    }
    cr_assert(formatted > rounds(500) && formatted < rounds(4500), "%d were formatted", formatted);
}
