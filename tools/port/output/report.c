#include "report.h"

#include <jansson.h>

#include "line.h"

#define REFERENCE "docs/hazards.md"

static const char *const backends[] = {"cuda", "hip", "cpu"}; /* in the order of their bits */

/* JSON holds only Unicode, so any other byte becomes U+FFFD. */
static json_t *jsonText(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

static const char *fixOf(const Finding *finding) { return finding->fix ? finding->fix : rules[finding->rule].fix; }
static const char *levelOf(const Finding *finding) { return finding->stops ? "error" : rules[finding->rule].level; }

static int comparePaths(const void *a, const void *b) {
    return strcmp((*(File *const *)a)->path, (*(File *const *)b)->path);
}

/* A list in which each thing stands once, with its first place and its count. */
typedef struct {
    json_t *entries;
    GHashTable *counts;
} Tally;

static Tally newTally(void) {
    return (Tally){json_array(), g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

/* `rule` may be NULL. */
static void tally(Tally list, const char *what, const char *rule, const File *file, int line) {
    json_t *count = g_hash_table_lookup(list.counts, what);
    if (!count) {
        g_hash_table_insert(list.counts, g_strdup(what), count = json_integer(0));
        json_array_append_new(list.entries, json_pack("{so ss* so so si}", "what", jsonText(what), "rule", rule,
                                                      "count", count, "file", jsonText(file->path), "line", line));
    }
    json_integer_set(count, json_integer_value(count) + 1);
}

static json_t *summariseBackend(const GPtrArray *files, unsigned backend) {
    const Tally obstacles = newTally(), unjudged = newTally();
    for (guint i = 0; i < files->len; i++) {
        const File *file = fileOf(files, i);
        for (guint j = 0; j < file->findings->len; j++) {
            const Finding *finding = findingOf(file, j);
            if (finding->stops & backend) {
                tally(obstacles, finding->obstacle, rules[finding->rule].name, file, finding->line);
            } else if (finding->mayStop & backend) {
                g_autofree char *what = g_strconcat(finding->obstacle, ", if a build flag leads to it", NULL);
                tally(unjudged, what, rules[finding->rule].name, file, finding->line);
            }
        }
        for (guint j = 0; j < file->doubts->len; j++) {
            const Doubt doubt = g_array_index(file->doubts, Doubt, j);
            if (doubt.backends & backend) tally(unjudged, doubt.what, NULL, file, doubt.line);
        }
    }
    g_hash_table_unref(obstacles.counts);
    g_hash_table_unref(unjudged.counts);
    return json_pack("{sb so so}", "builds", json_array_size(obstacles.entries) == 0, "obstacles", obstacles.entries,
                     "unjudged", unjudged.entries);
}

static void printTally(const json_t *entries, FILE *to) {
    enum { MAX_SHOWN = 12 };
    const size_t count = json_array_size(entries);
    for (size_t i = 0; i < MIN(count, MAX_SHOWN); i++) {
        const char *what = NULL, *file = NULL;
        int uses = 0, line = 0;
        json_unpack(json_array_get(entries, i), "{ss si ss si}", "what", &what, "count", &uses, "file", &file, "line",
                    &line);
        if (uses > 1) printLine(to, "    %s, in %d places from line %d of %s", what, uses, line, file);
        else printLine(to, "    %s, on line %d of %s", what, line, file);
    }
    if (count > MAX_SHOWN) fprintf(to, "    and %zu more, which --format json lists\n", count - MAX_SHOWN);
}

static void printSummary(const json_t *summary, FILE *to) {
    for (size_t i = 0; i < G_N_ELEMENTS(backends); i++) {
        const json_t *obstacles = json_object_get(json_object_get(summary, backends[i]), "obstacles");
        const json_t *unjudged = json_object_get(json_object_get(summary, backends[i]), "unjudged");
        const bool isStopped = json_array_size(obstacles) > 0, isInDoubt = json_array_size(unjudged) > 0;
        fprintf(to, "%s: %s\n", backends[i],
                isStopped   ? "will not build unchanged with ambicc, because of"
                : isInDoubt ? "nothing is known to stop ambicc, but these could not be judged"
                            : "should build unchanged with ambicc");
        printTally(obstacles, to);
        if (isStopped && isInDoubt) fputs("  and these could not be judged\n", to);
        printTally(unjudged, to);
    }
}

static json_t *asJson(const File *file, const Finding *finding) {
    json_t *stops = json_array();
    for (size_t i = 0; i < G_N_ELEMENTS(backends); i++)
        if (finding->stops >> i & 1) json_array_append_new(stops, json_string(backends[i]));
    const char *rule = rules[finding->rule].name;
    return json_pack("{so si si ss ss so ss ss+ so}", "file", jsonText(file->path), "line", finding->line, "column",
                     finding->column, "rule", rule, "level", levelOf(finding), "message", jsonText(finding->message),
                     "fix", fixOf(finding), "reference", REFERENCE "#", rule, "stops", stops);
}

/* Brackets would make a link of the user's text, and braces a placeholder. */
static json_t *sarifMessage(const char *text) {
    g_autoptr(GString) escaped = g_string_new(NULL);
    for (const char *at = text; *at; at++) {
        if (strchr("[]\\{}", *at)) g_string_append_c(escaped, strchr("{}", *at) ? *at : '\\');
        g_string_append_c(escaped, *at);
    }
    return json_pack("{so}", "text", jsonText(escaped->str));
}

static json_t *asSarif(const File *file, const Finding *finding) {
    g_autofree char *uri = g_uri_escape_string(file->path, "/", FALSE),
                    *text = g_strconcat(finding->message, "; ", fixOf(finding), NULL);
    return json_pack("{ss si ss so s[{s{s{ss+} s{si si}}}]}", "ruleId", rules[finding->rule].name, "ruleIndex",
                     finding->rule, "level", levelOf(finding), "message", sarifMessage(text), "locations",
                     "physicalLocation", "artifactLocation", "uri", *uri == '/' ? "file://" : "", uri, "region",
                     "startLine", finding->line, "startColumn", finding->column);
}

/* Takes `summary`. */
static json_t *sarifRun(const Tree *tree, json_t *summary) {
    json_t *described = json_array(), *problems = json_array();
    for (const Rule *rule = rules; rule < rules + RULE_COUNT; rule++)
        json_array_append_new(described, json_pack("{ss s{ss++++} s{ss}}", "id", rule->name, "help", "text",
                                                   "To fix it, ", rule->fix, ". See ", REFERENCE "#", rule->name,
                                                   "defaultConfiguration", "level", rule->level));
    for (guint i = 0; i < tree->problems->len; i++)
        json_array_append_new(
            problems, json_pack("{ss so}", "level", "error", "message", sarifMessage(tree->problems->pdata[i])));
    return json_pack("{s{s{ss ss so}} ss s[{sb so}] s{so}}", "tool", "driver", "name", "ambi-port", "version",
                     AMBI_PORT_VERSION, "rules", described, "columnKind", "unicodeCodePoints", "invocations",
                     "executionSuccessful", tree->problems->len == 0, "toolExecutionNotifications", problems,
                     "properties", "summary", summary);
}

static json_t *jsonHead(const Tree *tree, guint files, json_t *summary) {
    json_t *problems = json_array();
    for (guint i = 0; i < tree->problems->len; i++) json_array_append_new(problems, jsonText(tree->problems->pdata[i]));
    return json_pack("{si so so}", "files", files, "errors", problems, "summary", summary);
}

static void printAndFree(json_t *value, size_t flags, FILE *to) {
    json_dumpf(value, to, flags);
    json_decref(value);
}

/* Findings are printed one by one, so that a great many take little memory. */
size_t printReport(const Tree *tree, Format format, FILE *to) {
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    for (guint i = 0; i < tree->files->len; i++)
        if (fileOf(tree->files, i)->isGiven) g_ptr_array_add(files, fileOf(tree->files, i));
    g_ptr_array_sort(files, comparePaths);
    json_auto_t *summary = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(backends); i++)
        json_object_set_new(summary, backends[i], summariseBackend(files, 1u << i));

    if (format != FORMAT_TEXT) {
        fputs(
            format == FORMAT_SARIF
                ? "{\"version\": \"2.1.0\", \"$schema\": \"https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/"
                  "schemas/sarif-schema-2.1.0.json\", \"runs\": [{"
                : "{",
            to);
        json_incref(summary);
        printAndFree(format == FORMAT_SARIF ? sarifRun(tree, summary) : jsonHead(tree, files->len, summary), JSON_EMBED,
                     to);
        fprintf(to, ", \"%s\": [", format == FORMAT_SARIF ? "results" : "findings");
    }
    size_t count = 0;
    for (guint i = 0; i < files->len; i++) {
        const File *file = fileOf(files, i);
        for (guint j = 0; j < file->findings->len; j++, count++) {
            const Finding *finding = findingOf(file, j);
            if (format == FORMAT_TEXT) {
                printLine(to, "%s:%d:%d: %s; %s [%s]", file->path, finding->line, finding->column, finding->message,
                          fixOf(finding), rules[finding->rule].name);
            } else {
                fputs(count ? ",\n" : "\n", to);
                printAndFree((format == FORMAT_SARIF ? asSarif : asJson)(file, finding), 0, to);
            }
        }
    }
    if (format != FORMAT_TEXT) {
        fputs(format == FORMAT_SARIF ? "]}]}\n" : "]}\n", to);
    } else if (files->len > 0) {
        fprintf(to, "%s%zu finding%s in %u file%s%s%s\n", count ? "\n" : "", count, count == 1 ? "" : "s", files->len,
                files->len == 1 ? "" : "s", tree->problems->len ? ", without what could not be read" : "",
                count ? "; each rule is a section of " REFERENCE : "");
        printSummary(summary, to);
    }
    return count;
}
