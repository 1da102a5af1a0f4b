# Each example checks its own results, so each is a test too.
function(add_example name kernels)
  add_executable(${name} ${ARGN})
  ambi_add_kernels(${name} SOURCES ${kernels} OPTIONS ${ambi_own_kernel_options})
  add_test(NAME example.${name} COMMAND ${name})
  set_tests_properties(example.${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

add_example(inline_asm inline_asm/add.cu inline_asm/main.c)
add_example(fences fences.cu)
add_example(leading_zeros leading_zeros.cu)
add_example(read_only_loads read_only_loads.cu)
add_example(matmul matmul/rungs.cu matmul/main.c)
target_link_libraries(matmul ambi::gemm)
