if(NOT TARGET ambi_mpi)
  return()
endif()

# It links the library's objects, so that the spies see their calls in a shared build too.
add_executable(mpi_worker comms.c deadlocks.c gemm.c large.c product.c refusals.c spies.c transfers.c worker.c
  ../gemm/elements.c $<TARGET_OBJECTS:ambi_mpi>)
target_include_directories(mpi_worker PRIVATE ..)
target_link_libraries(mpi_worker ambi::mpi)
foreach(name ambiGemm ambiGetBuildInfo ambiMallocWorkspace MPIX_Query_cuda_support MPIX_Query_rocm_support)
  target_link_options(mpi_worker PRIVATE LINKER:--wrap=${name})
endforeach()

add_criterion_program(mpi launch.c)
target_compile_definitions(test_mpi PRIVATE MPIRUN="${MPIEXEC_EXECUTABLE}" WORKER="$<TARGET_FILE:mpi_worker>"
  EXAMPLE="$<TARGET_FILE:mpi_gemm>")
target_include_directories(test_mpi SYSTEM PRIVATE "${MPI_C_HEADER_DIR}")
add_dependencies(test_mpi mpi_gemm mpi_worker)
