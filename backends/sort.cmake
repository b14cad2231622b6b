# Sorting and compaction on GPUs: CUB, which comes with the CUDA toolkit, and rocPRIM.

block()
  # As a system folder, and a late one: it may be /usr/include.
  if(PARKA_ROCPRIM_INCLUDE_DIR)
    list(APPEND PARKA_HIP_FLAGS -idirafter${PARKA_ROCPRIM_INCLUDE_DIR})
  endif()
  foreach(vendor cuda hip)
    if(vendor IN_LIST PARKA_SPACES)
      parka_add_gpu_source(parka ${vendor} gpu/gpu_sort_library.cpp)
    endif()
  endforeach()
endblock()
