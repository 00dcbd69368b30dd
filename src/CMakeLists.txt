spindrift_library(base PUBLIC fmt::fmt PRIVATE Threads::Threads)
file(GLOB_RECURSE embedded CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*.* ${PROJECT_SOURCE_DIR}/scenes/*.*
     ${PROJECT_SOURCE_DIR}/docs/*.md ${PROJECT_SOURCE_DIR}/docs/*.jpg ${PROJECT_SOURCE_DIR}/docs/*.png
     ${PROJECT_SOURCE_DIR}/packaging/completions/*)
spindrift_embed(spindrift_base ${embedded} ${PROJECT_SOURCE_DIR}/packaging/spindrift.png
                ${INTER_REGULAR} ${INTER_BOLD} ${ICON_FONT})

spindrift_library(image PUBLIC spindrift::base
                  PRIVATE PNG::PNG JPEG::JPEG PkgConfig::tiff PkgConfig::webp PkgConfig::rsvg GIF::GIF PkgConfig::exif
                          PkgConfig::lcms PkgConfig::magic PkgConfig::pango spindrift_stb pugixml::pugixml glm::glm
                          OpenEXR::OpenEXR ZLIB::ZLIB)

spindrift_library(model PUBLIC spindrift::image glm::glm
                  PRIVATE draco::draco PkgConfig::tinyobj PkgConfig::glib nlohmann_json::nlohmann_json)

spindrift_library(sound PUBLIC spindrift::base PRIVATE PkgConfig::kissfft)
spindrift_library(video PUBLIC spindrift::image spindrift::sound PRIVATE Threads::Threads)
spindrift_library(live PUBLIC spindrift::sound
                  PRIVATE ${SOUND_LIBRARIES} PkgConfig::rtmidi PkgConfig::lo Threads::Threads)

spindrift_library(kernel PUBLIC glm::glm)
target_include_directories(spindrift_kernel INTERFACE ${PROJECT_SOURCE_DIR}/shaders)

spindrift_library(formula PUBLIC spindrift::base spindrift::kernel PRIVATE taocpp::pegtl)
spindrift_library(scene PUBLIC spindrift::video spindrift::formula spindrift::model
                  PRIVATE tomlplusplus::tomlplusplus)
spindrift_library(sim PUBLIC spindrift::scene)
spindrift_library(cpu PUBLIC spindrift::sim PRIVATE TBB::tbb)
spindrift_library(gl PUBLIC spindrift::base spindrift_glad PRIVATE ${CONTEXT_LIBRARIES} Threads::Threads)
spindrift_library(gpu PUBLIC spindrift::sim spindrift::gl)
spindrift_library(measure PUBLIC spindrift::sim)
spindrift_library(import PUBLIC spindrift::sim
                  PRIVATE spindrift::cpu pugixml::pugixml nlohmann_json::nlohmann_json PkgConfig::plist
                          PkgConfig::glib)
spindrift_library(export PUBLIC spindrift::sim
                  PRIVATE nlohmann_json::nlohmann_json TBB::tbb Threads::Threads)
# It compiles a part of the shared math, whose macros and names must not reach other files.
set_source_files_properties(export/tone_mapping.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                            COMPILE_OPTIONS -Wno-unused-function)
# The window's core sees no ImGui and no GL, and no view sees another.
spindrift_library(ui/core PUBLIC spindrift::import spindrift::export spindrift::cpu spindrift::live
                  PRIVATE nlohmann_json::nlohmann_json Threads::Threads)
spindrift_library(ui/player PUBLIC spindrift::ui_core spindrift::measure spindrift::gpu)
spindrift_library(ui/widgets PUBLIC spindrift::ui_player imgui::imgui)
foreach(view panel timeline stage dialogs)
  spindrift_library(ui/${view} PUBLIC spindrift::ui_widgets)
  list(APPEND views spindrift::ui_${view})
endforeach()
spindrift_library(ui/shell PUBLIC ${views} PRIVATE glfw ${WINDOW_LIBRARIES})
spindrift_library(app PUBLIC spindrift::ui_shell
                  PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
spindrift_light_optimisation(-Og app import)
spindrift_light_optimisation(-O1 video formula scene gl gpu live measure ui_core ui_player ui_widgets ui_panel
                             ui_timeline ui_stage ui_dialogs ui_shell)
target_compile_definitions(spindrift_app PRIVATE SPINDRIFT_VERSION="${PROJECT_VERSION}")

add_executable(spindrift app/main.cpp)
target_link_libraries(spindrift PRIVATE spindrift::app)
set_target_properties(spindrift PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
spindrift_warnings(spindrift)
if(WIN32)
  enable_language(RC)
  target_sources(spindrift PRIVATE ${PROJECT_SOURCE_DIR}/packaging/spindrift.rc)
  # Threads get as much stack as on Linux.
  target_link_options(spindrift PRIVATE -Wl,--stack,8388608)
endif()

# One copy of the kernels for each instruction set; cpu/dispatch.cpp picks among them at run time.
file(GLOB loops CONFIGURE_DEPENDS cpu/loops/*.cpp)
# These loops have long chains of dependent arithmetic, which GCC interleaves only when asked to.
set_source_files_properties(cpu/loops/finish.cpp cpu/loops/trails.cpp PROPERTIES COMPILE_OPTIONS
                            "$<$<CXX_COMPILER_ID:GNU>:-fschedule-insns;-fsched-pressure>")
function(spindrift_kernels_in dimensions isa loops)
  set(target spindrift_kernels_${isa}_${dimensions}d)
  add_library(${target} OBJECT ${loops})
  target_include_directories(${target} PRIVATE $<TARGET_PROPERTY:spindrift_cpu,INCLUDE_DIRECTORIES>)
  target_compile_definitions(${target} PRIVATE SPINDRIFT_ISA=${isa} DIMENSIONS=${dimensions} GLM_FORCE_INLINE)
  set_target_properties(${target} PROPERTIES UNITY_BUILD OFF)
  spindrift_warnings(${target})
  spindrift_exact_floats(${target})
  # The kernels are vectorised by hand, and automatic vectorisation only slows their scalar loops.
  target_compile_options(${target} PRIVATE -fno-tree-vectorize)
  # Each file uses a part of the math, and GCC 12 warns of its own intrinsics' spare operands.
  target_compile_options(${target} PRIVATE -O2 -fno-trapping-math -Wno-psabi -Wno-unused-function
                         $<$<CXX_COMPILER_ID:GNU>:-Wno-uninitialized -Wno-maybe-uninitialized> ${ARGN})
  # Only the files that step particles define applyForces(). A call from another fails to link.
  target_compile_options(${target} PRIVATE -Wno-undefined-internal)
  # MinGW's GCC spills wide registers to a stack that it has not aligned (its bug 54412).
  target_compile_options(${target} PRIVATE $<$<BOOL:${MINGW}>:-Wa,-muse-unaligned-vector-move>)
  target_sources(spindrift_cpu PRIVATE $<TARGET_OBJECTS:${target}>)
endfunction()

# The loops over particles are compiled a second time for 3D layers.
set(loops_3d ${loops})
list(FILTER loops_3d INCLUDE REGEX "(/particles|/formulas|_3d)\\.cpp$")
list(FILTER loops EXCLUDE REGEX "_3d\\.cpp$")
function(spindrift_kernels isa)
  spindrift_kernels_in(2 ${isa} "${loops}" ${ARGN})
  # GCC copies a bundle of 3D particles through memory, unless it may split so large a struct.
  spindrift_kernels_in(3 ${isa} "${loops_3d}" ${ARGN} $<$<CXX_COMPILER_ID:GNU>:--param=sra-max-scalarization-size-Ospeed=8192>)
endfunction()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(avx2_flags -mavx2)
  set(avx512_flags -mavx512f -mavx512dq -mavx512bw -mavx512vl)
  if(SPINDRIFT_ISAS STREQUAL native)
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} -march=native -dM -E -x c++ /dev/null OUTPUT_VARIABLE macros)
    if(macros MATCHES __AVX512VL__)
      set(SPINDRIFT_ISAS avx512)
    elseif(macros MATCHES __AVX2__)
      set(SPINDRIFT_ISAS avx2)
    else()
      set(SPINDRIFT_ISAS sse2)
    endif()
  endif()
  foreach(isa IN LISTS SPINDRIFT_ISAS)
    spindrift_kernels(${isa} ${${isa}_flags})
    string(TOUPPER ${isa} name)
    target_compile_definitions(spindrift_cpu PRIVATE SPINDRIFT_HAS_${name})
  endforeach()
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  spindrift_kernels(neon)
else()
  spindrift_kernels(portable)
endif()
