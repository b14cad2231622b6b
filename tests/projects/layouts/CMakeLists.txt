# One program that launches a kernel called `identify` from every kind of place. Each is report.h,
# compiled after some kernel file.
cmake_minimum_required(VERSION 4.4)
project(layouts LANGUAGES C)

find_package(parka 0.1 REQUIRED)
link_libraries(parka::parka)
include_directories(. ${PROJECT_BINARY_DIR})
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_executable(layouts main.c)

function(report target name file)
  file(CONFIGURE OUTPUT ${name}.c CONTENT [[
#include "@file@"
#define REPORT @name@
#include "report.h"
]])
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.c)
endfunction()

function(library name type file)
  add_library(${name} ${type})
  report(${name} ${name} ${file})
  parka_add_kernels(${name} ${file} ${ARGN})
endfunction()

# Two files of one name in one target, one of them launched from two .c files and added twice.
report(layouts left left/kernels.h)
report(layouts left_again right/../left/kernels.h)
report(layouts right right/kernels.h)
parka_add_kernels(layouts left/kernels.h right/kernels.h left/kernels.h)

# The same files again, in libraries. Each library's definitions reach its own variants.
library(static_left STATIC left/kernels.h)
library(static_right STATIC right/kernels.h)
library(shared_left SHARED left/kernels.h)
library(shared_right SHARED right/kernels.h)
target_compile_definitions(static_right PRIVATE RIGHT=3)
target_compile_options(shared_right PRIVATE -DRIGHT=4)
library(host_only STATIC left/kernels.h SPACES serial openmp)
library(objects OBJECT right/kernels.h)
library(objects_in_static OBJECT left/kernels.h)
library(objects_in_shared OBJECT left/kernels.h)

# A file that is added for the host only, but includes one that is added for every space.
add_library(included STATIC)
report(included included left/kernels.h)
parka_add_kernels(included left/kernels.h)
parka_add_kernels(included includer.h SPACES serial)

add_library(forgotten STATIC)
report(forgotten forgotten left/kernels.h)

add_custom_command(OUTPUT made.h DEPENDS right/kernels.h VERBATIM
                   COMMAND ${CMAKE_COMMAND} -E copy ${PROJECT_SOURCE_DIR}/right/kernels.h made.h)
library(generated STATIC ${PROJECT_BINARY_DIR}/made.h)

add_library(other_folder STATIC)
report(other_folder other_folder left/kernels.h)
add_subdirectory(later)

target_link_libraries(layouts PRIVATE static_left static_right shared_left shared_right host_only
                                      objects archive module included forgotten generated other_folder)
