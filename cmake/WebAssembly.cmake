# The build that `./dev site` makes. Its libraries are used as headers alone, from the folder ZERMELO_HEADERS.
set(ZERMELO_HEADERS "" CACHE PATH "Has the headers of fmt, CLI11, nlohmann/json, xxHash and Highway")
foreach(library fmt::fmt CLI11::CLI11 nlohmann_json::nlohmann_json PkgConfig::XXHASH PkgConfig::ZSTD Iconv::Iconv
        Threads::Threads)
  add_library(${library} INTERFACE IMPORTED)
endforeach()
set(CMAKE_DL_LIBS "")
set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
add_compile_definitions(FMT_HEADER_ONLY XXH_INLINE_ALL)
# The folder may also have the host's own versions of system headers.
add_compile_options("-idirafter${ZERMELO_HEADERS}")

# Sizes and pointers have 64 bits, as on every other target, and the linker lowers them to a memory that any browser has.
add_compile_options(-sMEMORY64=2 -Wno-experimental -fwasm-exceptions)
set(zermelo_host "${PROJECT_SOURCE_DIR}/src/base/platform/wasm/host.js")
add_link_options(-sMEMORY64=2 -Wno-experimental -Wno-version-check -fwasm-exceptions -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB
  -sSTACK_SIZE=80MB -sINITIAL_MEMORY=128MB -sMODULARIZE -sEXPORT_ES6 "--js-library=${zermelo_host}")

# Copies files, given as patterns, into a folder of the build. A later one replaces an earlier one of its name.
function(zermelo_copy_files folder)
  foreach(pattern IN LISTS ARGN)
    file(GLOB paths CONFIGURE_DEPENDS "${pattern}")
    foreach(path IN LISTS paths)
      cmake_path(GET path FILENAME name)
      configure_file("${path}" "${folder}/${name}" COPYONLY)
    endforeach()
  endforeach()
endfunction()
