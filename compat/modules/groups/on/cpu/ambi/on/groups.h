/* The groups that HIP source gets here are ambi's own. */
#pragma once

#include <ambi/dialect/groups.h>
