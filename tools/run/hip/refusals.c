/* Every function in HIP's header, as a weak definition that says that it is not supported. The other files' replace
 * these, and a program that only mentions one of the rest still starts. */
#include "calls.h"

#define HIP_FUNCTION(name)                                                                                             \
    __attribute__((weak)) ambiError_t name(void) { return refuseCall(#name); }
#include "hip_functions.def"

/* A texture or a surface is refused when it is bound. */
void __hipRegisterTexture(void) {}
void __hipRegisterSurface(void) {}
