# cmake -P check.cmake -- <clang++> <flag>... <file>
#
# Compiles the file for the device, lists each kernel's registers, and fails if any spills.
cmake_minimum_required(VERSION 4.4)

math(EXPR last "${CMAKE_ARGC} - 1")
foreach(k RANGE 4 ${last})
  list(APPEND command "${CMAKE_ARGV${k}}")
endforeach()
execute_process(COMMAND ${command} --cuda-device-only -S -o - OUTPUT_VARIABLE assembly
                COMMAND_ERROR_IS_FATAL ANY)

# The metadata at the end has these keys, in this order, for each kernel.
set(keys "private_segment_fixed_size|sgpr_count|sgpr_spill_count|symbol|vgpr_count|vgpr_spill_count")
string(REGEX MATCHALL "\\.(${keys}): +[^\n]+" lines "${assembly}")
set(kernels 0)
foreach(line IN LISTS lines)
  string(REGEX MATCH "^\\.([a-z_]+): +(.+)" line "${line}")
  set(${CMAKE_MATCH_1} "${CMAKE_MATCH_2}")
  if(NOT CMAKE_MATCH_1 STREQUAL "vgpr_spill_count")
    continue()
  endif()
  math(EXPR kernels "${kernels} + 1")
  if(symbol MATCHES "([0-9]+)(parka_gpu_.*)")
    string(SUBSTRING ${CMAKE_MATCH_2} 0 ${CMAKE_MATCH_1} symbol)
    string(REPLACE parka_gpu_ "" symbol ${symbol})
  endif()
  message(STATUS "${symbol}: ${vgpr_count} vector registers, ${vgpr_spill_count} spilled; "
                 "${sgpr_count} scalar, ${sgpr_spill_count} spilled; "
                 "${private_segment_fixed_size} bytes of stack")
  if(vgpr_spill_count OR sgpr_spill_count)
    string(APPEND spilling " ${symbol}")
  endif()
endforeach()

if(kernels EQUAL 0)
  message(FATAL_ERROR "The compiler's output describes no kernel")
elseif(spilling)
  message(FATAL_ERROR "These kernels spill registers:${spilling}")
endif()
