#pragma once

#include <ambi/portable/no_profiler.h>
