# The Kokkos twin of ../parka, for compile_time.py.
cmake_minimum_required(VERSION 4.4)
project(first_program LANGUAGES CXX)

set(CMAKE_CXX_EXTENSIONS OFF)
# The scan would count against Kokkos, and its nvcc wrapper cannot run one.
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
find_package(Kokkos REQUIRED)

add_executable(first_program main.cpp)
target_link_libraries(first_program PRIVATE Kokkos::kokkos)
