/* Saving a file so that no failure leaves a part of it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* False, with a message, if it could not be saved whole; an existing file is then left as it was. */
bool replaceFile(const char *path, const char *bytes, size_t length);
