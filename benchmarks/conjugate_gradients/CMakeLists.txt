# Times the example's own solver.
set(example ${PROJECT_SOURCE_DIR}/examples/conjugate_gradients)
add_executable(parka-bench-cg main.c ${example}/poisson.c ${example}/solver.c)
parka_add_kernels(parka-bench-cg ${example}/poisson_kernels.h ${example}/solver_kernels.h)
target_include_directories(parka-bench-cg PRIVATE ${example})
target_link_libraries(parka-bench-cg PRIVATE parka::parka)

if(cuda IN_LIST PARKA_SPACES)
  parka_add_gpu_source(parka-bench-cg cuda cuda.cu)
  target_compile_definitions(parka-bench-cg PRIVATE HAS_CUDA)
endif()

add_subdirectory(kokkos)
