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

# The readers are compiled again here, with libFuzzer's coverage.
if(PARKA_SANITIZE STREQUAL "address" AND CMAKE_C_COMPILER_ID STREQUAL "Clang")
  add_executable(fuzz_readers fuzz_readers.c ../library/card.c ../library/parameters.c
                              ../library/process.c ../library/text.c ../program/event_file.c)
  target_include_directories(fuzz_readers PRIVATE ../include)
  target_compile_definitions(fuzz_readers PRIVATE _GNU_SOURCE)
  target_compile_options(fuzz_readers PRIVATE -fsanitize=fuzzer)
  target_link_options(fuzz_readers PRIVATE -fsanitize=fuzzer)
  target_link_libraries(fuzz_readers PRIVATE parka::parka)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/corpus)
  add_test(NAME fuzz_readers COMMAND fuzz_readers -seed=1 -runs=5000 corpus
                                     ${CMAKE_CURRENT_SOURCE_DIR}/seeds)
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
