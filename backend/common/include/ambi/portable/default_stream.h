/* What stream 0 means in this file. It is the legacy stream, which waits for all blocking streams, unless either
 * vendor's macro makes it the calling thread's own. The libraries always take 0 for the legacy stream, as the vendors'
 * do, so a file that has the macro calls the runtime through wrappers that name the stream. */
#pragma once

#if defined(CUDA_API_PER_THREAD_DEFAULT_STREAM) || defined(HIP_API_PER_THREAD_DEFAULT_STREAM)

/* Where the back end's only handle for it is 0, a value that no stream has stands for it. */
#define AMBI_LEGACY_STREAM (AMBI_BACKEND_LEGACY_STREAM != NULL ? AMBI_BACKEND_LEGACY_STREAM : (ambiStream_t)UINTPTR_MAX)
#define AMBI_CHOSEN_STREAM(stream) ambiChosenStream(stream)

static inline ambiStream_t ambiChosenStream(ambiStream_t stream) {
    if (!stream) return ambiStreamPerThread;
    return stream == AMBI_LEGACY_STREAM ? AMBI_BACKEND_LEGACY_STREAM : stream;
}

static inline ambiError_t ambiFinishInOwnStream(ambiError_t enqueued) {
    return enqueued == ambiSuccess ? ambiStreamSynchronize(ambiStreamPerThread) : enqueued;
}

#include <ambi/portable/generated/per_thread_calls.h>

/* The linker would otherwise merge a template's instances from files of both kinds. */
#define ambiLaunch ambiLaunchPerThread
#define AMBI_DEPENDS_ON_DEFAULT_STREAM __attribute__((abi_tag("perThread")))

#else

#define AMBI_LEGACY_STREAM ((ambiStream_t)0)
#define AMBI_CHOSEN_STREAM(stream) (stream)
#define AMBI_DEPENDS_ON_DEFAULT_STREAM

#endif
