/* Which names in a file ask for something that the dialects do not offer. The rules report them, and the conversion
 * leaves their programs in the vendor's dialect. */
#pragma once

#include "code.h"
#include "source/unsupported.h"

extern const Feature missingIntrinsic;

/* The feature that the name here asks for, if the dialects do not offer it; or NULL. */
const Feature *featureAt(const Code *code, int at, const Scope *scope);
/* It is a member of a struct or a namespace, so the user's own declaration of that name does not supply it. */
bool isMemberFeature(const Feature *feature);
