/* ambi-port: finds what is not portable in a CUDA or HIP tree, and converts it to ambi's names.
 *
 *     read/  ->  rules/    ->  output/      read/ understands the source, and knows nothing of the others.
 *            ->  convert/  ->               The rules and the conversion do not know each other. */
#include <errno.h>
#include <locale.h>

#include "output/line.h"
#include "output/patch.h"
#include "output/report.h"
#include "output/write.h"
#include "rules/check.h"

enum { EXIT_CLEAN, EXIT_FINDINGS, EXIT_MISUSE };

static int misuse(const char *message) {
    printLine(stderr, "ambi-port: %s; see ambi-port --help", message);
    return EXIT_MISUSE;
}

static Tree *readTree(char *const *paths) {
    Tree *tree = newTree();
    addPaths(tree, paths);
    linkTree(tree);
    return tree;
}

static void convert(Tree *tree, bool prints, bool writes) {
    g_autoptr(GArray) conversions = convertTree(tree);
    for (guint i = 0; i < conversions->len; i++) {
        const char *note = g_array_index(conversions, Conversion, i).note;
        if (note) printLine(stderr, "%s", note);
    }
    if (prints) printPatch(tree, conversions);
    if (writes) writeConversions(tree, conversions);
}

int main(int argc, char **argv) {
    setlocale(LC_CTYPE, "");
    g_autofree char *formatName = NULL;
    g_auto(GStrv) paths = NULL;
    gboolean all = FALSE, diff = FALSE, write = FALSE, version = FALSE;
    const GOptionEntry entries[] = {
        {"format", 0, 0, G_OPTION_ARG_STRING, &formatName, "The form of the report; text by default",
         "text|json|sarif"},
        {"all", 0, 0, G_OPTION_ARG_NONE, &all, "Also report the ordinary code that ambicc mends", NULL},
        {"diff", 0, 0, G_OPTION_ARG_NONE, &diff, "Print a patch that converts the tree to ambi's names", NULL},
        {"write", 0, 0, G_OPTION_ARG_NONE, &write, "Convert the files in place", NULL},
        {"version", 0, 0, G_OPTION_ARG_NONE, &version, "Print the version", NULL},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &paths, NULL, "PATH..."},
        {0}};
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_add_main_entries(context, entries, NULL);
    g_option_context_set_summary(
        context, "Finds what is not portable in CUDA and HIP source, as file:line:col: message [rule].");
    g_option_context_set_description(
        context, "The comment \"ambi-port: ignore RULE\" silences a rule on its line.\n"
                 "The exit status is 0 with no findings, 1 with some, and 2 on misuse or if a file was not read.\n");
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse(context, &argc, &argv, &error)) return misuse(error->message);
    if (version) return puts("ambi-port " AMBI_PORT_VERSION) < 0 ? EXIT_MISUSE : EXIT_CLEAN;
    const Format format = g_strcmp0(formatName, "json") == 0    ? FORMAT_JSON
                          : g_strcmp0(formatName, "sarif") == 0 ? FORMAT_SARIF
                                                                : FORMAT_TEXT;
    if (format == FORMAT_TEXT && formatName && strcmp(formatName, "text") != 0)
        return misuse("--format takes text, json or sarif");
    if ((diff || write) && (format != FORMAT_TEXT || all))
        return misuse("--diff and --write give no report, so they take neither --format nor --all");
    if (!paths) return misuse("no path was given");

    g_autoptr(Tree) tree = readTree(paths);
    const Recovery recovery = write ? finishInterruptedWrite(tree) : NOTHING_TO_FINISH;
    if (recovery == FILES_CHANGED) {
        freeTree(tree);
        tree = readTree(paths);
    }
    size_t findings = 0;
    if (diff || write) {
        if (recovery != STILL_INTERRUPTED) convert(tree, diff, write);
    } else {
        checkTree(tree, all);
        findings = printReport(tree, format, stdout);
    }
    if (fflush(stdout) != 0 || ferror(stdout)) addProblem(tree, "standard output", g_strerror(errno));
    for (guint i = 0; i < tree->problems->len; i++)
        printLine(stderr, "ambi-port: %s", (char *)tree->problems->pdata[i]);
    if (tree->files->len == 0 && tree->problems->len == 0) fputs("ambi-port: no source file was found\n", stderr);
    return tree->problems->len > 0 ? EXIT_MISUSE : findings > 0 ? EXIT_FINDINGS : EXIT_CLEAN;
}
