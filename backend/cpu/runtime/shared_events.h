/* The part of an event that other processes see: its recordings are numbered, in a page that all of them map. */
#pragma once

#include "work.h"

/* It is an ambiResource, and starts with one holder. */
typedef struct ambiSharedEvent ambiSharedEvent;

ambiError_t ambiCreateSharedEvent(const char *call, ambiSharedEvent **event);
ambiError_t ambiOpenSharedEvent(const char *call, ambiSharedEvent **event, const ambiIpcEventHandle_t *handle);
ambiIpcEventHandle_t ambiHandleOfSharedEvent(const ambiSharedEvent *event);

ambiError_t ambiRecordSharedEvent(const char *call, ambiSharedEvent *event, ambiStream_t stream);
/* These three are about its latest recording, in any process. */
bool ambiHasSharedEventPassed(const ambiSharedEvent *event);
void ambiAwaitSharedEvent(ambiSharedEvent *event);
ambiError_t ambiFollowSharedEvent(const char *call, ambiSharedEvent *event, ambiStream_t stream);
