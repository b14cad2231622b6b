# Each NAME.c is a suite, with the kernel files that it includes. A suite whose name starts with
# "checked" is built with PARKA_CHECKED, and a NAME.cmake beside it may add to its target.
file(GLOB suites CONFIGURE_DEPENDS *.c)
foreach(source IN LISTS suites)
  cmake_path(GET source STEM name)
  file(STRINGS ${source} kernels REGEX "^#include \".*_kernels\\.h\"")
  list(TRANSFORM kernels REPLACE ".*\"(.*)\".*" "\\1")
  parka_add_suite(${name} ${source} ${kernels})
  if(name MATCHES "^checked")
    target_compile_definitions(test_${name} PRIVATE PARKA_CHECKED=1)
  endif()
  include(${CMAKE_CURRENT_SOURCE_DIR}/${name}.cmake OPTIONAL)
endforeach()

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(folder IN LISTS folders)
  cmake_path(GET folder PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
