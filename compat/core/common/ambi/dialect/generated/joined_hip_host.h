/* Written by ci/generate from the module.def files under compat/; edit that. */
#pragma once

