# The part of ambicc that reads and rewrites source, which the tests link too.
add_library(ambi_rewriter STATIC edits.c respace.c rewrite.c rewrite_kernel.c rewrite_launch.c rewrite_shared.c rewrite_vector.c ../source/lexer.c
  ../source/unit.c ../source/unsupported.c)
target_include_directories(ambi_rewriter PUBLIC ..)
target_link_libraries(ambi_rewriter PUBLIC PkgConfig::AMBI_GLIB)
