#include "trees.h"

Tree *treeOf(const char *const *files) {
    Tree *tree = newTree();
    for (; *files; files++) {
        const char *text = strchr(*files, '\n') + 1;
        g_autofree char *path = g_strndup(*files, (size_t)(text - 1 - *files));
        addText(tree, path, text, strlen(text));
    }
    linkTree(tree);
    return tree;
}

char *convertedText(Tree *tree, const char *path) {
    g_autoptr(GArray) conversions = convertTree(tree);
    for (guint i = 0; i < conversions->len; i++) {
        const Conversion *conversion = &g_array_index(conversions, Conversion, i);
        if (strcmp(conversion->file->path, path) == 0)
            return g_strdup(conversion->text ? conversion->text->str : conversion->file->text);
    }
    return NULL;
}
