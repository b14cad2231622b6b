# GoogleTest, and the functions that run a test on every built space.

include(FetchContent)
set(INSTALL_GTEST OFF)
set(BUILD_GMOCK OFF)
FetchContent_Declare(
  googletest
  GIT_REPOSITORY https://github.com/google/googletest.git
  GIT_TAG 063de7e9578f82b369302001269680b4b1553359 # 1.18.0
  SYSTEM FIND_PACKAGE_ARGS NAMES GTest GLOBAL)
block()
  # Parka's warnings are for Parka's code.
  get_directory_property(options COMPILE_OPTIONS)
  set_directory_properties(PROPERTIES COMPILE_OPTIONS "")
  FetchContent_MakeAvailable(googletest)
  set_directory_properties(PROPERTIES COMPILE_OPTIONS "${options}")
endblock()

# The main function of every suite whose tests are written in C.
add_library(parka_test_main STATIC ${PROJECT_SOURCE_DIR}/core/unit_test/harness/main.cpp
                                   ${PROJECT_SOURCE_DIR}/core/unit_test/harness/test.c)
target_include_directories(parka_test_main PUBLIC ${PROJECT_SOURCE_DIR}/core/unit_test/harness)
target_compile_definitions(parka_test_main PUBLIC _GNU_SOURCE)
target_link_libraries(parka_test_main PUBLIC parka::parka Threads::Threads PRIVATE GTest::gtest)

function(_parka_add_test name label environment)
  if(PARKA_DEVICE_ASAN)
    list(APPEND environment HSA_XNACK=1)
  endif()
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES LABELS ${label} ENVIRONMENT "${environment}"
                                          SKIP_RETURN_CODE 77 TIMEOUT 600)
endfunction()

# parka_add_emulator_test(<name> <command>...)
#
# Runs the command on the emulator at each wave width. That is no pass on HIP, nor labelled as one.
function(parka_add_emulator_test name)
  set(common PARKA_SPACE=hip PARKA_TEST_SMALL=1)
  # On a small device loops stride. An MI210's 104 processors give reductions many blocks.
  _parka_add_test(${name}.wave32 wave32 "${common};PARKA_EMULATOR_WAVE=32" ${ARGN})
  _parka_add_test(${name}.wave64 wave64
                  "${common};PARKA_EMULATOR_WAVE=64;PARKA_EMULATOR_PROCESSORS=104" ${ARGN})
endfunction()

# parka_add_space_test(<name> <command>...)
#
# Runs the command with PARKA_SPACE set to each built space, and on Serial at each lower vector level
# too. A command that exits with 77 shows as skipped.
function(parka_add_space_test name)
  foreach(space IN LISTS PARKA_SPACES)
    if(space STREQUAL "hip" AND PARKA_TEST_EMULATOR)
      parka_add_emulator_test(${name} ${ARGN})
    elseif(space STREQUAL "hip" AND PARKA_TEST_HIP_ON_NVIDIA)
      _parka_add_test(${name}.hip-nvidia hip-nvidia PARKA_SPACE=hip ${ARGN})
    else()
      _parka_add_test(${name}.${space} ${space} PARKA_SPACE=${space} ${ARGN})
    endif()
  endforeach()
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    foreach(level baseline avx2)
      _parka_add_test(${name}.serial.${level} serial
                      "PARKA_SPACE=serial;PARKA_VECTOR_LEVEL=${level}" ${ARGN})
    endforeach()
  endif()
endfunction()

# parka_add_suite(<name> <source>...)
#
# A program of C tests, called test_<name>. Sources that end in _kernels.h are kernel files.
function(parka_add_suite name)
  add_executable(test_${name} ${ARGN})
  target_link_libraries(test_${name} PRIVATE parka_test_main)
  set(kernels ${ARGN})
  list(FILTER kernels INCLUDE REGEX "_kernels\\.h$")
  if(kernels)
    parka_add_kernels(test_${name} ${kernels})
  endif()
  parka_add_space_test(${name} test_${name})
  if(openmp IN_LIST PARKA_SPACES)
    _parka_add_test(${name}.openmp.async openmp
                    "PARKA_SPACE=openmp;PARKA_TEST_ASYNC=1;OMP_NUM_THREADS=3" test_${name})
  endif()
endfunction()
