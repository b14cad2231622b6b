# Finds hip-clang, in Parka's build and in projects that use an installed Parka. It knows the layouts
# of AMD's ROCm and of Debian's packages.

function(_parka_hip_architectures prefix version out)
  set(found "${CMAKE_HIP_ARCHITECTURES}")
  if(NOT found)
    set(found "${PARKA_BUILT_HIP_ARCHITECTURES}")
  endif()
  if(NOT found)
    execute_process(COMMAND ${prefix}/bin/rocm_agent_enumerator OUTPUT_VARIABLE cards ERROR_QUIET
                    TIMEOUT 30)
    # It also lists the processor, as gfx000, and families, such as gfx11-generic.
    string(REGEX MATCHALL "gfx[1-9][0-9a-f][0-9a-f]+" found "${cards}")
    list(REMOVE_DUPLICATES found)
  endif()
  if(NOT found)
    set(found gfx90a gfx1030)
    if(version VERSION_GREATER_EQUAL 6.0)
      list(APPEND found gfx942 gfx1100)
    endif()
    if(version VERSION_GREATER_EQUAL 7.0)
      list(APPEND found gfx950)
    endif()
  endif()
  set(${out} "${found}" PARENT_SCOPE)
endfunction()

function(_parka_hip_compiler prefix out)
  set(compiler "${CMAKE_HIP_COMPILER}")
  if(NOT compiler)
    set(compiler "$ENV{HIPCXX}")
  endif()
  if(NOT compiler)
    set(folders ${prefix}/llvm/bin ${prefix}/lib/llvm/bin)
    # Elsewhere only hipcc knows which clang the packages were built for.
    if(NOT EXISTS ${prefix}/llvm AND NOT EXISTS ${prefix}/lib/llvm)
      execute_process(COMMAND ${prefix}/bin/hipcc --version OUTPUT_VARIABLE banner ERROR_QUIET
                      TIMEOUT 120)
      if(banner MATCHES "clang version ([0-9]+).*InstalledDir: ([^\n]+)")
        list(APPEND folders ${prefix}/lib/llvm-${CMAKE_MATCH_1}/bin ${CMAKE_MATCH_2})
      endif()
    endif()
    find_program(PARKA_HIP_CLANG clang++ PATHS ${folders} NO_DEFAULT_PATH)
    set(compiler "${PARKA_HIP_CLANG}")
  endif()
  set(${out} "${compiler}" PARENT_SCOPE)
endfunction()

# Defines parka::hip_runtime and the global properties PARKA_hip_*, or sets `problem`.
function(parka_find_hip problem)
  if(TARGET parka::hip_runtime)
    return()
  endif()
  set(roots ${ROCM_PATH} $ENV{ROCM_PATH} $ENV{HIP_PATH} ${PARKA_BUILT_HIP_PREFIX} /opt/rocm)
  find_path(PARKA_HIP_INCLUDE_DIR hip/hip_version.h HINTS ${roots} PATH_SUFFIXES include)
  cmake_path(GET PARKA_HIP_INCLUDE_DIR PARENT_PATH prefix)
  find_library(PARKA_HIP_LIBRARY amdhip64 HINTS ${prefix} PATH_SUFFIXES lib lib64)
  if(NOT PARKA_HIP_INCLUDE_DIR OR NOT PARKA_HIP_LIBRARY)
    set(${problem} "no HIP runtime was found; set ROCM_PATH" PARENT_SCOPE)
    return()
  endif()
  file(STRINGS ${PARKA_HIP_INCLUDE_DIR}/hip/hip_version.h version
       REGEX "^#define HIP_VERSION_(MAJOR|MINOR|PATCH) ")
  string(REGEX MATCHALL "[0-9]+" version "${version}")
  list(JOIN version "." version)

  # HIP's last number counts builds: ROCm 5.4.2 has HIP 5.4.22803, and 6.2.1 has 6.2.41134.
  if(version VERSION_GREATER 5.4.22803 AND version VERSION_LESS 6.2.41134
     AND NOT PARKA_ALLOW_UNSAFE_ROCM)
    string(CONCAT reason "${prefix} has HIP ${version}, and ROCm 5.4.3 to 6.2.0 miscompile register "
                  "spills; use 6.2.1 or later, or set PARKA_ALLOW_UNSAFE_ROCM=ON")
    set(${problem} "${reason}" PARENT_SCOPE)
    return()
  endif()

  _parka_hip_compiler(${prefix} compiler)
  if(NOT compiler)
    set(${problem} "HIP's clang++ was not found; set CMAKE_HIP_COMPILER" PARENT_SCOPE)
    return()
  endif()

  # Only the library itself includes rocPRIM.
  if(NOT PARKA_BUILT_HIP_PREFIX)
    find_path(PARKA_ROCPRIM_INCLUDE_DIR rocprim/rocprim.hpp HINTS ${PARKA_HIP_INCLUDE_DIR})
    if(NOT PARKA_ROCPRIM_INCLUDE_DIR)
      set(${problem} "rocPRIM was not found; install rocprim-dev, or set PARKA_ROCPRIM_INCLUDE_DIR"
          PARENT_SCOPE)
      return()
    endif()
  endif()

  set(flags --rocm-path=${prefix} --hip-version=${version})
  # By itself, clang would prefer a distribution's HIP headers to those of this ROCm.
  if(NOT PARKA_HIP_INCLUDE_DIR IN_LIST CMAKE_C_IMPLICIT_INCLUDE_DIRECTORIES)
    list(APPEND flags -isystem${PARKA_HIP_INCLUDE_DIR})
  endif()
  foreach(folder lib/${CMAKE_LIBRARY_ARCHITECTURE} lib lib/llvm)
    if(EXISTS ${prefix}/${folder}/amdgcn/bitcode AND NOT EXISTS ${prefix}/amdgcn/bitcode)
      list(APPEND flags --hip-device-lib-path=${prefix}/${folder}/amdgcn/bitcode)
      break()
    endif()
  endforeach()

  _parka_hip_architectures(${prefix} ${version} architectures)
  list(TRANSFORM architectures PREPEND --offload-arch= OUTPUT_VARIABLE targets)
  set_property(GLOBAL PROPERTY PARKA_hip_COMPILER ${compiler})
  set_property(GLOBAL PROPERTY PARKA_hip_PREFIX ${prefix})
  set_property(GLOBAL PROPERTY PARKA_hip_VERSION ${version})
  set_property(GLOBAL PROPERTY PARKA_hip_ARCHITECTURES ${architectures})
  # nvcc does accept `#pragma unroll(n)`, whatever clang says.
  list(APPEND flags -Wno-cuda-compat)
  set_property(
    GLOBAL PROPERTY PARKA_hip_FLAGS -x hip -std=c++17 ${flags} ${targets} -fPIC -fvisibility=hidden
                    "$<IF:$<CONFIG:Debug>,-O0,-O3>" $<$<CONFIG:Debug,RelWithDebInfo>:-g>)

  add_library(parka::hip_runtime INTERFACE IMPORTED GLOBAL)
  target_include_directories(parka::hip_runtime INTERFACE ${PARKA_HIP_INCLUDE_DIR})
  target_compile_definitions(parka::hip_runtime INTERFACE __HIP_PLATFORM_AMD__)
  target_link_libraries(parka::hip_runtime INTERFACE ${PARKA_HIP_LIBRARY} stdc++)
endfunction()
