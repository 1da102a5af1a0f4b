/* Turns a compiler's errors about a feature that the back end lacks into one that names it, and the way round it. */
#pragma once

#include "source/unsupported.h"

/* `name` is what the source called it, or NULL. */
char *describeLack(const Feature *feature, const char *name);

/* Whether the first error may come from inline assembly, so that explainErrors needs the preprocessed source. */
bool blamesAssembly(const char *errors);
/* What to show in place of `errors`. `preprocessed` may be NULL. */
const char *explainErrors(const char *errors, const char *preprocessed, bool isOwnDialect);
