# libambi_preload.so, for NVIDIA. Its objects know only ambi's own API, so the tests use them on the CPU too.

add_library(ambi_preload_objects OBJECT EXCLUDE_FROM_ALL borrowing.c check.c describe.c gemm.c handles.c library.c
  lt.c lt_descriptors.c settings.c summary.c take.c)
target_link_libraries(ambi_preload_objects PUBLIC ambi::runtime)
target_include_directories(ambi_preload_objects PUBLIC .)
if(NOT ambi_backend STREQUAL "cuda")
  return()
endif()

# It holds ambi and CUDA's runtime whole, even where those are shared libraries: a preloaded libcudart would displace the
# program's own.
get_target_property(borrowed_objects ambi_gemm SOURCES)
list(FILTER borrowed_objects INCLUDE REGEX "^\\$<TARGET_OBJECTS:")
add_library(ambi_preload MODULE $<TARGET_OBJECTS:ambi_preload_objects> $<TARGET_OBJECTS:ambi_gemm> ${borrowed_objects}
  $<TARGET_OBJECTS:ambi_runtime>)
target_link_libraries(ambi_preload PRIVATE CUDA::cudart_static m)
target_link_options(ambi_preload PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map"
  LINKER:--no-undefined)
set_target_properties(ambi_preload PROPERTIES LINKER_LANGUAGE C LINK_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/exports.map"
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
