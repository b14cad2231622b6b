if(NOT cuda IN_LIST PARKA_SPACES)
  return()
endif()

add_executable(test_cuda_device cuda_device.c)
target_link_libraries(test_cuda_device PRIVATE parka_test_main parka::cuda_runtime)

# Its kernel has machine code for sm_75 alone, and no PTX.
get_property(flags GLOBAL PROPERTY PARKA_cuda_FLAGS)
set(other_flags ${flags})
list(FILTER other_flags EXCLUDE REGEX "^-(gencode|arch)=")
set_property(GLOBAL PROPERTY PARKA_cuda_FLAGS ${other_flags} -gencode=arch=compute_75,code=sm_75)
parka_add_kernels(test_cuda_device sm_75_kernels.h SPACES cuda)
set_property(GLOBAL PROPERTY PARKA_cuda_FLAGS ${flags})

_parka_add_test(cuda_device.cuda cuda PARKA_SPACE=cuda test_cuda_device)
