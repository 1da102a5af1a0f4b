#pragma once

#include <ambi/dialect/no_profiler.h>
