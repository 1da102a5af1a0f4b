# ambi_add_kernels(target SOURCES file... [DIALECT cuda|hip|ambi] [WAVE_SIZE 32|64] [CHECK] [OPTIONS flag...])
#
# Compiles the files, whatever their extension, as kernel source for the back end, adds them to the target, and
# links it to ambi::runtime. WAVE_SIZE overrides AMBI_CPU_WAVE_SIZE for these files; a GPU's is fixed. OPTIONS go
# to the kernel compiler alone. CUDA and HIP source, which its headers or DIALECT tell apart, goes through ambicc.
# So do all files that are for the checker, by CHECK or AMBI_CHECK. Call it in the folder that made the target.
function(ambi_add_kernels target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "CHECK" "DIALECT;WAVE_SIZE" "SOURCES;OPTIONS")
  if(NOT TARGET ${target})
    message(FATAL_ERROR "ambi_add_kernels: there is no target '${target}'. Make it with add_executable or add_library.")
  endif()
  if(NOT arg_SOURCES OR arg_UNPARSED_ARGUMENTS OR NOT "${arg_WAVE_SIZE}" MATCHES "^(32|64)?$"
      OR NOT "${arg_DIALECT}" MATCHES "^(cuda|hip|ambi)?$")
    message(FATAL_ERROR
      "Usage: ambi_add_kernels(target SOURCES file... [DIALECT cuda|hip|ambi] [WAVE_SIZE 32|64] [CHECK] [OPTIONS flag...])")
  endif()
  # As properties, which suit a target linked with or without PUBLIC and PRIVATE.
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES ambi::runtime)
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES ambi::runtime)
  if(arg_CHECK OR AMBI_CHECK)
    if(NOT TARGET ambi::check)
      message(FATAL_ERROR "ambi_add_kernels: the checker needs the CPU back end, with libbacktrace and Jansson.")
    endif()
    set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES ambi::check)
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES ambi::check)
    ambi_add_dialect_sources(${target} "${arg_SOURCES}" "${arg_OPTIONS};--check" "${arg_DIALECT}" "${arg_WAVE_SIZE}")
    return()
  endif()
  set(native "")
  set(foreign "")
  foreach(source IN LISTS arg_SOURCES)
    set(is_foreign FALSE)
    if(NOT arg_DIALECT)
      ambi_is_dialect_source(is_foreign ${target} "${source}")
    endif()
    if(is_foreign OR arg_DIALECT MATCHES "cuda|hip")
      list(APPEND foreign "${source}")
    else()
      list(APPEND native "${source}")
    endif()
  endforeach()
  if(native)
    ambi_backend_add_kernels(${target} "${native}" "${arg_OPTIONS}" "${arg_WAVE_SIZE}")
  endif()
  if(foreign)
    ambi_add_dialect_sources(${target} "${foreign}" "${arg_OPTIONS}" "${arg_DIALECT}" "${arg_WAVE_SIZE}")
  endif()
endfunction()

# CMake leaves a custom command out of compile_commands.json. A target that is never built puts the file there, with the
# options that ambicc writes to `flags` before it compiles the file.
function(ambi_list_for_editors name source flags)
  if(TARGET ${name})
    return()
  endif()
  add_library(${name} OBJECT EXCLUDE_FROM_ALL "${source}")
  target_compile_options(${name} PRIVATE "@${flags}")
  get_source_file_property(language "${source}" LANGUAGE)
  if(NOT language)
    set_source_files_properties("${source}" PROPERTIES LANGUAGE CXX)
  endif()
endfunction()

