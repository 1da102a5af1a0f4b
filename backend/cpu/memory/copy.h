/* What graphs need of copies and fills. */
#pragma once

#include <ambi/runtime.h>

/* What a graph's memset node does. */
ambiError_t ambiFillElements(const char *call, const ambiMemsetParams *fill, ambiStream_t stream);
