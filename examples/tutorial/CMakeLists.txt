cmake_minimum_required(VERSION 4.4)
project(tutorial LANGUAGES C)
set(CMAKE_C_STANDARD 23)

if(NOT TARGET parka::parka)
  find_package(parka REQUIRED)
endif()

foreach(lesson 1_axpy 2_reduce 3_views 4_scan 5_teams 6_queues)
  add_executable(tutorial_${lesson} ${lesson}.c)
  target_link_libraries(tutorial_${lesson} PRIVATE parka::parka)
  parka_add_kernels(tutorial_${lesson} ${lesson}.h)
endforeach()
