/* Makes one object of the host's and the device's, which were compiled from one file. */
#pragma once

#include "steps.h"

/* `prototypes` lists the names of the device functions that another file may define, or is NULL without relocatable
 * device code. Ends ambicc if it fails. */
void joinSides(const Job *job, const char *host, const char *device, const char *prototypes, const char *output);
