/* Marks go to ROCTx if the program is linked with it, or rocprof has loaded it. */
#pragma once

#define AMBI_ROCTX(name) __asm__("roctx" #name) __attribute__((weak))
int ambiRoctxPush(const char *text) AMBI_ROCTX(RangePushA);
int ambiRoctxPop(void) AMBI_ROCTX(RangePop);
void ambiRoctxMark(const char *text) AMBI_ROCTX(MarkA);
uint64_t ambiRoctxStart(const char *text) AMBI_ROCTX(RangeStartA);
void ambiRoctxStop(uint64_t range) AMBI_ROCTX(RangeStop);
#undef AMBI_ROCTX

static inline void ambiBackendRangePush(const char *text) {
    if (ambiRoctxPush) ambiRoctxPush(text);
}
static inline void ambiBackendRangePop(void) {
    if (ambiRoctxPop) ambiRoctxPop();
}
static inline void ambiMark(const char *text) {
    if (ambiRoctxMark) ambiRoctxMark(text);
}
static inline uint64_t ambiRangeStart(const char *text) { return ambiRoctxStart ? ambiRoctxStart(text) : 0; }
static inline void ambiRangeEnd(uint64_t range) {
    if (ambiRoctxStop) ambiRoctxStop(range);
}
