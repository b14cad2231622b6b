# Keeps a test's ranks on this machine, where they may outnumber the cores.
set(PARKA_MPI_TEST_ENVIRONMENT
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
    LSAN_OPTIONS=detect_leaks=0
    CACHE INTERNAL "")

# parka_add_mpi_test(<name> <ranks> <program> <argument>...)
#
# Runs the program, a target or a path, on each built space and each number in the list `ranks`, as
# <name>.<ranks>.<space>.
function(parka_add_mpi_test name ranks program)
  if(TARGET ${program})
    set(program $<TARGET_FILE:${program}>)
  endif()
  foreach(count IN LISTS ranks)
    get_directory_property(earlier TESTS)
    parka_add_space_test(${name}.${count} ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} ${count}
                         ${MPIEXEC_PREFLAGS} ${program} ${MPIEXEC_POSTFLAGS} ${ARGN})
    get_directory_property(added TESTS)
    list(REMOVE_ITEM added ${earlier})
    set_property(TEST ${added} APPEND PROPERTY ENVIRONMENT ${PARKA_MPI_TEST_ENVIRONMENT})
    set_property(TEST ${added} APPEND PROPERTY LABELS mpi)
    set_tests_properties(${added} PROPERTIES PROCESSORS ${count} TIMEOUT 120)
  endforeach()
endfunction()

add_executable(test_mpi world.c reduce.c exchange.c)
target_link_libraries(test_mpi PRIVATE parka_test_main parka::mpi)
parka_add_kernels(test_mpi mpi_kernels.h)
# Three ranks are the fewest that are not a power of two.
parka_add_mpi_test(mpi "1;2;3;4" test_mpi --gtest_brief=1)

add_executable(test_mpi_threads threads.c)
target_link_libraries(test_mpi_threads PRIVATE parka_test_main parka::mpi)
parka_add_mpi_test(mpi.threads 2 test_mpi_threads --gtest_brief=1)
