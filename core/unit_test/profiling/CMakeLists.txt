find_package(Python3 3.10 QUIET COMPONENTS Interpreter)
if(NOT Python3_FOUND)
  message(STATUS "Parka: no tests of profiling: they need Python")
  return()
endif()

add_executable(profiled profiled.c)
target_compile_definitions(profiled PRIVATE _GNU_SOURCE)
target_link_libraries(profiled PRIVATE parka::parka Threads::Threads)
parka_add_kernels(profiled profiled_kernels.h)

add_library(kokkos_listener MODULE kokkos_listener.c)
# A tool shares only the layout of its structs with Parka, and this check compares their names.
target_compile_options(kokkos_listener PRIVATE $<$<C_COMPILER_ID:Clang>:-fno-sanitize=function>)
set(files $<TARGET_FILE:profiled> $<TARGET_FILE:kokkos_listener>)

# Stand-ins for the vendors' profilers.
if(cuda IN_LIST PARKA_SPACES)
  add_library(nvtx_listener MODULE nvtx_listener.c)
  target_include_directories(
    nvtx_listener SYSTEM PRIVATE $<TARGET_PROPERTY:parka::cuda_runtime,INTERFACE_INCLUDE_DIRECTORIES>)
  list(APPEND files $<TARGET_FILE:nvtx_listener>)
endif()
if(hip IN_LIST PARKA_SPACES)
  add_library(roctx_listener MODULE roctx_listener.c)
  set_target_properties(roctx_listener PROPERTIES OUTPUT_NAME rocprofiler-sdk-roctx)
  list(APPEND files $<TARGET_FILE:roctx_listener>)
endif()

parka_add_space_test(profiling ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_profiling.py
                     ${files})
