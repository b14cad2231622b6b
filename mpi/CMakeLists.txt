# parka::mpi. Where it is not built, the target does not exist.

set(PARKA_ENABLE_MPI AUTO CACHE STRING "Build parka::mpi: AUTO, ON or OFF")
set_property(CACHE PARKA_ENABLE_MPI PROPERTY STRINGS AUTO ON OFF)
string(TOUPPER "${PARKA_ENABLE_MPI}" wanted)
if(NOT wanted MATCHES "^(AUTO|ON|OFF|TRUE|FALSE|YES|NO|1|0)$")
  message(FATAL_ERROR "PARKA_ENABLE_MPI is '${PARKA_ENABLE_MPI}', "
                      "and the valid values are AUTO, ON, OFF")
elseif(NOT wanted)
  return()
endif()

find_package(MPI 3.0 QUIET COMPONENTS C GLOBAL)
if(NOT MPI_C_FOUND)
  set(problem "no MPI of version 3.0 or later was found; set MPI_C_COMPILER")
  if(NOT wanted STREQUAL "AUTO")
    message(FATAL_ERROR "PARKA_ENABLE_MPI is on, but ${problem}")
  endif()
  message(STATUS "Parka: no parka::mpi: ${problem}")
  return()
endif()

add_library(parka_mpi src/calls.c src/exchange.c src/reduce.c src/staging.c)
add_library(parka::mpi ALIAS parka_mpi)
set_target_properties(
  parka_mpi PROPERTIES EXPORT_NAME mpi VERSION ${PROJECT_VERSION}
                       SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_include_directories(parka_mpi PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_compile_definitions(parka_mpi PRIVATE _GNU_SOURCE)
target_link_libraries(parka_mpi PUBLIC parka::parka MPI::MPI_C)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/parka)
install(TARGETS parka_mpi EXPORT parka-mpi)
install(DIRECTORY parka TYPE INCLUDE)
install(EXPORT parka-mpi NAMESPACE parka:: FILE parka-mpi-targets.cmake DESTINATION ${package_dir})
install(FILES parka-mpi.cmake DESTINATION ${package_dir})
configure_file(parka-mpi.pc.in parka-mpi.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/parka-mpi.pc
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(PARKA_BUILD_TESTS)
  add_subdirectory(test)
endif()
