# parka_add_kernels(<target> <file>... [SPACES <space>...])
#
# Compiles each kernel file for every vector level and every GPU space, and adds the results to the
# target. Each target that launches a file's kernels calls this. SPACES keeps only the GPU spaces
# that it names. The variants get the target's include paths and definitions, and on GPUs also
# CMAKE_CUDA_FLAGS and PARKA_CUDA_FLAGS, or CMAKE_HIP_FLAGS and PARKA_HIP_FLAGS.

include_guard(GLOBAL)

option(PARKA_CXX_CHECK "Check that kernel files are also C++, as a GPU build will need" OFF)

# The flags with which the target's own C files are preprocessed.
function(_parka_preprocessor_flags target out)
  set(includes "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>")
  if(CMAKE_C_IMPLICIT_INCLUDE_DIRECTORIES)
    # Naming the compiler's own folders again would break #include_next.
    list(TRANSFORM CMAKE_C_IMPLICIT_INCLUDE_DIRECTORIES REPLACE "[+.]" "[\\0]" OUTPUT_VARIABLE own)
    list(JOIN own "|" own)
    set(includes "$<FILTER:${includes},EXCLUDE,^(${own})$>")
  endif()
  set(definitions "$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>")
  set(flags
      "$<$<BOOL:${includes}>:-I$<JOIN:${includes},$<SEMICOLON>-I>>"
      "$<$<BOOL:${definitions}>:-D$<JOIN:${definitions},$<SEMICOLON>-D>>"
      "$<FILTER:$<TARGET_PROPERTY:${target},COMPILE_OPTIONS>,INCLUDE,^-[DUI].>")
  foreach(config "" ${CMAKE_BUILD_TYPE} ${CMAKE_CONFIGURATION_TYPES})
    string(TOUPPER "CMAKE_C_FLAGS_${config}" variable)
    string(REGEX REPLACE "_$" "" variable ${variable})
    separate_arguments(given NATIVE_COMMAND "${${variable}}")
    list(FILTER given INCLUDE REGEX "^-[DUI].")
    if(config)
      list(TRANSFORM given REPLACE ".+" "$<$<CONFIG:${config}>:\\0>")
    endif()
    list(APPEND flags ${given})
  endforeach()
  set(${out} "${flags}" PARENT_SCOPE)
endfunction()

# Makes `output` from `source` with a command that CMake has no language for.
function(_parka_add_command target source output comment)
  _parka_preprocessor_flags(${target} preprocessor)
  # A generated kernel file must exist before a first compilation can find that it depends on it.
  get_property(kernel_file SOURCE ${source} PROPERTY PARKA_KERNEL_FILE)
  # Compilers do not quote the target of a dependency file, so it must have no spaces.
  cmake_path(RELATIVE_PATH output BASE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} OUTPUT_VARIABLE short)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${ARGN} ${preprocessor} -MD -MF ${output}.d -MT ${short} -c ${source} -o ${output}
    DEPENDS ${source} ${kernel_file}
    DEPFILE ${output}.d
    COMMENT "${comment}"
    COMMAND_EXPAND_LISTS VERBATIM)
  get_target_property(home ${target} SOURCE_DIR)
  if(NOT home STREQUAL CMAKE_CURRENT_SOURCE_DIR)
    # A custom command runs only for targets of its own folder.
    string(MD5 name "${output}")
    add_custom_target(parka_${name} DEPENDS ${output})
    add_dependencies(${target} parka_${name})
  endif()
  target_sources(${target} PRIVATE ${output})
endfunction()

