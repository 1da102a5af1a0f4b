if(NOT TARGET ambi_mpi)
  return()
endif()

add_library(mpi_scenarios OBJECT comms.c deadlocks.c gemm.c large.c product.c refusals.c spies.c transfers.c
  ../gemm/elements.c)
target_include_directories(mpi_scenarios PRIVATE ..)
target_link_libraries(mpi_scenarios ambi::mpi)
set(malloc ambiMalloc)
if(ambi_backend STREQUAL cuda)
  set(malloc cudaMalloc)
endif()
target_compile_definitions(mpi_scenarios PRIVATE REAL_MALLOC=__real_${malloc} WRAPPED_MALLOC=__wrap_${malloc})
foreach(name ambiGemm ambiGetBuildInfo ${malloc} MPIX_Query_cuda_support MPIX_Query_rocm_support)
  target_link_options(mpi_scenarios INTERFACE LINKER:--wrap=${name})
endforeach()

add_criterion_program(mpi launch.c)
add_dependencies(test_mpi mpi_gemm)

# A worker links the library's objects, so that the spies see their calls in a shared build too.
function(add_mpi_worker name checked)
  add_executable(${name} worker.c $<TARGET_OBJECTS:ambi_mpi>)
  target_compile_definitions(${name} PRIVATE CHECKED=$<BOOL:${checked}>)
  target_link_libraries(${name} mpi_scenarios $<$<BOOL:${checked}>:ambi::check>)
  add_dependencies(test_mpi ${name})
endfunction()

add_mpi_worker(mpi_worker ${AMBI_CHECK})
if(TARGET ambi_check)
  add_mpi_worker(mpi_checked_worker ON)
  set(checked_worker $<TARGET_FILE:mpi_checked_worker>)
endif()
target_compile_definitions(test_mpi PRIVATE MPIRUN="${MPIEXEC_EXECUTABLE}" EXAMPLE="$<TARGET_FILE:mpi_gemm>"
  WORKER="$<TARGET_FILE:mpi_worker>" CHECKED_WORKER="${checked_worker}")
target_include_directories(test_mpi SYSTEM PRIVATE "${MPI_C_HEADER_DIR}")
