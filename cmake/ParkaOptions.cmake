# The options of Parka's own build, and the flags that follow from them.

foreach(space OPENMP CUDA HIP)
  set(PARKA_ENABLE_${space} AUTO CACHE STRING "Build the ${space} space: AUTO, ON or OFF")
  set_property(CACHE PARKA_ENABLE_${space} PROPERTY STRINGS AUTO ON OFF)
endforeach()
set(PARKA_DEFAULT_SPACE auto CACHE STRING "The space to use when PARKA_SPACE is unset")
set_property(CACHE PARKA_DEFAULT_SPACE PROPERTY STRINGS auto serial openmp cuda hip)

option(PARKA_BUILD_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(PARKA_CHECKED "Test every index of views, collections, scratch and bins" OFF)
option(PARKA_WARNINGS_AS_ERRORS "Fail on any warning in Parka's own code" OFF)
option(PARKA_ALLOW_OLD_COMPILER "Accept a C compiler before GCC 16 or Clang 22" OFF)
option(PARKA_ALLOW_UNSAFE_ROCM "Accept a ROCm that is known to miscompile" OFF)
option(PARKA_TEST_EMULATOR "For Parka's tests: run the GPU code on the CPU, in HIP's place" OFF)
option(PARKA_TEST_HIP_ON_NVIDIA "For Parka's tests: build the HIP space for NVIDIA's cards" OFF)
set(PARKA_SANITIZE OFF CACHE STRING "The sanitizer: OFF, address (with undefined) or thread")
set_property(CACHE PARKA_SANITIZE PROPERTY STRINGS OFF address thread)

# Inside another project, BUILD_TESTING is about that project's tests.
set(PARKA_BUILD_TESTS OFF)
if(PROJECT_IS_TOP_LEVEL)
  option(BUILD_SHARED_LIBS "Build shared libraries" OFF)
  option(BUILD_TESTING "Build the tests, which needs a C++ compiler" ON)
  option(PARKA_TEST_PACKAGE "Add the tests of the build and the package, which need Python" OFF)
  set(PARKA_BUILD_TESTS ${BUILD_TESTING})
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
  endif()
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  list(APPEND CMAKE_INSTALL_RPATH $ORIGIN $ORIGIN/${bin_to_lib})
endif()

# A GPU node may have only the older compiler that nvcc or ROCm needs, hence the option.
set(least_GNU 16)
set(least_Clang 22)
set(least "${least_${CMAKE_C_COMPILER_ID}}")
if(least AND CMAKE_C_COMPILER_VERSION VERSION_LESS least AND NOT PARKA_ALLOW_OLD_COMPILER)
  message(FATAL_ERROR "${CMAKE_C_COMPILER} is version ${CMAKE_C_COMPILER_VERSION}, and Parka needs "
                      "GCC ${least_GNU} or Clang ${least_Clang}: set CMAKE_C_COMPILER, or set "
                      "PARKA_ALLOW_OLD_COMPILER=ON to try this one")
endif()

set(CMAKE_C_STANDARD 23)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

add_compile_options(
  -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wundef -Wformat=2 -Wvla
  # clang also warns of every NAN and INFINITY that is stored in a double.
  $<$<C_COMPILER_ID:GNU>:-Wdouble-promotion>
  "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
  $<$<BOOL:${PARKA_WARNINGS_AS_ERRORS}>:-Werror>
  # Speed is the point, so a parent project without a build type still gets an optimised Parka.
  $<$<CONFIG:>:-O3>)
set(PARKA_CUDA_FLAGS -Xcompiler=-Wall,-Wextra)
set(PARKA_HIP_FLAGS -Wall -Wextra -Wshadow)
if(PARKA_WARNINGS_AS_ERRORS)
  list(APPEND PARKA_CUDA_FLAGS -Werror=all-warnings)
  list(APPEND PARKA_HIP_FLAGS -Werror)
endif()
