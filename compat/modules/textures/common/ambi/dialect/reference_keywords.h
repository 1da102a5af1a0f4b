/* ambicc includes this in a file that declares texture or surface references. Those declarations lack the __device__
 * that a kernel needs, and the same words also name parameters' types and plain variables. So ambicc defines
 * AMBI_REFERENCE_ON_LINE_N for the line of each declaration, and only there does the word gain that qualifier. */
#pragma once
#pragma GCC system_header

#include <ambi/dialect/references.h>

#define AMBI_PASTE(head, tail) head##tail
#define AMBI_PASTE_EXPANDED(head, tail) AMBI_PASTE(head, tail)
#define AMBI_SECOND(first, second, ...) second
#define AMBI_SECOND_EXPANDED(...) AMBI_SECOND(__VA_ARGS__)

/* A line's macro is 1 where it is defined, which makes this the first two arguments. */
#define AMBI_QUALIFIER_IF_1 unused, __device__
#define AMBI_QUALIFIER_ON(line)                                                                                        \
    AMBI_SECOND_EXPANDED(AMBI_PASTE_EXPANDED(AMBI_QUALIFIER_IF_, AMBI_PASTE_EXPANDED(AMBI_REFERENCE_ON_LINE_, line)),  \
                         , )

#ifdef AMBI_TEXTURE_REFERENCES
#define texture AMBI_QUALIFIER_ON(__LINE__) ambi_texture
#endif
#ifdef AMBI_SURFACE_REFERENCES
#define surface AMBI_QUALIFIER_ON(__LINE__) ambi_surface
#endif
