cmake_minimum_required(VERSION 3.22)
project(Spindrift VERSION 1.0.0 DESCRIPTION "GPU particle visualizer" LANGUAGES C CXX)

option(SPINDRIFT_TESTS "Build the tests and the benchmarks" OFF)
option(SPINDRIFT_WERROR "Treat compiler warnings as errors" OFF)
set(SPINDRIFT_ISAS "sse2;avx2;avx512" CACHE STRING
    "The instruction sets of the kernels on x86-64, or native for the best of this processor")
option(SPINDRIFT_FUZZ "Build the libFuzzer targets (needs Clang)" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(cmake/library.cmake)
if(SPINDRIFT_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
add_subdirectory(third_party)
add_subdirectory(src)

if(PROJECT_IS_TOP_LEVEL AND NOT WIN32)
  include(cmake/install.cmake)
endif()

if(SPINDRIFT_TESTS)
  enable_testing()
  add_subdirectory(bench)
  add_subdirectory(tests)
endif()
