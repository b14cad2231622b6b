cmake_minimum_required(VERSION 3.25...4.4)
project(heat LANGUAGES C)

if(NOT TARGET parka::parka)
  find_package(parka REQUIRED)
endif()
if(NOT TARGET parka::mpi)
  message(STATUS "Parka: no heat example: it needs parka::mpi")
  return()
endif()

add_executable(heat main.c)
target_link_libraries(heat PRIVATE parka::mpi)
parka_add_kernels(heat kernels.h)
