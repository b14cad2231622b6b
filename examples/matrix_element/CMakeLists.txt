# parka::me, the matrix-element library, and its program parka-me.

# The BLAS libraries are loaded when a colour sum first asks for one.
set(PARKA_ME_OPENBLAS libopenblas.so.0 CACHE STRING "The host's CBLAS library; empty for none")
set(PARKA_ME_CUBLAS libcublas.so.13 CACHE STRING "The cuBLAS library; empty for none")
set(PARKA_ME_HIPBLAS libhipblas.so CACHE STRING "The hipBLAS library; empty for none")

add_library(
  parka_me
  library/banks.c
  library/blas.c
  library/card.c
  library/colour.c
  library/evaluate.c
  library/evaluator.c
  library/launch_double.c
  library/launch_float.c
  library/launch_mixed.c
  library/parameters.c
  library/plan.c
  library/process.c
  library/split.c
  library/text.c
  library/tuning.c)
add_library(parka::me ALIAS parka_me)
parka_add_kernels(parka_me kernels/double.h kernels/mixed.h kernels/float.h)
set_target_properties(
  parka_me PROPERTIES EXPORT_NAME me VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_include_directories(parka_me PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_definitions(parka_me PRIVATE _XOPEN_SOURCE=700
                                            $<$<BOOL:${PARKA_SANITIZE}>:ME_SANITIZED>)
set_property(
  SOURCE library/blas.c
  PROPERTY COMPILE_DEFINITIONS ME_OPENBLAS="${PARKA_ME_OPENBLAS}" ME_CUBLAS="${PARKA_ME_CUBLAS}"
           ME_HIPBLAS="${PARKA_ME_HIPBLAS}")
# These files hold their own copy of each kernel, which the variants replace.
set_property(SOURCE library/launch_double.c library/launch_float.c library/launch_mixed.c
             PROPERTY COMPILE_OPTIONS -O0)
# Copying a loop over polarisations for each kind of output makes it a quarter slower.
target_compile_options(parka_me PRIVATE $<$<C_COMPILER_ID:GNU>:-fno-unswitch-loops>)
target_link_libraries(parka_me PUBLIC parka::parka PRIVATE ${CMAKE_DL_LIBS})

# A shared parka_me does not export its text reader.
add_library(parka_me_events STATIC program/event_file.c library/text.c)
target_compile_definitions(parka_me_events PUBLIC _XOPEN_SOURCE=700)
target_link_libraries(parka_me_events PUBLIC parka::me)

add_executable(
  parka-me
  program/accuracy.c
  program/bench.c
  program/check_eval.c
  program/main.c
  program/options.c
  program/ranks.c
  program/sampling.c
  program/xsec.c)
parka_add_kernels(parka-me program/sampling_kernels.h)
target_compile_definitions(parka-me PRIVATE ME_HAS_MPI=$<TARGET_EXISTS:parka::mpi>)
target_link_libraries(parka-me PRIVATE parka_me_events $<TARGET_NAME_IF_EXISTS:parka::mpi>)

install(TARGETS parka-me)
install(TARGETS parka_me EXPORT parka)
install(FILES include/parka_me.h include/parka_me.f90 TYPE INCLUDE)

if(PARKA_BUILD_TESTS)
  add_subdirectory(test)
endif()
