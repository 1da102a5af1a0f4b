/* The objects whose addresses are handles, so that a stale or foreign handle is an error and not a crash. */
#pragma once

#include <stdbool.h>

#include <ambi/runtime.h>

/* Zeroed, or NULL without memory. `kind` is a word for messages. */
void *ambiCreateObject(const char *kind, size_t bytes);
void ambiDestroyObject(void *object);
bool ambiIsObject(const char *kind, const void *object);
ambiError_t ambiCheckObject(const char *call, const char *kind, const void *object);
