file(GLOB sources CONFIGURE_DEPENDS src/*/*.c)
file(GLOB kernels CONFIGURE_DEPENDS src/*/*_kernels.h)

add_library(parka ${sources})
add_library(parka::parka ALIAS parka)
parka_add_kernels(parka ${kernels})
set_target_properties(
  parka PROPERTIES VERSION ${PROJECT_VERSION}
                   SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
# The library is C23, but its headers ask no more of a program than C11.
target_compile_features(parka PUBLIC c_std_11)
target_include_directories(parka PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/src>
                                        $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_definitions(
  parka
  PUBLIC $<$<BOOL:${PARKA_CHECKED}>:PARKA_CHECKED=1>
  PRIVATE _GNU_SOURCE PARKA_CONFIGURED_SPACE="${PARKA_CONFIGURED_SPACE}")
target_link_libraries(parka PUBLIC m PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
# Exit handlers and queue threads run its code until the process ends.
target_link_options(parka PRIVATE LINKER:-z,nodelete)
target_link_options(parka PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
