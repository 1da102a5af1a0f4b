# Both dialects see CUDA's own headers through the wrappers, and ambi's HIP.
set(ambi_cuda_options -I "${ambi_overlay}/wrappers" -I "${ambi_overlay}/hip")
set(ambi_hip_options ${ambi_cuda_options})
