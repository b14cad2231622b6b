# What PARKA_SANITIZE adds to the build.

string(TOLOWER "${PARKA_SANITIZE}" sanitizer)
set(PARKA_SANITIZER_FLAGS)
if(sanitizer STREQUAL "address")
  set(PARKA_SANITIZER_FLAGS -fsanitize=address,undefined)
elseif(sanitizer STREQUAL "thread")
  set(PARKA_SANITIZER_FLAGS -fsanitize=thread)
elseif(sanitizer)
  message(FATAL_ERROR "PARKA_SANITIZE is '${PARKA_SANITIZE}', "
                      "and the valid values are OFF, address, thread")
else()
  return()
endif()
set(reporting -g1 -fno-omit-frame-pointer -fno-sanitize-recover=all)
add_compile_options(${PARKA_SANITIZER_FLAGS} ${reporting})

get_property(targets GLOBAL PROPERTY PARKA_hip_ARCHITECTURES)
if(sanitizer STREQUAL "address" AND PARKA_TEST_EMULATOR)
  list(APPEND PARKA_HIP_FLAGS ${PARKA_SANITIZER_FLAGS} ${reporting})
  # Programs are linked as C, without the runtime that these two checks need.
  if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
    list(APPEND PARKA_HIP_FLAGS -fno-sanitize=function,vptr)
  endif()
elseif(sanitizer STREQUAL "address" AND targets MATCHES "xnack\\+")
  # Host and device share one sanitizer runtime, which only HIP's own clang has.
  get_property(hip_compiler GLOBAL PROPERTY PARKA_hip_COMPILER)
  execute_process(COMMAND ${hip_compiler} -print-resource-dir OUTPUT_VARIABLE hip_resources)
  execute_process(COMMAND ${CMAKE_C_COMPILER} -print-resource-dir OUTPUT_VARIABLE resources
                  ERROR_QUIET)
  if(NOT resources STREQUAL hip_resources)
    message(FATAL_ERROR "AddressSanitizer on the device needs HIP's clang for the host too: set "
                        "CMAKE_C_COMPILER and CMAKE_CXX_COMPILER to those beside ${hip_compiler}")
  endif()
  string(STRIP "${resources}" resources)
  file(GLOB runtimes ${resources}/lib/*/libclang_rt.asan*.so)
  list(TRANSFORM runtimes REPLACE "(.*)/[^/]*$" "LINKER:-rpath,\\1")
  list(APPEND PARKA_SANITIZER_FLAGS -shared-libsan ${runtimes})
  # Targets without xnack+ ignore the option.
  list(APPEND PARKA_HIP_FLAGS -fsanitize=address -fgpu-sanitize -g -Wno-option-ignored)
  set(PARKA_DEVICE_ASAN ON)
endif()
add_link_options(${PARKA_SANITIZER_FLAGS})
