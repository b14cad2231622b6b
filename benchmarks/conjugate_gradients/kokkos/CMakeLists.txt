# A folder of its own, because a CUDA build of Kokkos takes over the compiler here.
find_package(Kokkos QUIET COMPONENTS separable_compilation)
if(NOT Kokkos_FOUND)
  return()
endif()
kokkos_compilation(DIRECTORY .)
set(CMAKE_CXX_STANDARD 20) # the newest that nvcc 13.0 has
set_directory_properties(PROPERTIES COMPILE_OPTIONS "")

add_library(bench_cg_kokkos STATIC kokkos.cpp)
target_include_directories(bench_cg_kokkos PRIVATE ..)
target_link_libraries(bench_cg_kokkos PRIVATE Kokkos::kokkos)

target_link_libraries(parka-bench-cg PRIVATE bench_cg_kokkos)
target_compile_definitions(parka-bench-cg PRIVATE HAS_KOKKOS)
kokkos_compilation(TARGET parka-bench-cg)
