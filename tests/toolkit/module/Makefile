# A module that nvcc compiles, and a program of the host's compiler that loads it.
all: twice.cubin program

twice.cubin: twice.cu
	nvcc -cubin $(NVCCFLAGS) $<

program: main.c
	$(CC) -I"$(CUDA_HOME)/include" $< -L"$(CUDA_HOME)/lib64" -lcuda $(LDFLAGS) -o $@
