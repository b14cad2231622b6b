# Decides which spaces this build has, and lists them in PARKA_SPACES.

include(${CMAKE_CURRENT_LIST_DIR}/ParkaCuda.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/ParkaHip.cmake)

find_package(Threads REQUIRED)

function(parka_find_openmp problem)
  find_package(OpenMP QUIET COMPONENTS C)
  if(NOT OpenMP_C_FOUND)
    set(${problem} "${CMAKE_C_COMPILER} has no OpenMP" PARENT_SCOPE)
  endif()
endfunction()

set_property(GLOBAL PROPERTY PARKA_cuda_HEADERS ${PROJECT_SOURCE_DIR}/backends/cuda)
set_property(GLOBAL PROPERTY PARKA_hip_HEADERS ${PROJECT_SOURCE_DIR}/backends/hip)

# Each of these defines parka::hip_runtime, and then AMD's HIP is not looked for.
if(PARKA_TEST_EMULATOR AND PARKA_TEST_HIP_ON_NVIDIA)
  message(FATAL_ERROR "PARKA_TEST_EMULATOR and PARKA_TEST_HIP_ON_NVIDIA both take HIP's place")
elseif(PARKA_TEST_EMULATOR)
  include(${PROJECT_SOURCE_DIR}/backends/emulator/Emulator.cmake)
elseif(PARKA_TEST_HIP_ON_NVIDIA)
  include(${PROJECT_SOURCE_DIR}/backends/hip/nvidia/HipOnNvidia.cmake)
endif()
if(PARKA_TEST_EMULATOR OR PARKA_TEST_HIP_ON_NVIDIA)
  set(PARKA_ENABLE_HIP ON)
  install(CODE [[message(FATAL_ERROR "This build has a stand-in for HIP, and is for tests only")]])
endif()

set(PARKA_SPACES serial)
foreach(space openmp cuda hip)
  string(TOUPPER ${space} SPACE)
  string(TOUPPER "${PARKA_ENABLE_${SPACE}}" wanted)
  if(NOT wanted MATCHES "^(AUTO|ON|OFF|TRUE|FALSE|YES|NO|1|0)$")
    message(FATAL_ERROR "PARKA_ENABLE_${SPACE} is '${PARKA_ENABLE_${SPACE}}', "
                        "and the valid values are AUTO, ON, OFF")
  endif()
  set(problem "PARKA_ENABLE_${SPACE} is off")
  if(wanted)
    set(problem "")
    cmake_language(CALL parka_find_${space} problem)
  endif()
  if(problem STREQUAL "")
    list(APPEND PARKA_SPACES ${space})
  elseif(wanted AND NOT wanted STREQUAL "AUTO")
    message(FATAL_ERROR "PARKA_ENABLE_${SPACE} is on, but ${problem}")
  else()
    set(PARKA_${space}_PROBLEM "${problem}")
  endif()
endforeach()

string(TOLOWER "${PARKA_DEFAULT_SPACE}" PARKA_CONFIGURED_SPACE)
if(NOT PARKA_CONFIGURED_SPACE STREQUAL "auto" AND NOT PARKA_CONFIGURED_SPACE IN_LIST PARKA_SPACES)
  list(JOIN PARKA_SPACES ", " valid)
  message(FATAL_ERROR "PARKA_DEFAULT_SPACE is '${PARKA_DEFAULT_SPACE}', "
                      "and the valid values in this build are auto, ${valid}")
endif()

include(${CMAKE_CURRENT_LIST_DIR}/ParkaSanitizers.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/ParkaSummary.cmake)
cmake_language(DEFER CALL parka_print_summary)
