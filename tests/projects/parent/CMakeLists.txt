# Builds Parka and then PROGRAM, whose find_package(parka) must not look any further.
cmake_minimum_required(VERSION 4.4)
project(parent LANGUAGES C)

if(PARKA_URL)
  include(FetchContent)
  FetchContent_Declare(parka GIT_REPOSITORY ${PARKA_URL} GIT_TAG main OVERRIDE_FIND_PACKAGE)
  FetchContent_MakeAvailable(parka)
else()
  add_subdirectory(${PARKA_FOLDER} parka)
  file(TOUCH ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/parka-config.cmake)
endif()
add_subdirectory(${PROGRAM} program)

if(CMAKE_BUILD_TYPE OR CMAKE_CXX_COMPILER_LOADED OR CMAKE_C_STANDARD OR DEFINED BUILD_TESTING)
  message(FATAL_ERROR "Parka changed its parent's settings")
endif()
