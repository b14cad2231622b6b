# Shared, so that a program has one copy of it, whose allocations a test's wrappers do not see.
add_library(parka_emulator SHARED block.c device.c event.c fiber.c graph.c launch.c memory.c stream.c)
target_include_directories(parka_emulator PUBLIC include)
target_compile_definitions(parka_emulator PRIVATE _GNU_SOURCE)
target_compile_options(parka_emulator PRIVATE -ftls-model=initial-exec -fcf-protection=none)
target_link_libraries(parka_emulator PRIVATE Threads::Threads)
# ThreadSanitizer cannot follow fibers. It still sees the host side of the GPU back end.
set_source_files_properties(block.c fiber.c PROPERTIES COMPILE_OPTIONS -fno-sanitize=thread)

add_subdirectory(test)
