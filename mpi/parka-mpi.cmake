# Defines parka::mpi where MPI is found. A project that does not link it needs no MPI.
find_package(MPI QUIET COMPONENTS C)
set(parka_mpi_FOUND ${MPI_C_FOUND})
if(MPI_C_FOUND)
  include(${CMAKE_CURRENT_LIST_DIR}/parka-mpi-targets.cmake)
elseif(parka_FIND_REQUIRED_mpi)
  set(parka_NOT_FOUND_MESSAGE "parka::mpi needs MPI, and none was found; set MPI_C_COMPILER")
endif()
