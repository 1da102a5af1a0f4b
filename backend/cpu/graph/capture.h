/* Stream capture: work given to a captured stream becomes a node of a graph. */
#pragma once

#include "graph.h"

bool ambiIsCaptured(ambiStream_t stream);
ambiError_t ambiCaptureWork(const char *call, ambiStream_t stream, ambiWork work);
/* For a call that waits for the stream, or works in the null stream: fails, and spoils the capture, if that would
 * mean waiting for captured work. */
ambiError_t ambiRefuseInCapture(const char *call, ambiStream_t stream);

/* What an event remembers of a capture. All zeros is none. */
typedef struct {
    unsigned long long capture;
    size_t index;
} ambiCaptureMark;

ambiError_t ambiMarkCapture(const char *call, ambiStream_t stream, ambiCaptureMark *mark);
/* The stream's next work follows the mark, and is captured too. */
ambiError_t ambiJoinCapture(const char *call, ambiStream_t stream, ambiCaptureMark mark);

/* A stream that only keeps what this thread gives it, until that is taken. */
ambiStream_t ambiRecordingStream(void);
ambiSteps ambiTakeRecording(void);
