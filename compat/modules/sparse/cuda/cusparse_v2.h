/* Written by ci/generate from compat/modules/sparse/module.def; edit that. */
#pragma once

#include <cusparse.h>
