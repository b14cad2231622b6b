file(GLOB host_sources CONFIGURE_DEPENDS host/*.c)
file(GLOB gpu_sources CONFIGURE_DEPENDS gpu/*.c)

target_sources(parka PRIVATE ${host_sources} serial/serial.c)
target_include_directories(parka PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/host>
                                        $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/gpu>)

if(openmp IN_LIST PARKA_SPACES)
  target_sources(parka PRIVATE openmp/openmp.c)
  target_link_libraries(parka PRIVATE OpenMP::OpenMP_C)
  target_compile_definitions(parka PRIVATE PARKA_HAS_openmp)
endif()

# The one GPU implementation is compiled once against each vendor's headers.
foreach(vendor cuda hip)
  if(NOT vendor IN_LIST PARKA_SPACES)
    continue()
  endif()
  add_library(parka_${vendor}_objects OBJECT ${gpu_sources})
  target_include_directories(parka_${vendor}_objects PRIVATE ${vendor} host gpu ../core/src)
  target_compile_definitions(parka_${vendor}_objects PRIVATE _GNU_SOURCE)
  target_link_libraries(parka_${vendor}_objects PRIVATE parka::${vendor}_runtime)
  target_sources(parka PRIVATE $<TARGET_OBJECTS:parka_${vendor}_objects>)
  target_compile_definitions(parka PRIVATE PARKA_HAS_${vendor})
  # Users' kernels call the vendor's runtime too. Its headers are not passed on.
  set_property(TARGET parka APPEND PROPERTY LINK_LIBRARIES $<LINK_ONLY:parka::${vendor}_runtime>)
  target_link_libraries(parka INTERFACE $<LINK_ONLY:parka::${vendor}_runtime>)
endforeach()

# A program that links a sanitized library needs the sanitizer's runtime.
target_link_options(parka INTERFACE ${PARKA_SANITIZER_FLAGS})

if(PARKA_TEST_EMULATOR)
  add_subdirectory(emulator)
endif()

include(ranges.cmake)

include(sort.cmake)

get_property(rocm GLOBAL PROPERTY PARKA_hip_PREFIX)
if(PARKA_BUILD_TESTS AND rocm)
  add_subdirectory(../tools/spills spills)
endif()