# Compiles each file with a command that takes gcc's options, for a compiler that CMake has no language for.
function(ambi_add_sources_by target command sources options)
  set(includes "$<FILTER:$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>,EXCLUDE,^/usr/include$>")
  set(definitions "$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>")
  set(paths "-I$<JOIN:${includes},$<SEMICOLON>-I>")
  set(macros "-D$<JOIN:${definitions},$<SEMICOLON>-D>")
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.kernels")
  file(MAKE_DIRECTORY "${folder}")
  list(GET command 0 compiler)
  if(NOT TARGET "${compiler}")
    set(compiler "")
  endif()

  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source STEM stem)
    string(MD5 digest "${source}") # two folders may hold files of one name
    string(SUBSTRING ${digest} 0 8 digest)
    set(object "${folder}/${stem}-${digest}.o")
    set(compile ${command} -std=c++17 -fPIC "$<$<CONFIG:Debug,RelWithDebInfo>:-g>"
      "$<$<CONFIG:Release,RelWithDebInfo,MinSizeRel>:-DNDEBUG>")
    set(describe "")
    # ambi's own compile_commands.json is for clang-tidy, which reads it before anything is built.
    if(compiler AND CMAKE_EXPORT_COMPILE_COMMANDS AND NOT PROJECT_NAME STREQUAL "ambi")
      ambi_list_for_editors(${target}_editor_${digest} "${source}" "${object}.flags")
      set(describe COMMAND ${compile} "${paths}" "${macros}" ${options} --editor-flags "${source}" -o "${object}.flags")
    endif()
    add_custom_command(OUTPUT "${object}" ${describe}
      COMMAND ${compile} "${paths}" "${macros}" ${options} -MD -MF "${object}.d" -c "${source}" -o "${object}"
      DEPENDS "${source}" ${compiler} DEPFILE "${object}.d" COMMENT "Building kernel object ${stem}"
      COMMAND_EXPAND_LISTS VERBATIM)
    target_sources(${target} PRIVATE "${object}")
    # $<TARGET_OBJECTS> leaves out objects that CMake did not compile.
    set_property(TARGET ${target} APPEND PROPERTY AMBI_KERNEL_OBJECTS "${object}")
  endforeach()
  set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX)
endfunction()

# Sets `result` to an option that gives `level`, unless the build type, the language's flags or the target's options
# say how far to optimise. nvcc optimises device code so by itself.
function(ambi_default_optimisation result language target level)
  string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
  set(type_decides "$<CONFIG:Debug,Release,RelWithDebInfo,MinSizeRel>")
  set(target_decides "$<BOOL:$<TARGET_PROPERTY:${target},AMBI_NAMES_OPTIMISATION>>")
  cmake_language(EVAL CODE "cmake_language(DEFER CALL ambi_note_optimisation [[${target}]])")
  set(${result} "$<$<NOT:$<OR:${type_decides},${target_decides}>>:${level}>" PARENT_SCOPE)
  if(" ${CMAKE_${language}_FLAGS} ${CMAKE_${language}_FLAGS_${type}}" MATCHES " -O")
    set(${result} "" PARENT_SCOPE)
  endif()
endfunction()

# Runs at the folder's end, when the target has all its options. A file's own options cannot read them.
function(ambi_note_optimisation target)
  get_target_property(options ${target} COMPILE_OPTIONS)
  if(options MATCHES "(^|[;:])-O")
    set_target_properties(${target} PROPERTIES AMBI_NAMES_OPTIMISATION TRUE)
  endif()
endfunction()

# Adds the files to the target in one of CMake's languages, at C++17 or later.
function(ambi_add_sources_as language target sources options)
  target_sources(${target} PRIVATE ${sources})
  set_source_files_properties(${sources} PROPERTIES LANGUAGE ${language})
  # A file's properties hold for every target that has it, and these options are for one.
  if(NOT options MATCHES "\\$<")
    string(REPLACE ">" "$<ANGLE-R>" options "${options}")
  endif()
  set_property(SOURCE ${sources} APPEND PROPERTY COMPILE_OPTIONS "$<$<STREQUAL:$<TARGET_PROPERTY:NAME>,${target}>:${options}>")
  get_target_property(standard ${target} ${language}_STANDARD)
  if(NOT standard OR standard MATCHES "^(98|03|11|14)$")
    set_target_properties(${target} PROPERTIES ${language}_STANDARD 17)
  endif()
endfunction()

# CMake keeps a language's settings in the folder that enabled it. Copying those that it has just made to the
# cache lets a project that asked only for C compile kernels.
function(ambi_share_language language)
  get_cmake_property(names VARIABLES)
  list(FILTER names INCLUDE REGEX "^_?CMAKE_(.*_)?${language}[0-9]*(_|$)")
  list(FILTER names EXCLUDE REGEX "_LOADED$|_COMPILER_ID_|_OUTPUT$") # the detection's own state
  list(FILTER names EXCLUDE REGEX "^CMAKE_${language}_ARCHITECTURES$") # the project's own, which it may change
  foreach(name IN LISTS names)
    if(NOT PROJECT_IS_TOP_LEVEL AND NOT DEFINED CACHE{${name}} AND NOT "${${name}}" MATCHES "\n")
      set(${name} "${${name}}" CACHE INTERNAL "")
    endif()
  endforeach()
endfunction()
