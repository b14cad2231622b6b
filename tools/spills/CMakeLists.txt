# Tests that no kernel of the runtime, and no pattern by itself, spills registers on gfx90a.

get_property(compiler GLOBAL PROPERTY PARKA_hip_COMPILER)
get_property(flags GLOBAL PROPERTY PARKA_hip_FLAGS)
list(FILTER flags EXCLUDE REGEX "^--offload-arch=|CONFIG")
set(headers core/src backends/gpu backends/hip)
list(TRANSFORM headers PREPEND -I${PROJECT_SOURCE_DIR}/)

function(add_spill_test file)
  cmake_path(GET file STEM name)
  string(REPLACE _kernels "" name ${name})
  add_test(NAME spills.${name}
           COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/check.cmake -- ${compiler} ${flags}
                   --offload-arch=gfx90a -O3 ${headers} -DPARKA_DEVICE_PASS=1 -DPARKA_VARIANT=hip
                   -DPARKA_UNIT=spills -DPARKA_TARGET=spills ${file})
  set_tests_properties(spills.${name} PROPERTIES LABELS spills ${ARGN})
endfunction()

file(GLOB runtime CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/core/src/*/*_kernels.h)
foreach(file ${runtime} ${CMAKE_CURRENT_SOURCE_DIR}/pattern_kernels.h)
  add_spill_test(${file})
endforeach()
add_spill_test(${CMAKE_CURRENT_SOURCE_DIR}/planted_kernels.h PASS_REGULAR_EXPRESSION
               "These kernels spill registers: hoard\n")
