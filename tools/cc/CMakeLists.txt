# ambicc, and the BLAS that stands behind the other vendor's names. The back end has set ambi_kernel_compiler,
# ambi_known_archs, ambi_sdk_includes, ambi_link_items, ambi_cuda_options and ambi_hip_options, and where it found a
# BLAS, ambi_blas_sources, ambi_blas_include and ambi_blas_library.

set(root "${PROJECT_SOURCE_DIR}")
set(dialect_options -I "${root}/include/dialect/common")
set(libraries "$<TARGET_FILE:ambi_runtime>" ${ambi_link_items})

if(ambi_blas_library)
  add_library(ambi_blas STATIC "${root}/backend/common/blas/context.c" "${root}/backend/common/blas/products.c"
    ${ambi_blas_sources})
  target_include_directories(ambi_blas
    PRIVATE "${root}/include/dialect/common" "${root}/backend/common" "${root}/backend/common/blas" "${root}/backend/${ambi_backend}")
  target_include_directories(ambi_blas SYSTEM PRIVATE ${ambi_blas_include})
  target_compile_definitions(ambi_blas PRIVATE AMBI_HAS_BLAS)
  target_link_libraries(ambi_blas PUBLIC ambi::runtime PRIVATE -Wl,--push-state,--as-needed "${ambi_blas_library}" -Wl,--pop-state)
  cmake_path(GET ambi_blas_library PARENT_PATH blas_folder)
  list(APPEND dialect_options -DAMBI_HAS_BLAS)
  list(PREPEND libraries "$<TARGET_FILE:ambi_blas>")
  list(APPEND libraries -Wl,--as-needed "${ambi_blas_library}" "-Wl,-rpath,${blas_folder}")
endif()

find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(AMBI_GLIB QUIET IMPORTED_TARGET GLOBAL glib-2.0>=2.74)
endif()
if(NOT AMBI_GLIB_FOUND)
  if(AMBI_BUILD_TOOLS)
    message(WARNING "ambicc is left out, since it needs GLib 2.74. On Debian or Ubuntu: apt install libglib2.0-dev")
  endif()
  return()
endif()

set(options -I "${root}/include" -I "${root}/backend/common/include" -I "${root}/backend/${ambi_backend}/include")
get_target_property(definitions ambi_runtime INTERFACE_COMPILE_DEFINITIONS)
list(TRANSFORM definitions PREPEND -D)
list(APPEND options ${definitions})
foreach(folder IN LISTS ambi_sdk_includes)
  if(NOT folder STREQUAL "/usr/include")
    list(APPEND options -isystem "${folder}")
  endif()
endforeach()
set(matmul "$<TARGET_FILE:ambi::gemm>")
separate_arguments(linker_flags UNIX_COMMAND "${CMAKE_EXE_LINKER_FLAGS}")
list(APPEND libraries -pthread -ldl -lrt -lm ${linker_flags})

string(REPLACE CPU NONE vendor ${ambi_platform})
foreach(name kernel_compiler archs known_archs cuda_options hip_options check_options check_libraries)
  set(${name} "${ambi_${name}}")
endforeach()
foreach(name kernel_compiler archs known_archs options dialect_options cuda_options hip_options libraries matmul
    check_options check_libraries)
  list(TRANSFORM ${name} REPLACE "([\\\"])" "\\\\\\1")
  list(TRANSFORM ${name} REPLACE "^(.+)$" "\"\\1\", ")
  list(JOIN ${name} "" ${name})
endforeach()
file(READ toolchain.c.in template)
string(CONFIGURE "${template}" configured @ONLY)
file(GENERATE OUTPUT toolchain-$<CONFIG>.c CONTENT "${configured}")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS toolchain.c.in)

add_library(ambi_rewriter STATIC edits.c respace.c rewrite.c rewrite_kernel.c rewrite_launch.c rewrite_shared.c ../source/lexer.c
  ../source/unit.c ../source/unsupported.c)
target_include_directories(ambi_rewriter PUBLIC ..)
target_link_libraries(ambi_rewriter PUBLIC PkgConfig::AMBI_GLIB)

add_executable(ambicc commands.c explain.c main.c options.c process.c survey.c "${CMAKE_CURRENT_BINARY_DIR}/toolchain-$<CONFIG>.c")
target_link_libraries(ambicc ambi_rewriter)
add_dependencies(ambicc ambi_runtime)
foreach(library ambi_blas ambi_checker)
  if(TARGET ${library})
    add_dependencies(ambicc ${library})
  endif()
endforeach()
