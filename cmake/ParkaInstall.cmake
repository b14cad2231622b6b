# The installed library, headers, CMake package and pkg-config file. All of it can be moved.

include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/parka)

install(TARGETS parka EXPORT parka)
install(DIRECTORY core/src/parka backends/host/parka backends/gpu/parka TYPE INCLUDE)
foreach(vendor cuda hip)
  install(DIRECTORY backends/${vendor}/parka DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/parka/${vendor})
  foreach(fact COMPILER PREFIX ARCHITECTURES)
    get_property(${vendor}_${fact} GLOBAL PROPERTY PARKA_${vendor}_${fact})
  endforeach()
endforeach()

get_target_property(library_type parka TYPE)
configure_package_config_file(cmake/parka-config.cmake.in parka-config.cmake
                              INSTALL_DESTINATION ${package_dir} PATH_VARS CMAKE_INSTALL_INCLUDEDIR)
write_basic_package_version_file(parka-config-version.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT parka NAMESPACE parka:: FILE parka-targets.cmake DESTINATION ${package_dir})
install(FILES ${PROJECT_BINARY_DIR}/parka-config.cmake
              ${PROJECT_BINARY_DIR}/parka-config-version.cmake cmake/ParkaCuda.cmake
              cmake/ParkaHip.cmake cmake/ParkaKernels.cmake cmake/variant.c.in
        DESTINATION ${package_dir})

# A static library's own dependencies go in Libs: nobody should have to know to say --static.
set(pc_libraries -lm)
if(library_type STREQUAL "STATIC_LIBRARY")
  list(APPEND pc_libraries -pthread -ldl)
  if(openmp IN_LIST PARKA_SPACES)
    list(APPEND pc_libraries -fopenmp)
  endif()
  foreach(vendor cuda hip)
    if(vendor IN_LIST PARKA_SPACES)
      get_target_property(libraries parka::${vendor}_runtime INTERFACE_LINK_LIBRARIES)
      list(TRANSFORM libraries PREPEND -l REGEX "^[^/]+$")
      list(APPEND pc_libraries ${libraries})
    endif()
  endforeach()
endif()
list(JOIN pc_libraries " " pc_libraries)
if(PARKA_CHECKED)
  set(pc_definitions " -DPARKA_CHECKED=1")
endif()
file(RELATIVE_PATH pc_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/parka.pc.in parka.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/parka.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
