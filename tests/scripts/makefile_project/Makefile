# Written for nvcc.
FLAGS = -O3 -std=c++14 -I/usr/local/cuda/include -Xcompiler -Wall,-fPIC --use_fast_math --expt-extended-lambda \
	-lineinfo -Xptxas -O2 -gencode arch=compute_35,code=sm_35 -MMD -MP

program: main.o kernel.o twice.o fill.o report.o
	$(NVCC) $^ -o $@ -L/usr/local/cuda/lib64 -lcudart -lm

%.o: %.cu
	$(NVCC) $(FLAGS) -rdc=true -c $<
%.o: %.hip
	$(NVCC) $(FLAGS) -c $< -o $@
%.o: %.cpp
	$(NVCC) $(FLAGS) -c $< -o $@
%.o: %.c
	$(NVCC) $(FLAGS) -c $< -o $@

-include *.d
