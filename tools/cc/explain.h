/* Turns a compiler's errors about features that the back end lacks into one error for each feature, which names it and
 * the way round it. A file may be compiled several times to find them all. */
#pragma once

#include "options.h"
#include "source/unsupported.h"
#include "words.h"

/* `name` is what the source called it, or NULL. */
char *describeLack(const Feature *feature, const char *name);

/* All that has been learnt of one file. It starts as zeros. */
typedef struct {
    const char *shownFirst; /* as much of the first output as is more than a lack's consequences */
    GArray *lacks;
    Words *headers; /* those that the back end lacks, and at which the compiler has stopped */
} Explanation;

/* Whether an error may come from inline assembly, so that noteErrors needs the preprocessed source. */
bool blamesAssembly(const char *errors);
/* `preprocessed` may be NULL. */
void noteErrors(Explanation *explanation, const char *errors, const char *preprocessed, Dialect dialect);
/* What to show in place of the errors. */
const char *explanationText(const Explanation *explanation);
