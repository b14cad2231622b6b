# Sorting and compaction on GPUs: CUB, which comes with the CUDA toolkit, and rocPRIM.

get_property(hip_headers GLOBAL PROPERTY PARKA_hip_HEADERS)
if(hip IN_LIST PARKA_SPACES AND hip_headers STREQUAL "${CMAKE_CURRENT_LIST_DIR}/hip")
  find_path(PARKA_ROCPRIM_INCLUDE_DIR rocprim/rocprim.hpp HINTS ${PARKA_HIP_INCLUDE_DIR})
  if(NOT PARKA_ROCPRIM_INCLUDE_DIR)
    message(FATAL_ERROR "Parka's HIP space sorts with rocPRIM, and rocprim/rocprim.hpp was not "
                        "found. Install it (rocprim-dev in ROCm, librocprim-dev in Debian), set "
                        "PARKA_ROCPRIM_INCLUDE_DIR, or set PARKA_ENABLE_HIP=OFF.")
  endif()
endif()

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
