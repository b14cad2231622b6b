parka_add_suite(matrix_element files.c library.c physics.c sample.c)
target_link_libraries(test_matrix_element PRIVATE parka_me_events)

# A shared parka_me does not export its colour matrices.
add_executable(test_colour_matrix colour_matrix.c ../library/colour.c ../library/process.c)
target_include_directories(test_colour_matrix PRIVATE ../include)
target_link_libraries(test_colour_matrix PRIVATE parka_test_main)
add_test(NAME colour_matrix COMMAND test_colour_matrix)
set_tests_properties(colour_matrix PROPERTIES LABELS serial ENVIRONMENT PARKA_SPACE=serial)

set(PARKA_ME_REFERENCE ${PROJECT_SOURCE_DIR}/../shared/reference
    CACHE PATH "madgraph4gpu's reference files; without them their test is skipped")
set(script sh ${CMAKE_CURRENT_SOURCE_DIR}/program.sh $<TARGET_FILE:parka-me>)
if(NOT PARKA_TEST_EMULATOR)
  parka_add_space_test(parka-me.commands ${script} commands)
  parka_add_space_test(parka-me.reference ${script} reference ${PARKA_ME_REFERENCE})
endif()

if(TARGET parka::mpi AND NOT PARKA_TEST_EMULATOR)
  parka_add_space_test(parka-me.ranks ${script} ranks env ${PARKA_MPI_TEST_ENVIRONMENT}
                       ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} {} ${MPIEXEC_PREFLAGS})
endif()

include(CheckLanguage)
check_language(Fortran)
# A Fortran compiler cannot link another compiler's sanitizer.
if(CMAKE_Fortran_COMPILER AND NOT PARKA_SANITIZE)
  enable_language(Fortran)
  add_executable(test_fortran_generator generator.f90 ../include/parka_me.f90)
  # The directory's options are C's.
  set_property(TARGET test_fortran_generator PROPERTY COMPILE_OPTIONS "")
  target_link_libraries(test_fortran_generator PRIVATE parka::me)
  parka_add_space_test(fortran_generator test_fortran_generator)
endif()
