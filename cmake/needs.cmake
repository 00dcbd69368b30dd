# These look for what the build needs, and note what is missing, so that one message can list it all.
# The first argument of each is the Debian package, which other systems name alike.

macro(note_unless found what package)
  if(NOT ${found})
    string(APPEND missing "    ${what} (${package})\n")
  endif()
endmacro()

# need_package(PACKAGE NAME ...) is find_package(NAME ...).
macro(need_package package name)
  find_package(${name} ${ARGN} QUIET)
  note_unless(${name}_FOUND ${name} ${package})
endmacro()

# need_modules(PACKAGE NAME MODULES...) makes the target PkgConfig::NAME.
macro(need_modules package name)
  if(PkgConfig_FOUND)
    pkg_check_modules(${name} QUIET IMPORTED_TARGET GLOBAL ${ARGN})
  endif()
  note_unless(${name}_FOUND ${ARGV2} ${package})
endmacro()

macro(stop_if_any_is_missing)
  if(missing)
    message(FATAL_ERROR "Spindrift needs these, which were not found. Debian's package for each is in brackets.\n"
            "${missing}"
            "Install them with their headers, and configure again. See Other systems in docs/building.md.")
  endif()
endmacro()
