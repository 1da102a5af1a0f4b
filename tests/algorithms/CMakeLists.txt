add_criterion_program(algorithms algorithms.c)
target_link_libraries(test_algorithms ambi::algorithms)

# The kernels are built again, so that the checker sees them, at both wave sizes.
if(TARGET ambi_check AND TARGET ambicc)
  set(folder "${PROJECT_SOURCE_DIR}/kernels/algorithms")
  ambi_add_test(example.checked_algorithms SOURCES checked.c "${folder}/arrays.c" "${folder}/scan.cu" "${folder}/sum.cu"
    "${folder}/transpose.cu")
endif()
if(ambi_backend STREQUAL "cpu" AND AMBI_BUILD_TOOLS)
  add_test(NAME script.bench_memory COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/bench.sh" $<TARGET_FILE:ambi-bench>)
endif()
