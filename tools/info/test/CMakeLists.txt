find_package(Python3 3.10 QUIET COMPONENTS Interpreter)
if(NOT Python3_FOUND)
  message(STATUS "Parka: no tests of parka-info: they need Python")
  return()
endif()

add_executable(parka-info-without-code ../main.c without_code.c)
target_compile_definitions(parka-info-without-code PRIVATE _GNU_SOURCE)
target_link_libraries(parka-info-without-code PRIVATE parka::parka)
target_link_options(parka-info-without-code PRIVATE LINKER:--wrap=parka_space_status)

add_test(NAME parka-info
         COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_info.py
                 $<TARGET_FILE:parka-info> $<TARGET_FILE:parka-info-without-code> ${PARKA_SPACES})
set_tests_properties(parka-info PROPERTIES LABELS tools TIMEOUT 300)
