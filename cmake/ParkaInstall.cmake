# The installed library, headers, CMake package, pkg-config file and make fragment. All of it can be
# moved.

include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/parka)

install(TARGETS parka EXPORT parka)
install(DIRECTORY core/src/parka backends/host/parka backends/gpu/parka TYPE INCLUDE)
foreach(vendor cuda hip)
  install(DIRECTORY backends/${vendor}/parka DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/parka/${vendor})
  foreach(fact COMPILER HOST_COMPILER PREFIX ARCHITECTURES)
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

set(gpu_libraries)
foreach(vendor cuda hip)
  if(vendor IN_LIST PARKA_SPACES)
    get_target_property(libraries parka::${vendor}_runtime INTERFACE_LINK_LIBRARIES)
    list(TRANSFORM libraries PREPEND -l REGEX "^[^/]+$")
    list(APPEND gpu_libraries ${libraries})
  endif()
endforeach()
list(JOIN gpu_libraries " " gpu_libraries)

# A static library's own dependencies go in Libs: nobody should have to know to say --static.
set(pc_libraries -lm)
if(library_type STREQUAL "STATIC_LIBRARY")
  string(APPEND pc_libraries " -pthread -ldl ${gpu_libraries}")
  if(openmp IN_LIST PARKA_SPACES)
    string(APPEND pc_libraries " ${OpenMP_C_FLAGS}")
  endif()
endif()
if(PARKA_CHECKED)
  set(pc_definitions " -DPARKA_CHECKED=1")
endif()
list(JOIN PARKA_SPACES " " pc_spaces)
file(RELATIVE_PATH pc_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/parka.pc.in parka.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/parka.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# The make fragment compiles each variant with the flags that parka_add_kernels would use.
_parka_variants("${PARKA_SPACES}" variants)
set(mk_variables "")
foreach(variant IN LISTS variants)
  string(TOUPPER ${variant} VARIANT)
  if(variant IN_LIST PARKA_SPACES)
    get_property(flags GLOBAL PROPERTY PARKA_${variant}_FLAGS)
    string(APPEND mk_variables "PARKA_${VARIANT}_COMPILER ?= ${${variant}_COMPILER}\n")
  else()
    _parka_host_flags(${variant} flags)
  endif()
  list(JOIN flags " " flags)
  string(APPEND mk_variables "parka_${variant}_flags := ${flags}\n")
endforeach()
list(JOIN variants " " mk_variants)
get_property(mk_gcc_flags GLOBAL PROPERTY PARKA_GNU_FLAGS)
list(JOIN mk_gcc_flags " " mk_gcc_flags)
configure_file(cmake/parka.mk.in parka.mk.in @ONLY)
file(GENERATE OUTPUT parka$<CONFIG>.mk INPUT ${PROJECT_BINARY_DIR}/parka.mk.in)
install(FILES ${PROJECT_BINARY_DIR}/parka$<CONFIG>.mk DESTINATION ${CMAKE_INSTALL_LIBDIR}/parka
        RENAME parka.mk)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_CONTACT "The Parka developers")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_SOURCE_IGNORE_FILES "/\\.git" "^${PROJECT_SOURCE_DIR}/(build[^/]*|install)/")
  set(CPACK_VERBATIM_VARIABLES ON)
  include(CPack)
endif()
