# Each vendor's annotations for its profilers. Neither adds a library to link.
foreach(vendor cuda hip)
  if(vendor IN_LIST PARKA_SPACES)
    target_sources(parka_${vendor}_objects PRIVATE ${CMAKE_CURRENT_LIST_DIR}/${vendor}/ranges.c)
  endif()
endforeach()
