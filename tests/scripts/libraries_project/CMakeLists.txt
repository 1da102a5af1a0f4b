cmake_minimum_required(VERSION 3.25)
project(libraries C)

# Its languages must outlive the folder that first finds ambi, and it must bear being found again.
add_subdirectory(finder)
add_subdirectory(inner)
