/* Where a file gets CUB, Thrust and libcu++, or hipCUB and rocThrust. compat/modules/cccl/module.cmake fills the
 * folders. */
#pragma once

#include "source/unsupported.h"
#include "survey.h"

/* Appends the include folders. They come before the user's, so a CCCL among those takes the place of ambi's. */
void addCcclOptions(Words *words, const Options *options, const Source *source);
/* What to install for this header, if it is one of those libraries'. Otherwise NULL. */
const Feature *ccclFeatureOfHeader(const char *header, Dialect dialect);
/* Whether a copy in the system's folders would be the wrong one: an old Thrust, or rocThrust for CUDA source. */
bool lacksCccl(const Options *options, Dialect dialect);
/* The folder with CCCL's cub/, cuda/, nv/ and thrust/, or NULL if ambi was built without them. */
const char *ccclLibrary(void);
/* Whether HIP source gets CCCL under the names of hipCUB and rocThrust. */
bool hasCcclForHip(void);
