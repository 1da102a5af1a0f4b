# Builds for the CPU with the host's C and C++ compilers. AMBI_CPU_WAVE_SIZE picks 32 or 64 lanes.
set(AMBI_BACKEND cpu CACHE STRING "auto, cuda (or nvidia), hip (or amd), cpu")
