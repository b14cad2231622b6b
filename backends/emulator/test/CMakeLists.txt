foreach(name primitives planted devices)
  add_executable(test_emulator_${name} ${name}.c)
  target_link_libraries(test_emulator_${name} PRIVATE parka_test_main parka_emulator)
  parka_add_kernels(test_emulator_${name} ${name}_kernels.h)
  parka_add_emulator_test(emulator_${name} test_emulator_${name})
endforeach()

add_test(NAME emulator_is_no_space COMMAND test_emulator_devices)
set_tests_properties(
  emulator_is_no_space PROPERTIES LABELS "wave32;wave64" ENVIRONMENT "PARKA_SPACE=hip;PARKA_EMULATOR_WAVE="
                                  PASS_REGULAR_EXPRESSION "hip is not usable: no device is visible")

# The linker can wrap Parka's allocations only if Parka is static.
if(NOT BUILD_SHARED_LIBS)
  add_executable(test_failures failures.c sabotage.c scenario.c)
  target_compile_definitions(test_failures PRIVATE _GNU_SOURCE)
  target_link_libraries(test_failures PRIVATE parka::parka parka_emulator)
  parka_add_kernels(test_failures scenario_kernels.h)
  foreach(function malloc calloc realloc aligned_alloc posix_memalign strdup free mmap tsearch
                   pthread_create)
    target_link_options(test_failures PRIVATE LINKER:--wrap=${function})
  endforeach()
  _parka_add_test(failures.wave64 wave64 "PARKA_SPACE=hip;PARKA_EMULATOR_WAVE=64" test_failures)
  _parka_add_test(failures.serial serial PARKA_SPACE=serial test_failures)
  _parka_add_test(failures.serial.traced serial
                  "PARKA_SPACE=serial;PARKA_PROFILE=trace:failures.json" test_failures)
  if(openmp IN_LIST PARKA_SPACES)
    _parka_add_test(failures.openmp openmp PARKA_SPACE=openmp test_failures)
  endif()
endif()

# `parka-me check` on the reference files that take seconds here. The examples are added later.
function(add_emulated_checks)
  if(NOT TARGET parka-me)
    return()
  endif()
  foreach(process gg_tt gg_ttgg gg_ttggg)
    parka_add_emulator_test(
      parka-me.check.${process} sh -c [[test -f "$2" || exit 77 && "$0" check --process "$1" "$2"]]
      $<TARGET_FILE:parka-me> ${process} ${PARKA_ME_REFERENCE}/on-shell/${process}.txt)
  endforeach()
endfunction()
cmake_language(DEFER DIRECTORY ${PROJECT_SOURCE_DIR} CALL add_emulated_checks)
