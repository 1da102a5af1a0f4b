/* The build defines these four strings. */
#include <ambi/runtime.h>

const ambiBuildInfo *ambiGetBuildInfo(void) {
    static const ambiBuildInfo info = {AMBI_BUILT_BACKEND, AMBI_BUILT_PLATFORM, AMBI_BUILT_TOOLKIT, AMBI_BUILT_ARCHS};
    return &info;
}
