add_executable(parka-info main.c)
target_compile_definitions(parka-info PRIVATE _GNU_SOURCE)
target_link_libraries(parka-info PRIVATE parka::parka)
install(TARGETS parka-info)

if(PARKA_BUILD_TESTS)
  add_subdirectory(test)
endif()
