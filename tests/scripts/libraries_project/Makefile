all: with-ambicc with-pkg-config

with-ambicc: inner/libraries.c
	ambicc $< -o $@

with-pkg-config: inner/libraries.c
	$(CC) $(LDFLAGS) $< $(shell pkg-config --cflags --libs ambi) -o $@

mpi-with-pkg-config: inner/with_mpi.c
	$(CC) $(LDFLAGS) $< $(shell pkg-config --cflags --libs ambi-mpi) -o $@
