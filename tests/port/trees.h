/* Small trees in memory, for the tests and the fuzzer. */
#pragma once

#include "port/convert/convert.h"
#include "port/rules/check.h"

/* Each argument is a path, a newline and the file's text. */
#define TREE(...) treeOf((const char *const[]){__VA_ARGS__, NULL})
Tree *treeOf(const char *const *files);

/* The text of that file, once the tree is converted. The caller frees it. */
char *convertedText(Tree *tree, const char *path);
