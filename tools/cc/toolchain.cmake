# Writes what ambicc knows of its toolchain as C: once with this tree's paths, and once with a prefix's.

set(options -I "${root}/include" -I "${root}/backend/common/include" -I "${root}/backend/${ambi_backend}/include")
ambi_add_sdk_options(options)
# A module may call the matmul, so the modules come before it too.
list(TRANSFORM ambi_module_targets REPLACE "(.+)" "$<TARGET_LINKER_FILE:\\1>" OUTPUT_VARIABLE kernel_libraries)
foreach(name gemm algorithms)
  list(APPEND kernel_libraries "$<TARGET_LINKER_FILE:ambi_${name}>")
  if(BUILD_SHARED_LIBS)
    list(APPEND libraries "-Wl,-rpath,$<TARGET_FILE_DIR:ambi_${name}>")
  endif()
endforeach()
if(BUILD_SHARED_LIBS)
  list(APPEND libraries "-Wl,-rpath,$<TARGET_FILE_DIR:ambi_runtime>")
endif()
separate_arguments(linker_flags UNIX_COMMAND "${CMAKE_EXE_LINKER_FLAGS}")
list(APPEND libraries -pthread -ldl -lrt -lm ${linker_flags})

string(REPLACE CPU NONE vendor ${ambi_platform})
foreach(name kernel_compiler archs known_archs cuda_options hip_options sdk_includes check_options check_libraries
    shared_runtime gcc_plugin)
  set(${name} "${ambi_${name}}")
endforeach()
set(cccl_folder "${ambi_overlay}/cccl")
file(READ built_toolchain.c.in template)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS built_toolchain.c.in)

# Gives ambi's own files in a list the paths that they have once installed.
function(move_to_prefix list)
  set(prefix "$PREFIX")
  foreach(kind libraries headers dialects)
    cmake_path(APPEND prefix "${ambi_${kind}_folder}" OUTPUT_VARIABLE to_${kind})
  endforeach()
  string(REPLACE "${ambi_overlay}" "${to_dialects}" words "${${list}}")
  string(REPLACE "${root}/include;-I;${root}/backend/common/include;-I;${root}/backend/${ambi_backend}/include"
    "${to_headers}" words "${words}")
  string(REPLACE "$<TARGET_LINKER_FILE:" "${to_libraries}/$<TARGET_LINKER_FILE_NAME:" words "${words}")
  string(REGEX REPLACE "\\$<TARGET_FILE_DIR:[a-z_]+>" "${to_libraries}" words "${words}")
  set(${list} "${words}" PARENT_SCOPE)
endfunction()

# add_driver(target main [INSTALLED]): a program that knows the toolchain. `main` is the object library with its main().
function(add_driver target main)
  foreach(name kernel_compiler archs known_archs options dialect_options cuda_options hip_options kernel_libraries
      cccl_folder sdk_includes check_options check_libraries shared_runtime gcc_plugin libraries)
    if(ARGN)
      move_to_prefix(${name})
    endif()
    list(TRANSFORM ${name} REPLACE "([\\\"])" "\\\\\\1")
    list(TRANSFORM ${name} REPLACE "^(.+)$" "\"\\1\", ")
    list(JOIN ${name} "" ${name})
  endforeach()
  string(CONFIGURE "${template}" configured @ONLY)
  file(GENERATE OUTPUT ${target}-$<CONFIG>.c CONTENT "${configured}")
  add_executable(${target} "${CMAKE_CURRENT_BINARY_DIR}/${target}-$<CONFIG>.c")
  target_link_libraries(${target} ${main} ambicc_common)
endfunction()
