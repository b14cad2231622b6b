cmake_minimum_required(VERSION 4.4)

file(STRINGS core/src/parka/version.h version REGEX "^#define PARKA_VERSION_")
string(REGEX MATCHALL "[0-9]+" version "${version}")
list(JOIN version "." version)
project(
  parka
  VERSION ${version}
  DESCRIPTION "Parallel patterns in C, for CPUs and GPUs"
  LANGUAGES C)

include(GNUInstallDirs)
include(cmake/ParkaOptions.cmake)
include(cmake/ParkaSpaces.cmake)
include(cmake/ParkaKernels.cmake)

if(PARKA_BUILD_TESTS)
  enable_language(CXX)
  enable_testing()
  include(cmake/ParkaTesting.cmake)
endif()

add_subdirectory(core)
add_subdirectory(backends)
add_subdirectory(mpi)
add_subdirectory(tools/info)
if(PARKA_BUILD_EXAMPLES)
  add_subdirectory(examples)
endif()
if(PARKA_BUILD_TESTS)
  add_subdirectory(core/unit_test)
endif()
option(PARKA_BUILD_BENCHMARKS "Build the benchmarks, which need OpenMP" OFF)
if(PARKA_BUILD_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
if(PARKA_BUILD_TESTS AND PARKA_TEST_PACKAGE)
  add_subdirectory(tests)
endif()
if(PROJECT_IS_TOP_LEVEL AND TARGET parka-me)
  add_custom_target(demo COMMAND parka-me bench --process gg_ttggg USES_TERMINAL)
endif()

include(cmake/ParkaInstall.cmake)
