/* Stream capture: work given to a captured stream becomes a node of a graph. */
#pragma once

#include "graph.h"

bool ambiIsCaptured(ambiStream_t stream);
ambiError_t ambiCaptureWork(const char *call, ambiStream_t stream, ambiWork work);

/* Each of these refuses a call that a capture forbids, and spoils that capture. */

/* The call names the stream: forbidden if that is in a spoiled capture, or is the null stream and would wait for one
 * that is captured. CUDA checks this before the call's other arguments. */
ambiError_t ambiCheckStreamsCapture(const char *call, ambiStream_t stream);
/* The call waits for the stream, or gives it work that is not captured: also forbidden if the stream is captured. */
ambiError_t ambiRefuseInCapture(const char *call, ambiStream_t stream);
/* The call waits for all the current device's streams. */
ambiError_t ambiRefuseInAnyCapture(const char *call);
/* The call has an effect that a graph would not repeat, as ambiMalloc has. The captures' modes and the thread's decide.
 */
ambiError_t ambiRefuseUnsafeCall(const char *call);

/* The call would make a captured stream wait for work that is outside its capture. */
ambiError_t ambiRefuseOutsideWait(const char *call, ambiStream_t stream);

/* The stream is being destroyed: forbidden if a capture began in it. One that only joined leaves its work in the graph.
 */
ambiError_t ambiLeaveCapture(const char *call, ambiStream_t stream);

/* A launch in the stream has failed. */
void ambiSpoilCaptureOf(ambiStream_t stream);
/* Ends them, with no graph. */
void ambiAbortCapturesOf(int device);

/* What an event remembers of a capture. All zeros is none. */
typedef struct {
    unsigned long long capture;
    size_t index;
} ambiCaptureMark;

ambiError_t ambiMarkCapture(const char *call, ambiStream_t stream, ambiCaptureMark *mark);
/* For a call that would wait for the event, or read it. */
ambiError_t ambiRefuseCapturedEvent(const char *call, ambiCaptureMark mark);
/* The same for a call that asks the event's time, which spoils nothing. */
ambiError_t ambiRefuseCapturedTime(const char *call, ambiCaptureMark mark);
/* The stream's next work follows the mark, and is captured too. */
ambiError_t ambiJoinCapture(const char *call, ambiStream_t stream, ambiCaptureMark mark);

/* A stream that only keeps what this thread gives it, until that is taken. */
ambiStream_t ambiRecordingStream(void);
ambiSteps ambiTakeRecording(void);
