find_package(benchmark REQUIRED)

add_executable(textbook textbook.cpp)
target_link_libraries(textbook PRIVATE spindrift::gl nlohmann_json::nlohmann_json)
spindrift_warnings(textbook)

add_executable(kernel_benchmarks kernel_benchmarks.cpp)
target_link_libraries(kernel_benchmarks PRIVATE spindrift::cpu benchmark::benchmark)
spindrift_warnings(kernel_benchmarks)

foreach(name editor show stage waits)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE spindrift::ui_shell imgui::imgui)
  spindrift_warnings(${name})
endforeach()

add_executable(music music.cpp ../tests/support/film.cpp ../tests/support/tracks.cpp)
target_include_directories(music PRIVATE ../tests)
target_link_libraries(music PRIVATE spindrift::import spindrift::cpu)
target_compile_options(music PRIVATE -Wno-sign-compare)
spindrift_warnings(music)
