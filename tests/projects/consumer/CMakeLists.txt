cmake_minimum_required(VERSION 4.4)
project(consumer LANGUAGES C)

find_package(parka REQUIRED)

add_executable(program main.c)
target_link_libraries(program PRIVATE parka::parka)
parka_add_kernels(program kernels.h)
