# The vendors' compilers for kernels, and the host's for the rest and for the link.
VPATH = ../sources

all: program hip_program

program: cuda_main.cpp scale.cu
	nvcc -arch=sm_80 $(NVCCFLAGS) -c ../sources/scale.cu -o cuda.o
	$(CXX) -I"$(CUDA_HOME)/include" $< cuda.o -L"$(CUDA_HOME)/lib64" -lcudart $(LDFLAGS) -o $@

hip_program: hip_main.c scale.hip
	hipcc -fPIC -c ../sources/scale.hip -o hip.o
	$(CC) -D__HIP_PLATFORM_AMD__ -I"$$(hipconfig --path)/include" $< hip.o -L"$(ROCM_PATH)/lib" -lamdhip64 $(LDFLAGS) -o $@

# With the folders where CUDA usually lies.
spelt_out: cuda_main.cpp program
	g++ -I/usr/local/cuda/include/ $< cuda.o -L /usr/local/cuda/lib64 -lcudart $(LDFLAGS) -o $@
