if(NOT TARGET ambi-port)
  return()
endif()

# Only what the converted programs do depends on the back end.
set(scripts "${CMAKE_CURRENT_SOURCE_DIR}")
add_test(NAME script.port_converted
  COMMAND "${scripts}/converted.sh" $<TARGET_FILE_DIR:ambi-port> ${ambi_backend} "${AMBI_CPU_WAVE_SIZE}" ${first_arch})
if(NOT ambi_backend STREQUAL "cpu")
  return()
endif()

add_criterion_program(port checks.c conversion.c summary.c trees.c)
target_link_libraries(test_port ambi_port)
target_compile_definitions(test_port PRIVATE SOURCE_TREE="${PROJECT_SOURCE_DIR}")
add_library(port_interrupter MODULE interrupter.c)
add_test(NAME script.port COMMAND "${scripts}/command_line.sh" $<TARGET_FILE:ambi-port> $<TARGET_FILE:port_interrupter>)

if(CMAKE_C_COMPILER_ID STREQUAL "Clang" AND CMAKE_C_FLAGS MATCHES "sanitize")
  target_compile_options(ambi_port PRIVATE -fsanitize=fuzzer-no-link)
  add_executable(fuzz_port fuzz.c trees.c)
  target_link_libraries(fuzz_port ambi_port -fsanitize=fuzzer)
  file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/corpus")
  add_test(NAME script.fuzz_port COMMAND fuzz_port -seed=1 -runs=3000 -max_len=1500 "-dict=${scripts}/fuzz.dict"
    "${CMAKE_CURRENT_BINARY_DIR}/corpus" "${scripts}/cases" "${PROJECT_SOURCE_DIR}/tests/cases/correct")
endif()
