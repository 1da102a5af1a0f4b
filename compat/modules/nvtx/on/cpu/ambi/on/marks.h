/* The CPU has no profiler for marks to go to. */
#pragma once

#include <ambi/dialect/no_profiler.h>
