/* Finds the declarations of texture and surface references, for <ambi/dialect/reference_keywords.h>. */
#pragma once

#include "survey.h"

/* Adds the preprocessor's options, if the file or one of its headers has any. */
void addReferenceOptions(Words *words, const Source *source);
