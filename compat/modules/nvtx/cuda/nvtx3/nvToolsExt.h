/* NVTX's ranges and marks. Colours, categories and the names of threads are accepted and not kept. */
#pragma once

#include <ambi/dialect/marks.h>

#include <ambi/dialect/generated/nvtx_cuda.h>

typedef uint64_t nvtxRangeId_t;

typedef struct {
    uint16_t version, size;
    uint32_t category;
    int32_t colorType;
    uint32_t color;
    int32_t payloadType, reserved0;
    union {
        uint64_t ullValue;
        int64_t llValue;
        double dValue;
        uint32_t uiValue;
        int32_t iValue;
        float fValue;
    } payload;
    int32_t messageType;
    union {
        const char *ascii;
    } message;
} nvtxEventAttributes_t;

enum { NVTX_VERSION = 3, NVTX_COLOR_ARGB = 1, NVTX_MESSAGE_TYPE_ASCII = 1 };
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))

static inline const char *ambiTextOfEvent(const nvtxEventAttributes_t *event) {
    return event->messageType == NVTX_MESSAGE_TYPE_ASCII ? event->message.ascii : "";
}

#define nvtxRangePushEx(event) ambiRangePush(ambiTextOfEvent(event))
#define nvtxMarkEx(event) ambiMark(ambiTextOfEvent(event))
#define nvtxRangeStartEx(event) ambiRangeStart(ambiTextOfEvent(event))
#define nvtxNameOsThreadA(thread, name) ((void)(thread), (void)(name))
#define nvtxNameOsThread nvtxNameOsThreadA
