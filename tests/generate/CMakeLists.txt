if(NOT TARGET ambi-generate)
  return()
endif()

function(add_generator_test name)
  add_test(NAME script.${name}
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh" $<TARGET_FILE:ambi-generate> "${CMAKE_CXX_COMPILER}" ${ARGN})
  set_tests_properties(script.${name} PROPERTIES TIMEOUT 300)
endfunction()

if(ambi_backend STREQUAL "cpu") # the generator's output is the same in every tree
  add_generator_test(released_names)
  add_generator_test(tables)
elseif(ambi_backend MATCHES "^(cuda|hip)$")
  string(TOUPPER ${ambi_backend} dialect)
  list(GET ambi_sdk_includes 0 sdk)
  add_generator_test(census ${dialect} "${sdk}")
endif()
