if(SPINDRIFT_FUZZ)
  add_custom_target(fuzzers)
  foreach(name scene setting effect patch image svg model osc formula typed)
    add_executable(fuzz_${name} fuzz/${name}.cpp)
    target_link_libraries(fuzz_${name} PRIVATE spindrift::ui_core -fsanitize=fuzzer)
    add_dependencies(fuzzers fuzz_${name})
  endforeach()
  return()
endif()

find_package(GTest CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS main.cpp */*_test.cpp support/*.cpp)
add_executable(spindrift_tests ${sources})
target_include_directories(spindrift_tests PRIVATE .)
target_link_libraries(spindrift_tests PRIVATE spindrift::ui_shell spindrift::gpu GTest::gmock
                                              nlohmann_json::nlohmann_json PkgConfig::plist draco::draco
                                              imgui::imgui glfw PkgConfig::gio PkgConfig::lcms PkgConfig::lo PkgConfig::rtmidi)
string(REGEX MATCH "sanitize=address" sanitized "${CMAKE_CXX_FLAGS}")
target_compile_definitions(spindrift_tests PRIVATE SPINDRIFT_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                   SPINDRIFT_SANITIZED=$<BOOL:${sanitized}>
                                                   SPINDRIFT_PROGRAM_DIR="${PROJECT_BINARY_DIR}")
spindrift_warnings(spindrift_tests)
spindrift_exact_floats(spindrift_tests)
# Most of the work is in the libraries, so more optimisation would only slow the build.
target_compile_options(spindrift_tests PRIVATE $<IF:$<CXX_COMPILER_ID:GNU>,-Og,-O0> -Wno-sign-compare)
# These compile the shared math, whose macros and names must not reach other tests.
set_source_files_properties(math/exact_test.cpp math/language_test.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                            COMPILE_OPTIONS -Wno-unused-function)

add_executable(embed ${PROJECT_SOURCE_DIR}/examples/embed/main.cpp)
target_link_libraries(embed PRIVATE spindrift::cpu)
spindrift_warnings(embed)

file(GLOB monkey CONFIGURE_DEPENDS monkey/*.cpp)
add_executable(spindrift_monkey ${monkey})
target_include_directories(spindrift_monkey PRIVATE .)
target_link_libraries(spindrift_monkey PRIVATE spindrift::ui_shell glfw TBB::tbb)
target_compile_definitions(spindrift_monkey PRIVATE SPINDRIFT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(spindrift_monkey PRIVATE -O0)
spindrift_warnings(spindrift_monkey)

add_executable(core_alone tools/core_alone.cpp)
target_link_libraries(core_alone PRIVATE -Wl,--whole-archive spindrift_ui_core -Wl,--no-whole-archive)

add_library(resetting_card MODULE tools/resetting_card.cpp)
target_link_libraries(resetting_card PRIVATE spindrift_glad glfw ${CMAKE_DL_LIBS})
spindrift_warnings(resetting_card)

add_dependencies(spindrift_tests spindrift embed spindrift_monkey resetting_card)
configure_file(suites.cmake.in suites.cmake @ONLY)
set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${CMAKE_CURRENT_BINARY_DIR}/suites.cmake)

# The tests see these fonts and no others.
set(fonts ${INTER_REGULAR} ${INTER_BOLD})
file(GLOB font_folders /usr/share/fonts/* /usr/share/fonts/truetype/*)
foreach(name DejaVuSans DejaVuSans-Bold DejaVuSerif DejaVuSerif-Bold VL-Gothic-Regular Lohit-Devanagari)
  find_file(FONT_${name} ${name}.ttf REQUIRED HINTS ${font_folders})
  list(APPEND fonts ${FONT_${name}})
endforeach()
file(COPY ${fonts} DESTINATION fonts FOLLOW_SYMLINK_CHAIN)
configure_file(support/fonts.conf.in fonts.conf @ONLY)

if(sanitized)
  target_sources(spindrift PRIVATE tools/keep_drivers.cpp)
  target_sources(spindrift_monkey PRIVATE tools/keep_drivers.cpp)
endif()

foreach(tool shaders soak)
  add_executable(spindrift_${tool} tools/${tool}.cpp)
  target_link_libraries(spindrift_${tool} PRIVATE spindrift::ui_shell spindrift::gpu)
  spindrift_warnings(spindrift_${tool})
endforeach()

# Listed so that the linter knows how to compile them; other builds link them.
add_library(spindrift_elsewhere OBJECT EXCLUDE_FROM_ALL fuzz/scene.cpp fuzz/setting.cpp fuzz/effect.cpp
            fuzz/patch.cpp fuzz/image.cpp fuzz/model.cpp fuzz/osc.cpp fuzz/formula.cpp fuzz/svg.cpp fuzz/typed.cpp
            tools/keep_drivers.cpp)
set_target_properties(spindrift_elsewhere PROPERTIES UNITY_BUILD OFF)
target_link_libraries(spindrift_elsewhere PRIVATE spindrift::ui_core)
