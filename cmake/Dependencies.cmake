if(ZERMELO_PROGRAMS)
  find_path(ZERMELO_CODEMIRROR lib/codemirror.js REQUIRED NO_CMAKE_FIND_ROOT_PATH
    PATHS /usr/share/javascript/codemirror "${PROJECT_SOURCE_DIR}/node_modules/codemirror"
    DOC "CodeMirror 5, the explorer's editor: Debian's libjs-codemirror, or npm's codemirror@5")
  set(zermelo_editor_files lib/codemirror.js lib/codemirror.css mode/python/python.js)
  list(TRANSFORM zermelo_editor_files PREPEND "${ZERMELO_CODEMIRROR}/")
endif()

if(EMSCRIPTEN)
  include(cmake/WebAssembly.cmake)
  return()
endif()

find_package(Threads REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Iconv REQUIRED)
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash>=0.8)
pkg_check_modules(HWY REQUIRED IMPORTED_TARGET libhwy>=1.0.3 libhwy-contrib>=1.0.3)
pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET libzstd>=1.5)

if(ZERMELO_PROGRAMS)
  find_package(nlohmann_json 3.10 REQUIRED)
  find_package(CLI11 2.1 REQUIRED)
  # Its makers install a CMake package, and Debian a pkg-config file.
  find_package(httplib CONFIG QUIET)
  if(NOT httplib_FOUND)
    pkg_check_modules(HTTPLIB REQUIRED IMPORTED_TARGET cpp-httplib>=0.11)
    add_library(httplib::httplib ALIAS PkgConfig::HTTPLIB)
  endif()
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI QUIET COMPONENTS CXX)
endif()
