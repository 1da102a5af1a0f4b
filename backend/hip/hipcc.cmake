# Compiles kernels with hipcc, one custom command for each file.

function(ambi_backend_add_kernels target sources options wave_size)
  get_property(command GLOBAL PROPERTY AMBI_HIPCC_COMMAND)
  get_property(archs GLOBAL PROPERTY AMBI_HIP_ARCHS)
  list(TRANSFORM archs PREPEND --offload-arch=)
  set(includes "$<FILTER:$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>,EXCLUDE,^/usr/include$>")
  set(definitions "$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>")
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.hipcc")
  file(MAKE_DIRECTORY "${folder}")

  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source STEM stem)
    string(MD5 digest "${source}") # two folders may hold files of one name
    string(SUBSTRING ${digest} 0 8 digest)
    set(object "${folder}/${stem}-${digest}.o")
    add_custom_command(OUTPUT "${object}"
      COMMAND ${command} -std=c++17 -fPIC ${archs} "$<$<CONFIG:Debug,RelWithDebInfo>:-g>"
        "$<$<CONFIG:Release,RelWithDebInfo,MinSizeRel>:-DNDEBUG>" "-I$<JOIN:${includes},;-I>"
        "-D$<JOIN:${definitions},;-D>" ${options} -MD -MF "${object}.d" -x hip -c "${source}" -o "${object}"
      DEPENDS "${source}" DEPFILE "${object}.d" COMMENT "Building HIP object ${stem}" COMMAND_EXPAND_LISTS VERBATIM)
    target_sources(${target} PRIVATE "${object}")
    # $<TARGET_OBJECTS> leaves out objects that CMake did not compile.
    set_property(TARGET ${target} APPEND PROPERTY AMBI_KERNEL_OBJECTS "${object}")
  endforeach()
  set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX)
endfunction()
