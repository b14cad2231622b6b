# Builds the HIP space with nvcc, through HIP's NVIDIA platform. It needs HIP's headers and no more.

find_path(PARKA_HIP_INCLUDE_DIR hip/nvidia_detail/nvidia_hip_runtime.h REQUIRED)
set(problem "")
parka_find_cuda(problem)
if(problem)
  message(FATAL_ERROR "PARKA_TEST_HIP_ON_NVIDIA is on, but ${problem}")
endif()

foreach(fact COMPILER ARCHITECTURES FLAGS)
  get_property(value GLOBAL PROPERTY PARKA_cuda_${fact})
  set_property(GLOBAL PROPERTY PARKA_hip_${fact} ${value})
  set_property(GLOBAL PROPERTY PARKA_cuda_${fact})
endforeach()
set(PARKA_ENABLE_CUDA OFF)
set(PARKA_HIP_FLAGS ${PARKA_CUDA_FLAGS})

set(folders ${CMAKE_CURRENT_LIST_DIR} ${PARKA_HIP_INCLUDE_DIR})
list(REMOVE_ITEM folders ${CMAKE_C_IMPLICIT_INCLUDE_DIRECTORIES})
list(TRANSFORM folders PREPEND -isystem= OUTPUT_VARIABLE flags)
set_property(GLOBAL PROPERTY PARKA_hip_HEADERS ${CMAKE_CURRENT_LIST_DIR})
set_property(GLOBAL APPEND PROPERTY PARKA_hip_FLAGS -D__HIP_PLATFORM_NVIDIA__ ${flags}
                                    -isystem=${PROJECT_SOURCE_DIR}/backends/hip)

add_library(parka::hip_runtime INTERFACE IMPORTED GLOBAL)
target_include_directories(parka::hip_runtime INTERFACE ${folders})
target_compile_definitions(parka::hip_runtime INTERFACE __HIP_PLATFORM_NVIDIA__)
target_link_libraries(parka::hip_runtime INTERFACE parka::cuda_runtime)
