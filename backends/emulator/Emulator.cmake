# Puts the emulator where HIP's compiler and runtime would be.

if(NOT PARKA_BUILD_TESTS OR NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  message(FATAL_ERROR "PARKA_TEST_EMULATOR needs BUILD_TESTING and an x86-64 processor")
endif()
enable_language(CXX)

set_property(GLOBAL PROPERTY PARKA_hip_COMPILER ${CMAKE_CXX_COMPILER})
set_property(GLOBAL PROPERTY PARKA_hip_HEADERS ${CMAKE_CURRENT_LIST_DIR}/device)
# The folder `device` comes first, as its headers replace or wrap those of the same names.
# With the default model for thread-local variables, GCC 16.2's x86_cse pass never ends at -O1.
set_property(
  GLOBAL
  PROPERTY PARKA_hip_FLAGS -x c++ -std=c++17 "$<IF:$<CONFIG:Debug>,-O0$<SEMICOLON>-g,-O1$<SEMICOLON>-g1>"
           -fPIC -ftls-model=initial-exec -fvisibility=hidden -fno-math-errno -Wno-unknown-pragmas
           -Wno-ignored-qualifiers
           $<$<STREQUAL:${CMAKE_CXX_COMPILER_ID},Clang>:-Wno-pass-failed>
           -I${CMAKE_CURRENT_LIST_DIR}/device -I${CMAKE_CURRENT_LIST_DIR}/include
           -I${PROJECT_SOURCE_DIR}/backends/hip)

add_library(parka::hip_runtime INTERFACE IMPORTED GLOBAL)
target_link_libraries(parka::hip_runtime INTERFACE parka_emulator stdc++)
