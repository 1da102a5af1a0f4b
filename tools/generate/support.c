#include "support.h"

#include <stdio.h>
#include <stdlib.h>

int __lsan_is_turned_off(void) { return 1; }

void fail(const char *message, ...) {
    va_list arguments;
    va_start(arguments, message);
    fprintf(stderr, "ambi-generate: error: %s\n", g_strdup_vprintf(message, arguments));
    va_end(arguments);
    exit(EXIT_FAILURE);
}

char **wordsOf(const char *text) {
    GStrvBuilder *words = g_strv_builder_new();
    for (char **word = g_strsplit_set(text, " \t\r\n", 0); *word; word++)
        if (**word) g_strv_builder_add(words, *word);
    return g_strv_builder_end(words);
}

bool hasWord(const char *text, const char *word) { return g_strv_contains((const char *const *)wordsOf(text), word); }

static int compareStrings(const void *a, const void *b) { return strcmp(*(char *const *)a, *(char *const *)b); }

void sortUnique(GPtrArray *strings) {
    g_ptr_array_sort(strings, compareStrings);
    guint kept = 0;
    for (guint i = 0; i < strings->len; i++)
        if (kept == 0 || !isSame(strings->pdata[kept - 1], strings->pdata[i]))
            strings->pdata[kept++] = strings->pdata[i];
    g_ptr_array_set_size(strings, (int)kept);
}

GPtrArray *filesUnder(const char *folder) {
    GPtrArray *files = g_ptr_array_new(), *folders = g_ptr_array_new();
    g_ptr_array_add(folders, "");
    for (guint i = 0; i < folders->len; i++) {
        g_autoptr(GDir) entries = g_dir_open(g_build_filename(folder, folders->pdata[i], NULL), 0, NULL);
        for (const char *name; entries && (name = g_dir_read_name(entries));) {
            char *path = g_build_filename(folders->pdata[i], name, NULL);
            const bool isFolder = g_file_test(g_build_filename(folder, path, NULL), G_FILE_TEST_IS_DIR);
            g_ptr_array_add(isFolder ? folders : files, path);
        }
    }
    sortUnique(files);
    return files;
}

GString *startOutput(const char *path, const char *sources) {
    const char *notice = format("Written by ci/generate from %s; edit that.", sources);
    if (g_str_has_suffix(path, ".h")) return g_string_new(format("/* %s */\n#pragma once\n\n", notice));
    if (g_str_has_suffix(path, ".def")) return g_string_new(format("/* %s */\n", notice));
    if (g_str_has_suffix(path, ".md")) return g_string_new(format("<!-- %s -->\n", notice));
    return g_string_new(format("# %s\n", notice));
}

static bool onlyCompares;
static int staleOutputs;

void onlyCompareOutputs(void) { onlyCompares = true; }
int countStaleOutputs(void) { return staleOutputs; }

void emit(const char *path, const GString *text) {
    char *present = NULL;
    if (g_file_get_contents(path, &present, NULL, NULL) && isSame(present, text->str)) return;
    if (onlyCompares) {
        fprintf(stderr, "%s is stale: run ci/generate\n", path);
        staleOutputs++;
        return;
    }
    enum { FOLDER_MODE = 0777, FILE_MODE = 0666 }; /* less the umask */
    GError *error = NULL;
    g_mkdir_with_parents(g_path_get_dirname(path), FOLDER_MODE);
    if (!g_file_set_contents_full(path, text->str, (gssize)text->len, G_FILE_SET_CONTENTS_CONSISTENT, FILE_MODE,
                                  &error))
        fail("%s", error->message);
}
