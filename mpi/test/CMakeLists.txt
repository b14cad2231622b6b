# parka_add_mpi_test(<name> <ranks> <program> <argument>...)
#
# Runs the program, a target or a path, on each built space and each number in the list `ranks`, as
# <name>.<ranks>.<space>. The ranks stay on this machine, and may outnumber its cores.
function(parka_add_mpi_test name ranks program)
  set(environment
      OMPI_ALLOW_RUN_AS_ROOT=1
      OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
      OMPI_MCA_rmaps_base_oversubscribe=1
      OMPI_MCA_hwloc_base_binding_policy=none
      OMPI_MCA_mpi_yield_when_idle=1
      OMPI_MCA_pml=ob1
      OMPI_MCA_btl=self,vader
      OMPI_MCA_btl_vader_single_copy_mechanism=none
      OMPI_MCA_oob_tcp_if_include=lo
      OMPI_MCA_plm_rsh_agent=false
      OMPI_MCA_odls_base_sigkill_timeout=0
      PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe
      HYDRA_IFACE=lo
      # MPI libraries keep memory until the process ends.
      LSAN_OPTIONS=detect_leaks=0)
  if(TARGET ${program})
    set(program $<TARGET_FILE:${program}>)
  endif()
  foreach(count IN LISTS ranks)
    foreach(space IN LISTS PARKA_SPACES)
      _parka_add_test(
        ${name}.${count}.${space} ${space} "PARKA_SPACE=${space};${environment}"
        ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} ${count} ${MPIEXEC_PREFLAGS} ${program}
        ${MPIEXEC_POSTFLAGS} ${ARGN})
      set_property(TEST ${name}.${count}.${space} APPEND PROPERTY LABELS mpi)
      set_tests_properties(${name}.${count}.${space} PROPERTIES PROCESSORS ${count} TIMEOUT 120)
    endforeach()
  endforeach()
endfunction()

add_executable(test_mpi world.c reduce.c exchange.c)
target_link_libraries(test_mpi PRIVATE parka_test_main parka::mpi)
parka_add_kernels(test_mpi mpi_kernels.h)
# Three ranks are the fewest that are not a power of two.
parka_add_mpi_test(mpi "1;2;3;4" test_mpi --gtest_brief=1)
