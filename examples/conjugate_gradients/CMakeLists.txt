cmake_minimum_required(VERSION 4.4)
project(conjugate_gradients LANGUAGES C)
set(CMAKE_C_STANDARD 23)

if(NOT TARGET parka::parka)
  find_package(parka REQUIRED)
endif()

add_executable(conjugate_gradients main.c poisson.c solver.c)
target_link_libraries(conjugate_gradients PRIVATE parka::parka)
parka_add_kernels(conjugate_gradients poisson_kernels.h solver_kernels.h)
