/* The findings, against the lines that the files in cases/ mark with "finds RULE...". */
#include "support/support.h"
#include "trees.h"

static Tree *checkedPath(const char *relative) {
    g_autofree char *path = g_build_filename(SOURCE_TREE, relative, NULL);
    Tree *tree = newTree();
    addPaths(tree, (char *[]){path, NULL});
    linkTree(tree);
    checkTree(tree, false);
    cr_assert(tree->problems->len == 0 && tree->files->len > 0, "%s was not read", path);
    return tree;
}

/* `marker` is followed by rules, or if `rule` is given, stands for that one. */
static void expectMarks(const File *file, const char *marker, const char *rule) {
    g_auto(GStrv) lines = g_strsplit(file->text, "\n", 0);
    guint next = 0;
    for (int line = 1; lines[line - 1]; line++) {
        const char *mark = strstr(lines[line - 1], marker), *wanted = !mark ? "" : rule ? rule : mark + strlen(marker);
        uint64_t found = 0;
        for (; next < file->findings->len && findingOf(file, next)->line == line; next++)
            found |= 1ULL << findingOf(file, next)->rule;
        for (int i = 0; i < RULE_COUNT; i++) {
            const bool isWanted =
                isTokenAmong((Token){.start = rules[i].name, .length = (int)strlen(rules[i].name)}, wanted);
            if (isWanted != (found >> i & 1))
                cr_expect_fail("%s:%d: %s %s", file->path, line, isWanted ? "missed" : "wrongly found", rules[i].name);
        }
    }
    cr_expect_eq(next, file->findings->len);
}

static void expectMarksIn(const char *path) {
    g_autoptr(Tree) tree = checkedPath(path);
    for (guint i = 0; i < tree->files->len; i++)
        if (fileOf(tree->files, i)->isGiven) expectMarks(fileOf(tree->files, i), " finds ", NULL);
}

Test(port, finds_each_way_of_writing_a_wave_size) { expectMarksIn("tests/port/cases/wave_size.hip"); }
Test(port, finds_narrow_masks_and_lanes_in_lockstep) { expectMarksIn("tests/port/cases/masks.cu"); }
Test(port, follows_constants_and_functions_into_headers) { expectMarksIn("tests/port/cases/tree"); }
Test(port, finds_the_other_hazards_of_cuda) { expectMarksIn("tests/port/cases/hazards.cu"); }
Test(port, finds_the_other_hazards_of_hip) { expectMarksIn("tests/port/cases/hazards.hip"); }
Test(port, passes_tiles_bits_widths_and_guarded_code) { expectMarksIn("tests/port/cases/clean.hip"); }

Test(port, passes_ambis_own_kernels_and_examples) {
    expectMarksIn("kernels");
    expectMarksIn("examples");
}

Test(port, finds_the_faulty_case_on_its_marked_line) {
    g_autoptr(Tree) tree = checkedPath("tests/cases/faulty/hardcoded_32.hip");
    expectMarks(fileOf(tree->files, 0), "// BUG", "wave-size");
}

static char *placesIn(Tree *tree, bool keepsCommonplace) {
    GString *places = g_string_new(NULL);
    checkTree(tree, keepsCommonplace);
    const File *file = fileOf(tree->files, 0);
    for (guint i = 0; i < file->findings->len; i++)
        g_string_append_printf(places, "%d:%d %s\n", findingOf(file, i)->line, findingOf(file, i)->column,
                               rules[findingOf(file, i)->rule].name);
    freeTree(tree);
    return g_string_free(places, FALSE);
}

Test(port, places_do_not_depend_on_how_a_file_was_saved) {
    g_autofree char *text = NULL;
    cr_assert(g_file_get_contents(SOURCE_TREE "/tests/port/cases/wave_size.hip", &text, NULL, NULL));
    g_autofree char *file = g_strconcat("a.hip\n", text, NULL), *plain = placesIn(TREE(file), false);
    cr_assert(strstr(plain, "4:9 wave-size\n"));
    const char *const changes[][2] = {{"\n", "\r\n"}, {"\n", "\r"}, {"    ", "\t\t\t\t"}, {"sum", "s\xC3\xBCm"}};
    for (int i = 0; i < LENGTH(changes); i++) {
        g_autoptr(GString) changed = g_string_new(text);
        g_string_replace(changed, changes[i][0], changes[i][1], 0);
        g_autofree char *places = placesIn(TREE(g_string_prepend(changed, "a.hip\n\xEF\xBB\xBF")->str), false);
        cr_expect_str_eq(places, plain, "change %d", i);
    }
}

Test(port, ordinary_code_is_reported_only_on_request) {
    const char *file = "a.hip\n__global__ void k(float *v) {\nextern __shared__ int s[];\n__shared__ int t[256 / "
                       "warpSize];\n*v = __shfl(*v, 0);\n}";
    g_autofree char *usual = placesIn(TREE(file), false), *all = placesIn(TREE(file), true);
    cr_expect_str_eq(usual, "");
    cr_expect_str_eq(all, "2:1 dynamic-shared\n3:24 constant-warp-size\n4:6 maskless-warp\n");
}

Test(port, each_rule_is_a_heading_of_the_reference) {
    g_autofree char *reference = NULL;
    cr_assert(g_file_get_contents(SOURCE_TREE "/docs/hazards.md", &reference, NULL, NULL));
    for (int i = 0; i < RULE_COUNT; i++) {
        g_autofree char *heading = g_strconcat("\n### ", rules[i].name, "\n", NULL);
        cr_expect(strstr(reference, heading), "%s has no section", rules[i].name);
    }
}

Test(port, nesting_is_refused_only_past_the_limit) {
    const char *const openers[] = {"(", "{", "#if A\n"};
    for (int i = 0; i < LENGTH(openers); i++)
        for (int depth = MAX_NESTING; depth <= MAX_NESTING + 1; depth++) {
            g_autoptr(GString) file = g_string_new("a.cu\n");
            for (int level = 0; level < depth; level++) g_string_append(file, openers[i]);
            g_autoptr(Tree) tree = TREE(file->str);
            checkTree(tree, false);
            cr_expect_eq(tree->problems->len, depth > MAX_NESTING, "%d of %s", depth, openers[i]);
        }
}
