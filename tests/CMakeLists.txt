# Tests of the build and the package. Each test_NAME.py builds Parka and its users for itself.
find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)

file(GLOB modules CONFIGURE_DEPENDS test_*.py)
cmake_path(GET CMAKE_COMMAND PARENT_PATH cmake_folder)
foreach(module IN LISTS modules)
  cmake_path(GET module STEM name)
  string(REPLACE test_ package. name ${name})
  add_test(NAME ${name} COMMAND Python3::Interpreter -B -m unittest --verbose ${module}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(
    ${name}
    PROPERTIES LABELS package TIMEOUT 1200 ENVIRONMENT PARKA_TEST_DIR=${CMAKE_CURRENT_BINARY_DIR}
               ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${cmake_folder})
endforeach()
