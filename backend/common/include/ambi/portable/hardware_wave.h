/* What the two GPU back ends share in wave operations. */
#pragma once

/* One wave size for each compilation, so nothing needs keeping apart. */
#define AMBI_BEGIN_WAVE_SIZED
#define AMBI_END_WAVE_SIZED

namespace ambi {

/* The hardware knows which lanes reach a call, so the place in the source is not needed. */
struct Site {};
AMBI_HOST_DEVICE Site here() { return {}; }

/* Moves a value of any size through a 32-bit shuffle. */
template <class T, class F> AMBI_DEVICE T mapWords(T value, F f) {
    unsigned words[(sizeof(T) + 3) / 4] = {};
    __builtin_memcpy(words, (const void *)&value, sizeof value);
    AMBI_BACKEND_UNROLL
    for (unsigned &word : words) word = f(word);
    __builtin_memcpy((void *)&value, words, sizeof value);
    return value;
}

} // namespace ambi
