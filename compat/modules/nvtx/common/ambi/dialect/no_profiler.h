/* Marks with no profiler to read them, which is what the vendors' do when none is attached. */
#pragma once

static inline void ambiBackendRangePush(const char *text) { (void)text; }
static inline void ambiBackendRangePop(void) {}
static inline void ambiMark(const char *text) { (void)text; }
static inline uint64_t ambiRangeStart(const char *text) { return (uintptr_t)text; }
static inline void ambiRangeEnd(uint64_t range) { (void)range; }
