parka_add_kernels(other_folder ../left/kernels.h)

add_library(archive STATIC)
target_link_libraries(archive PRIVATE objects_in_static)
add_library(module SHARED)
target_link_libraries(module PUBLIC objects_in_shared)