# Compiles `source`, which is C++, for a GPU space and adds it to the target.
function(parka_add_gpu_source target space source)
  string(TOUPPER ${space} SPACE)
  get_property(compiler GLOBAL PROPERTY PARKA_${space}_COMPILER)
  get_property(flags GLOBAL PROPERTY PARKA_${space}_FLAGS)
  get_property(vendor_headers GLOBAL PROPERTY PARKA_${space}_HEADERS)
  separate_arguments(user_flags NATIVE_COMMAND "${CMAKE_${SPACE}_FLAGS}")
  cmake_path(ABSOLUTE_PATH source NORMALIZE)
  cmake_path(GET source STEM name)
  string(MAKE_C_IDENTIFIER "${name}" name)
  string(MD5 id "${source}")
  string(SUBSTRING ${id} 0 8 id)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/parka_kernels/${target})
  file(MAKE_DIRECTORY ${folder})
  if(CMAKE_CONFIGURATION_TYPES)
    string(APPEND id ".$<CONFIG>")
  endif()
  set(object "${folder}/${name}.${id}.${space}.o")
  _parka_add_command(
    ${target} ${source} ${object} "Compiling ${name} of ${target} for ${space}"
    ${CMAKE_${SPACE}_COMPILER_LAUNCHER} ${compiler} ${flags} ${PARKA_${SPACE}_FLAGS} ${user_flags}
    -I${vendor_headers})
  get_target_property(type ${target} TYPE)
  if(type STREQUAL "OBJECT_LIBRARY")
    # An object library hands on only the objects that it compiles itself.
    target_sources(${target} INTERFACE $<BUILD_INTERFACE:${object}>)
  endif()
endfunction()

function(_parka_host_flags level out)
  # core/src/runtime/settings.c tests for the same features.
  set(baseline)
  set(avx2 -mavx2 -mfma -mbmi -mbmi2)
  set(avx512 ${avx2} -mavx512f -mavx512dq -mavx512bw -mavx512vl -mavx512cd
             -mprefer-vector-width=512)
  # C only warns of these, while C++ refuses them or gives them another meaning.
  set(errors absolute-value implicit-function-declaration incompatible-pointer-types int-conversion
             return-type)
  list(TRANSFORM errors PREPEND -Werror=)
  set(${out} ${${level}} -ffp-contract=fast -fno-math-errno ${errors} PARENT_SCOPE)
endfunction()

# Arguments may overlap, so a vector loop first tests each pair of arrays. Jump threading
# would merge the NaN tests of a min and a max into branches that vectorise badly. Lanes that are
# filled by memcpy leave their registers, and jamming groups of them only makes more code. A
# comparison that is sunk into a branch might trap, and then keeps its loop scalar.
set_property(
  GLOBAL PROPERTY PARKA_GNU_FLAGS --param=vect-max-version-for-alias-checks=64 -fno-thread-jumps
                  -fno-tree-loop-distribute-patterns -fno-loop-unroll-and-jam -fno-tree-sink)

function(_parka_add_host_variant target level source)
  _parka_host_flags(${level} options)
  get_property(compiler_options GLOBAL PROPERTY PARKA_${CMAKE_C_COMPILER_ID}_FLAGS)
  list(APPEND options ${compiler_options} $<$<NOT:$<CONFIG:Debug,MinSizeRel>>:-O3>)
  target_sources(${target} PRIVATE ${source})
  set_source_files_properties(
    ${source} TARGET_DIRECTORY ${target}
    PROPERTIES COMPILE_OPTIONS "${options}" SKIP_UNITY_BUILD_INCLUSION ON
               SKIP_PRECOMPILE_HEADERS ON)
endfunction()

function(_parka_check_as_cxx target source name)
  find_program(PARKA_CXX_CHECKER NAMES ${CMAKE_CXX_COMPILER} $ENV{CXX} c++ g++ clang++ REQUIRED)
  # The object is not linked, and only records that the check passed.
  _parka_add_command(${target} ${source} ${source}.checked "Checking that ${name} is also C++"
                     ${PARKA_CXX_CHECKER} -x c++ -std=c++17 -Werror=vla -Werror=narrowing)
endfunction()

