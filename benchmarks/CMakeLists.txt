enable_language(CXX)
find_package(OpenMP REQUIRED COMPONENTS C)
include_directories(.)
add_compile_definitions(_GNU_SOURCE)

add_executable(parka-bench harness/cases.c harness/data.c harness/main.c harness/measure.c
                           harness/report.c forms/parka.c)
parka_add_kernels(parka-bench harness/data_kernels.h forms/parka_kernels.h)
target_link_libraries(parka-bench PRIVATE parka::parka OpenMP::OpenMP_C)

# The hand-written host form, once for each of Parka's vector levels.
set(levels baseline)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  list(APPEND levels avx2 avx512)
  target_compile_definitions(parka-bench PRIVATE BENCH_HAS_VECTOR_LEVELS)
endif()
set(avx2_flags -march=x86-64-v3)
set(avx512_flags -march=x86-64-v4 -mprefer-vector-width=512)
foreach(level IN LISTS levels)
  add_library(bench_openmp_${level} OBJECT forms/openmp.c)
  target_compile_definitions(bench_openmp_${level} PRIVATE BENCH_FORM=bench_openmp_${level})
  target_compile_options(bench_openmp_${level} PRIVATE -ffp-contract=fast ${${level}_flags})
  target_link_libraries(bench_openmp_${level} PRIVATE OpenMP::OpenMP_C)
  target_link_libraries(parka-bench PRIVATE bench_openmp_${level})
endforeach()

add_executable(parka-startup startup/parka.c)
parka_add_kernels(parka-startup startup/kernels.h)
target_link_libraries(parka-startup PRIVATE parka::parka)
add_executable(parka-startup-openmp startup/openmp.c)
target_link_libraries(parka-startup-openmp PRIVATE OpenMP::OpenMP_C)
add_dependencies(parka-bench parka-startup parka-startup-openmp)

if(cuda IN_LIST PARKA_SPACES)
  add_executable(parka-startup-cuda)
  parka_add_gpu_source(parka-startup-cuda cuda startup/cuda.cu)
  set_target_properties(parka-startup-cuda PROPERTIES LINKER_LANGUAGE C)
  target_link_libraries(parka-startup-cuda PRIVATE parka::cuda_runtime)
  add_dependencies(parka-bench parka-startup-cuda)

  parka_add_gpu_source(parka-bench cuda forms/cuda.cu)
  target_sources(parka-bench PRIVATE forms/parallel_copy.c)
  target_compile_definitions(parka-bench PRIVATE BENCH_HAS_CUDA)
endif()

add_subdirectory(kokkos)
add_subdirectory(conjugate_gradients)

add_custom_target(
  benchmark COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run.py $<TARGET_FILE_DIR:parka-bench>
                    ${CMAKE_CURRENT_BINARY_DIR}/results USES_TERMINAL VERBATIM)
add_dependencies(benchmark parka-bench)

if(PARKA_BUILD_TESTS)
  parka_add_space_test(benchmarks parka-bench --check)
endif()
