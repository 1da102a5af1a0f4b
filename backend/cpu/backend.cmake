# The CPU back end: kernels are C++, and fibers come from Boost.Context.

if(NOT AMBI_CPU_WAVE_SIZE MATCHES "^(32|64)$")
  message(FATAL_ERROR "AMBI_CPU_WAVE_SIZE is '${AMBI_CPU_WAVE_SIZE}'. Choose 32 or 64.")
endif()
if(AMBI_ARCHS)
  message(WARNING "AMBI_ARCHS has no effect on the CPU back end (${ambi_backend_reason}).")
endif()

find_library(AMBI_BOOST_CONTEXT NAMES libboost_context.a boost_context)
mark_as_advanced(AMBI_BOOST_CONTEXT)
if(NOT AMBI_BOOST_CONTEXT)
  message(FATAL_ERROR "The CPU back end needs Boost.Context. On Debian or Ubuntu: apt install libboost-context-dev")
endif()

foreach(part
    graph/capture graph/graph graph/graph_exec graph/graph_nodes graph/schedule
    memory/copy memory/heap memory/memory memory/memory_pools memory/regions memory/shared_pools memory/sharing
    memory/variables
    runtime/card runtime/chevrons runtime/cores runtime/devices runtime/enqueue runtime/errors runtime/events
    runtime/handles runtime/kernels runtime/launch runtime/queue runtime/reset runtime/streams
    runtime/shared_events runtime/shared_files runtime/twins
    scheduler/block scheduler/casts scheduler/fault scheduler/fiber scheduler/grid scheduler/kernel_calls
    scheduler/machine scheduler/pool scheduler/preemption scheduler/shared_memory scheduler/signals scheduler/state
    scheduler/threads scheduler/wave)
  target_sources(ambi_runtime PRIVATE "${CMAKE_CURRENT_LIST_DIR}/${part}.c")
endforeach()
target_include_directories(ambi_runtime PRIVATE "${CMAKE_CURRENT_LIST_DIR}")
target_compile_definitions(ambi_runtime PUBLIC AMBI_CPU_WAVE_SIZE=${AMBI_CPU_WAVE_SIZE})
target_link_libraries(ambi_runtime PUBLIC "${AMBI_BOOST_CONTEXT}" PRIVATE ${CMAKE_DL_LIBS}) # public for the checker's copy of the runtime

# A shared library holds the static runtime, but prefers this one, so that all in a process share it.
# It hides nothing: where the program holds some of the runtime's files, its own stand in for them, each as a whole.
if(NOT BUILD_SHARED_LIBS)
  add_library(ambi_shared_runtime SHARED EXCLUDE_FROM_ALL $<TARGET_OBJECTS:ambi_runtime>)
  target_link_libraries(ambi_shared_runtime PRIVATE "${AMBI_BOOST_CONTEXT}" ${CMAKE_DL_LIBS} Threads::Threads m)
  target_link_options(ambi_shared_runtime PRIVATE LINKER:-z,nodelete)
  set_target_properties(ambi_shared_runtime PROPERTIES OUTPUT_NAME ambi_runtime-${PROJECT_VERSION} LINKER_LANGUAGE C)
  set(ambi_shared_runtime "$<TARGET_LINKER_FILE:ambi_shared_runtime>")
  add_library(ambi::shared_runtime ALIAS ambi_shared_runtime)

  # The options that shareRuntime gives ambicc's links, in tools/cc/target_cpu.c.
  set(type "$<TARGET_PROPERTY:TYPE>")
  set(is_library "$<IN_LIST:${type},SHARED_LIBRARY$<SEMICOLON>MODULE_LIBRARY>")
  set(is_unchecked "$<NOT:$<BOOL:$<TARGET_PROPERTY:AMBI_HOLDS_CHECKER>>>")
  add_library(ambi_one_runtime INTERFACE)
  add_dependencies(ambi_one_runtime ambi_shared_runtime)
  target_link_options(ambi_one_runtime INTERFACE
    "$<$<AND:${is_library},${is_unchecked}>:--for-linker=--auxiliary=$<TARGET_FILE:ambi::shared_runtime>>")
  foreach(name ambi* threadIdx blockIdx blockDim gridDim)
    target_link_options(ambi_one_runtime INTERFACE "$<$<STREQUAL:${type},EXECUTABLE>:LINKER:--export-dynamic-symbol=${name}>")
  endforeach()
  target_link_libraries(ambi_runtime INTERFACE ambi_one_runtime)
