# The same program without CMake, in two ways, from an installed ambi.

# With ambicc, which also takes CUDA and HIP source.
AMBICC ?= ambicc

scale: main.c scale.cu scale.h
	$(AMBICC) main.c scale.cu -o $@

# With your own C compiler, and pkg-config.
AMBI_CFLAGS = $(shell pkg-config --cflags ambi)
KERNEL_COMPILER = $(shell pkg-config --variable=kernel_compiler ambi)

scale-pkg-config: main.o scale.o
	$(CC) $(LDFLAGS) $^ $(shell pkg-config --libs ambi) -o $@

main.o: main.c scale.h
	$(CC) -O2 $(CFLAGS) $(AMBI_CFLAGS) -c $< -o $@

scale.o: scale.cu scale.h
	$(KERNEL_COMPILER) -O2 $(AMBI_CFLAGS) -c $< -o $@
