# The part of ambicc that reads and rewrites source, which the tests link too.
add_library(ambi_rewriter STATIC declarations.c device_code.c edits.c respace.c rewrite.c rewrite_assembly.c
  rewrite_kernel.c rewrite_launch.c rewrite_lockstep.c rewrite_paths.c rewrite_rows.c rewrite_shared.c rewrite_shared_sizes.c rewrite_sides.c
  rewrite_variable_uses.c rewrite_variables.c rewrite_vector.c syntax.c
  ptx/lower.c ptx/registers.c ptx/statement.c ptx/table.c ptx/translate.c ptx/words.c
  ../source/lexer.c ../source/unit.c ../source/unsupported.c)
target_include_directories(ambi_rewriter PUBLIC ..)
target_link_libraries(ambi_rewriter PUBLIC PkgConfig::AMBI_GLIB)