endif()

set(ambi_platform CPU)
set(ambi_debian_depends libboost-context-dev)
set(ambi_archs wave${AMBI_CPU_WAVE_SIZE})
set(ambi_own_kernel_options -fno-exceptions -fno-threadsafe-statics -fno-sanitize=float-cast-overflow
  "${ambi_short_file_names}")
set(ambi_strict_kernel_options -Wall -Wextra -Werror)

find_path(AMBI_CBLAS_INCLUDE cblas.h PATH_SUFFIXES openblas)
find_library(AMBI_CBLAS_LIBRARY NAMES openblas cblas)
mark_as_advanced(AMBI_CBLAS_INCLUDE AMBI_CBLAS_LIBRARY)

include("${CMAKE_CURRENT_LIST_DIR}/check/check.cmake")

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT CMAKE_CROSSCOMPILING)
  execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=plugin OUTPUT_VARIABLE plugin_folder
    OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(EXISTS "${plugin_folder}/include/gcc-plugin.h")
    add_library(ambi_gcc_plugin SHARED EXCLUDE_FROM_ALL "${CMAKE_CURRENT_LIST_DIR}/gcc_plugin.cpp")
    target_include_directories(ambi_gcc_plugin SYSTEM PRIVATE "${plugin_folder}/include")
    target_compile_options(ambi_gcc_plugin PRIVATE -fno-rtti -fno-sanitize=all "${ambi_short_file_names}"
      "$<$<BOOL:${AMBI_STRICT}>:-Wall;-Wextra;-Werror>")
    target_link_options(ambi_gcc_plugin PRIVATE -fno-sanitize=all)
    set_target_properties(ambi_gcc_plugin PROPERTIES CXX_VISIBILITY_PRESET default)
    set(ambi_gcc_plugin "$<TARGET_LINKER_FILE:ambi_gcc_plugin>")
  else()
    string(REGEX MATCH "^[0-9]+" major "${CMAKE_CXX_COMPILER_VERSION}")
    message(STATUS "ambi: without gcc's plugin headers, a kernel's cast of a NaN or of a value out of range to an integer "
      "draws a warning, and not a GPU's result. On Debian or Ubuntu: apt install gcc-${major}-plugin-dev")
  endif()
endif()

# For ambicc and pkg-config.
set(ambi_check_options --param=tsan-distinguish-volatile=1 --param=tsan-instrument-func-entry-exit=0 -Wno-tsan
  -fno-tree-tail-merge -fsanitize=shift-exponent -fsanitize=object-size)
if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  set(ambi_check_options -mllvm -tsan-distinguish-volatile -mllvm -tsan-instrument-func-entry-exit=0
    -mllvm -tsan-instrument-read-before-write -mllvm -simplifycfg-hoist-common=false -mllvm -simplifycfg-sink-common=false
    -mllvm -enable-tail-merge=false -fsanitize=shift-exponent -fsanitize=local-bounds)
endif()
separate_arguments(cxx_flags UNIX_COMMAND "${CMAKE_CXX_FLAGS}")
list(FILTER cxx_flags INCLUDE REGEX "sanitize") # a program must be linked as the runtime was compiled
set(ambi_kernel_compiler "${CMAKE_CXX_COMPILER}" ${ambi_cpu_options} ${cxx_flags})
if(CMAKE_CXX_COMPILER_ID MATCHES "Clang") # which spares macros these warnings, and in rewritten source sees none
  list(APPEND ambi_kernel_compiler -Wno-parentheses-equality -Wno-self-assign -Wno-tautological-compare -Wno-unused-value
    -Wno-unused-command-line-argument)
endif()
set(ambi_kernel_options ${ambi_cast_check} -x c++)
set(ambi_link_items "${AMBI_BOOST_CONTEXT}" ${cxx_flags})
