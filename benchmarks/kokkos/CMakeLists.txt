# What needs Kokkos, in a folder of its own: a CUDA build of Kokkos takes over the compiler here.
find_package(Kokkos QUIET COMPONENTS separable_compilation)
if(NOT Kokkos_FOUND)
  message(STATUS "Parka: no Kokkos form of the benchmarks: set Kokkos_ROOT to an installed Kokkos")
  return()
endif()
if(Kokkos_ENABLE_CUDA AND NOT cuda IN_LIST PARKA_SPACES)
  message(FATAL_ERROR "${Kokkos_DIR} is a CUDA build of Kokkos, and this Parka has no cuda space")
endif()
kokkos_compilation(DIRECTORY .)
set(CMAKE_CXX_STANDARD 20) # the newest that nvcc 13.0 has
# Parka's warnings are for Parka's code, and most of what compiles here is Kokkos's.
set_directory_properties(PROPERTIES COMPILE_OPTIONS "")

add_library(bench_kokkos STATIC form.cpp)
target_link_libraries(bench_kokkos PRIVATE Kokkos::kokkos)

target_link_libraries(parka-bench PRIVATE bench_kokkos)
target_compile_definitions(parka-bench PRIVATE BENCH_HAS_KOKKOS)
kokkos_compilation(TARGET parka-bench)
