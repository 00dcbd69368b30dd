# In a unity build, -Wshadow would report the local names of one file against those of another.
function(spindrift_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-missing-field-initializers
                         $<$<NOT:$<BOOL:${CMAKE_UNITY_BUILD}>>:-Wshadow>
                         $<$<BOOL:${SPINDRIFT_WERROR}>:-Werror>)
  # GCC 12 warns of overlap inside std::string where there is none (GCC bug 105329).
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
endfunction()

# For code that has no loops over particles or pixels, a quicker build is worth more than the last of its speed.
function(spindrift_light_optimisation level)
  if(CMAKE_CXX_FLAGS_RELEASE MATCHES "-O[23]")
    foreach(name IN LISTS ARGN)
      target_compile_options(spindrift_${name} PRIVATE $<$<CONFIG:Release>:${level}>)
    endforeach()
  endif()
endfunction()

# Fused multiply-adds round differently, in the code that plans a tick as well as in the kernels.
function(spindrift_exact_floats target)
  target_compile_options(${target} PRIVATE -ffp-contract=off)
endfunction()

# spindrift_library(PATH [PUBLIC libraries...] [PRIVATE libraries...]) builds the folder src/PATH.
#
# A library sees its own headers and those of what it links, and no others, so an include that
# points the wrong way does not compile.
function(spindrift_library path)
  cmake_parse_arguments(arg "" "" "PUBLIC;PRIVATE" ${ARGN})
  string(REPLACE / _ name ${path})
  set(target spindrift_${name})
  set(folder ${PROJECT_SOURCE_DIR}/src/${path})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$|/loops/")
  if(WIN32)
    list(FILTER sources EXCLUDE REGEX "_(posix|egl|pulse)\\.cpp$")
    # The macros of windows.h must not reach other files.
    file(GLOB_RECURSE native ${folder}/*_windows.cpp)
    set_source_files_properties(${native} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  else()
    list(FILTER sources EXCLUDE REGEX "_windows\\.cpp$")
  endif()
  if(sources)
    add_library(${target} STATIC ${sources})
    target_link_libraries(${target} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
    spindrift_warnings(${target})
    spindrift_exact_floats(${target})
    set(scope PUBLIC)
  else()
    add_library(${target} INTERFACE)
    target_link_libraries(${target} INTERFACE ${arg_PUBLIC})
    set(scope INTERFACE)
  endif()
  add_library(spindrift::${name} ALIAS ${target})

  set(includes ${PROJECT_BINARY_DIR}/include/${name})
  cmake_path(GET path PARENT_PATH parent)
  file(MAKE_DIRECTORY ${includes}/${parent})
  file(CREATE_LINK ${folder} ${includes}/${path} SYMBOLIC)
  target_include_directories(${target} ${scope} ${includes})
  target_compile_features(${target} ${scope} cxx_std_20)
endfunction()

# Compiles files into TARGET, where resources() lists them by their paths below the project.
function(spindrift_embed target)
  set(data "")
  set(table "")
  set(index 0)
  set(enter ".pushsection .rodata")
  set(leave .popsection)
  if(WIN32)
    set(enter ".section .rdata")
    set(leave .text)
  endif()
  foreach(file IN LISTS ARGN)
    file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${file})
    if(file MATCHES "/([^/]+)\\.[ot]tf$")
      set(name fonts/${CMAKE_MATCH_1})
    endif()
    set(label spindrift_resource_${index})
    # On ARM, the addresses of local labels would all become that of their section.
    string(APPEND data
           "asm(R\"(${enter}\n.globl ${label}, ${label}_end\n.balign 16\n${label}:\n.incbin \"${file}\"\n"
           "${label}_end:\n${leave})\");\nextern \"C\" const char ${label}[], ${label}_end[];\n")
    string(APPEND table "    {\"${name}\", {${label}, ${label}_end}},\n")
    math(EXPR index "${index} + 1")
  endforeach()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/resource_data.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include "base/resources.hpp"

@data@
std::span<const spindrift::Resource> spindrift::resources() {  // NOLINT(readability-function-size)
  static const Resource all[] = {
@table@  };
  return all;
}
]])
  # In a unity build's batch it would lose these dependencies, and keep stale copies of the files.
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS "${ARGN}" SKIP_UNITY_BUILD_INCLUSION ON)
  target_sources(${target} PRIVATE ${source})
endfunction()