# The target's list of variants, in a file that also refers to each of them: without that, linking a
# static library would leave them behind.
function(_parka_add_variant_list target folder)
  get_target_property(home ${target} SOURCE_DIR)
  string(MD5 id "${home} ${target}")
  set(list parka_variants_${id})
  set(anchors "$<TARGET_PROPERTY:${target},PARKA_ANCHORS>")
  file(
    GENERATE
    OUTPUT ${folder}/variants.c
    CONTENT
      "/* Generated by parka_add_kernels. */
#pragma GCC visibility push(hidden)
extern char $<JOIN:${anchors},$<COMMA> >;
__attribute__((used)) static const char *const anchors[] = {&$<JOIN:${anchors},$<COMMA> &>};
extern struct parka_impl_code *${list};
struct parka_impl_code *${list} = 0;
#pragma GCC visibility pop
")
  target_sources(${target} PRIVATE ${folder}/variants.c)
  target_compile_definitions(${target} PRIVATE PARKA_TARGET=${list})

  # The kernels of these files need no code of their own in the target's .c files.
  set(files "$<TARGET_PROPERTY:${target},PARKA_KERNEL_FILES>")
  set(is_file "!__builtin_strcmp(file$<COMMA> \"")
  set(is_listed "${is_file}$<JOIN:${files},\") || ${is_file}>\")")
  file(GENERATE OUTPUT ${folder}/${list}.h
       CONTENT "#define PARKA_IMPL_HAS_VARIANTS(file) (${is_listed})\n")
  target_include_directories(${target} PRIVATE ${folder})
endfunction()

function(_parka_variants spaces out)
  set(variants baseline)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
    list(APPEND variants avx2 avx512)
  endif()
  foreach(space IN LISTS spaces)
    get_property(compiler GLOBAL PROPERTY PARKA_${space}_COMPILER)
    if(NOT space MATCHES "^(serial|openmp|cuda|hip)$")
      message(FATAL_ERROR "parka_add_kernels: the space is '${space}', "
                          "and the valid values are serial, openmp, cuda, hip")
    elseif(compiler)
      list(APPEND variants ${space})
    endif()
  endforeach()
  set(${out} ${variants} PARENT_SCOPE)
endfunction()

function(parka_add_kernels target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" SPACES)
  if(NOT TARGET ${target} OR NOT arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "parka_add_kernels needs an existing target and at least one kernel file")
  endif()
  get_target_property(type ${target} TYPE)
  if(type STREQUAL "INTERFACE_LIBRARY")
    message(FATAL_ERROR "parka_add_kernels: ${target} compiles nothing: name the target that "
                        "launches the kernels")
  elseif(NOT CMAKE_C_COMPILER_LOADED)
    message(FATAL_ERROR "parka_add_kernels: kernels are C: add C to the project's LANGUAGES")
  endif()
  if(NOT arg_SPACES)
    set(arg_SPACES cuda hip)
  endif()
  _parka_variants("${arg_SPACES}" variants)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/parka_kernels/${target})
  get_target_property(home ${target} SOURCE_DIR)
  get_target_property(anchors ${target} PARKA_ANCHORS)
  if(NOT anchors)
    _parka_add_variant_list(${target} ${folder})
  endif()

  foreach(file IN LISTS arg_UNPARSED_ARGUMENTS)
    cmake_path(ABSOLUTE_PATH file NORMALIZE)
    cmake_path(GET file STEM name)
    string(MAKE_C_IDENTIFIER "${name}" name)
    get_source_file_property(is_generated ${file} GENERATED)
    if(file MATCHES "\\.c$")
      message(FATAL_ERROR "parka_add_kernels: ${file} is a source file: move its kernels to a header")
    elseif(NOT EXISTS ${file} AND NOT is_generated)
      message(FATAL_ERROR "parka_add_kernels: ${file} does not exist")
    endif()
    target_sources(${target} PRIVATE ${file})
    set_property(TARGET ${target} APPEND PROPERTY PARKA_KERNEL_FILES ${file})
    string(MD5 id "${home} ${target} ${file}")
    string(SUBSTRING ${id} 0 12 id)

    foreach(variant IN LISTS variants)
      set(anchor parka_anchor_${id}_${variant})
      get_target_property(anchors ${target} PARKA_ANCHORS)
      if(anchor IN_LIST anchors)
        continue()
      endif()
      set_property(TARGET ${target} APPEND PROPERTY PARKA_ANCHORS ${anchor})
      set(is_gpu 0)
      set(source ${folder}/${name}.${id}.${variant}.c)
      if(variant MATCHES "cuda|hip")
        set(is_gpu 1)
        set(source ${source}pp)
      endif()
      configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/variant.c.in ${source} @ONLY)
      set_source_files_properties(${source} PROPERTIES PARKA_KERNEL_FILE ${file})
      if(is_gpu)
        parka_add_gpu_source(${target} ${variant} ${source})
      else()
        _parka_add_host_variant(${target} ${variant} ${source})
      endif()
      if(PARKA_CXX_CHECK AND variant STREQUAL "baseline")
        _parka_check_as_cxx(${target} ${source} ${name})
      endif()
    endforeach()
  endforeach()
endfunction()
