if(NOT TARGET ambi-generate OR NOT ambi_backend STREQUAL "cpu") # its output is the same in every tree
  return()
endif()

foreach(name released_names tables)
  add_test(NAME script.${name}
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh" $<TARGET_FILE:ambi-generate> "${CMAKE_CXX_COMPILER}")
  set_tests_properties(script.${name} PROPERTIES TIMEOUT 300)
endforeach()
