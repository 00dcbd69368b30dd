# A project of its own that uses Spindrift's engine:
#   cmake -S examples/embed -B build/embed -DCMAKE_BUILD_TYPE=Release && cmake --build build/embed
cmake_minimum_required(VERSION 3.22)
project(Embed LANGUAGES CXX)

add_subdirectory(../.. spindrift EXCLUDE_FROM_ALL)

add_executable(embed main.cpp)
target_link_libraries(embed PRIVATE spindrift::cpu)
