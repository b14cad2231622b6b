# The small examples' tests stand here, so that each example's folder is only a program to copy.
if(NOT PARKA_BUILD_TESTS)
  return()
endif()

add_executable(test_space_is_usable space_is_usable.c)
target_link_libraries(test_space_is_usable PRIVATE parka::parka)

set(check ${CMAKE_CURRENT_SOURCE_DIR}/check.sh $<TARGET_FILE_DIR:test_space_is_usable>)
parka_add_space_test(example.tutorial ${check} tutorial)
parka_add_space_test(example.conjugate_gradients ${check} conjugate_gradients)

foreach(example heat hartree_fock)
  if(TARGET ${example})
    get_directory_property(earlier TESTS)
    parka_add_space_test(
      example.${example} ${CMAKE_COMMAND} -E env ${PARKA_MPI_TEST_ENVIRONMENT} ${check} ${example}
      ${MPIEXEC_EXECUTABLE} ${MPIEXEC_PREFLAGS} ${MPIEXEC_NUMPROC_FLAG})
    get_directory_property(added TESTS)
    list(REMOVE_ITEM added ${earlier})
    set_property(TEST ${added} APPEND PROPERTY LABELS mpi)
  endif()
endforeach()
