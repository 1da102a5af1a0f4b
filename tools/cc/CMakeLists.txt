# ambicc and ambi-env. The back end has set ambi_kernel_compiler, ambi_known_archs, ambi_sdk_includes and ambi_link_items, and
# compat/CMakeLists.txt says what it has set.

set(root "${PROJECT_SOURCE_DIR}")
set(dialect_options ${ambi_dialect_options})
list(TRANSFORM ambi_module_targets REPLACE "(.+)" "$<TARGET_LINKER_FILE:\\1>" OUTPUT_VARIABLE libraries)
list(APPEND libraries "$<TARGET_LINKER_FILE:ambi_runtime>" ${ambi_link_items} ${ambi_module_link_items})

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

include(rewriter.cmake)
include(toolchain.cmake)
include(toolkit.cmake)

# What ambicc and ambi-env share.
add_library(ambicc_common OBJECT cccl.c libraries.c process.c toolchain.c toolkit.c words.c)
target_include_directories(ambicc_common PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(ambicc_common PUBLIC ambi_rewriter)

add_library(ambicc_main OBJECT commands.c diagnostics.c editor.c explain.c known_options.c lists.c main.c mend.c
  module.c nvcc_host.c options.c outputs.c places.c pose.c ptx/steps.c steps.c survey.c target_${ambi_backend}.c)
target_include_directories(ambicc_main PRIVATE "${root}/compat/modules/driver/common")
if(ambi_backend STREQUAL "cpu")
  target_sources(ambicc_main PRIVATE cpu/clang_casts.c cpu/join_sides.c cpu/module.c cpu/object_file.c cpu/passes.c
    cpu/shared_sizes.c)
  target_include_directories(ambicc_main PRIVATE .)
endif()
add_library(ambi_env_main OBJECT env.c)
foreach(main ambicc_main ambi_env_main)
  target_link_libraries(${main} PUBLIC ambi_rewriter)
endforeach()

target_sources(ambicc_main PRIVATE references.c)

add_driver(ambi-env ambi_env_main)
add_driver(ambicc ambicc_main)
add_dependencies(ambi-env ambicc)
add_executable(ambi::ambicc ALIAS ambicc)
add_dependencies(ambicc ambi_runtime)
foreach(library ${ambi_module_targets} ambi_checker ambi_shared_runtime ambi_gcc_plugin)
  if(TARGET ${library})
    add_dependencies(ambicc ${library})
  endif()
endforeach()

if(AMBI_INSTALL)
  add_driver(ambi-env_installed ambi_env_main INSTALLED)
  set_target_properties(ambi-env_installed PROPERTIES OUTPUT_NAME ambi-env
    RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/installed")
  add_driver(ambicc_installed ambicc_main INSTALLED)
  set_target_properties(ambicc_installed PROPERTIES OUTPUT_NAME ambicc EXPORT_NAME ambicc
    RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/installed")
endif()
