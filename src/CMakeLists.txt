zermelo_embed_runtime("${CMAKE_CURRENT_BINARY_DIR}/runtime_source.cpp" runtime_source
  integers words faults numbers indices rotation abi bits checked list sequences deque keyed text grids compact primitives measures packing wire console expand)
zermelo_embed_runtime("${CMAKE_CURRENT_BINARY_DIR}/kernel_source.cpp" kernel_source
  key_index kernel_abi values tables blocks game_graph lines visitor depth_first cells sweep sieve retrograde exploration)
zermelo_embed_runtime("${CMAKE_CURRENT_BINARY_DIR}/search_source.cpp" search_source
  search_abi bounds_table alpha_beta tuned_order packed_rules bitboard_rules bitboard_moves shapes packing_rules couples placement
  shifted_lines live_sets)
zermelo_embed_files("${CMAKE_CURRENT_BINARY_DIR}/library_files.cpp" language/library.hpp lang::library_files NAME
  language/library/*.rules)
zermelo_embed_files("${CMAKE_CURRENT_BINARY_DIR}/helper_files.cpp" codegen/export/helpers.hpp standalone::helper_files NAME
  codegen/export/helpers/*.inc codegen/runtime/tables.hpp codegen/runtime/blocks.hpp codegen/runtime/game_graph.hpp
  codegen/runtime/conflict_game.hpp)
zermelo_embed_files("${CMAKE_CURRENT_BINARY_DIR}/bundled_games.cpp" engines/catalog.hpp bundled_games NAME_WE ../games/*.game)

add_library(zermelo_core STATIC "${CMAKE_CURRENT_BINARY_DIR}/runtime_source.cpp" "${CMAKE_CURRENT_BINARY_DIR}/kernel_source.cpp"
  "${CMAKE_CURRENT_BINARY_DIR}/search_source.cpp" "${CMAKE_CURRENT_BINARY_DIR}/library_files.cpp"
  "${CMAKE_CURRENT_BINARY_DIR}/helper_files.cpp"
  "${CMAKE_CURRENT_BINARY_DIR}/bundled_games.cpp")
zermelo_add_folders(zermelo_core base ir engines laws app/study)
if(EMSCRIPTEN)
  # Little time is spent in these, and the site must be small.
  add_library(zermelo_cold OBJECT)
  zermelo_add_folders(zermelo_cold language analysis codegen)
  target_compile_options(zermelo_cold PRIVATE -Oz)
  target_include_directories(zermelo_cold PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/include")
  target_compile_definitions(zermelo_cold PRIVATE ZERMELO_VERSION="${PROJECT_VERSION}")
  target_sources(zermelo_core PRIVATE $<TARGET_OBJECTS:zermelo_cold>)
else()
  zermelo_add_folders(zermelo_core language analysis codegen)
endif()
target_include_directories(zermelo_core PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/include")
target_compile_definitions(zermelo_core PUBLIC ZERMELO_VERSION="${PROJECT_VERSION}")
target_link_libraries(zermelo_core PUBLIC fmt::fmt Threads::Threads
  PRIVATE PkgConfig::XXHASH PkgConfig::ZSTD Iconv::Iconv ${CMAKE_DL_LIBS})
target_include_directories(zermelo_core SYSTEM PRIVATE ${HWY_INCLUDE_DIRS})
zermelo_embed_plugin(zermelo_core zermelo_simd base/simd/targets.cpp base/simd/loops.hpp simd::plugin_bytes PkgConfig::HWY)
# Highway compiles it once for each instruction set, by including it again.
set_source_files_properties(base/simd/targets.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# This brings every built-in's name into scope.
set_source_files_properties(language/checking/infer_builtins.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(NOT EMSCRIPTEN)
  add_library(zermelo_api OBJECT)
  zermelo_add_folders(zermelo_api app/api)
  target_link_libraries(zermelo_api PUBLIC zermelo_core)

  add_library(zermelo SHARED $<TARGET_OBJECTS:zermelo_api>)
  add_library(zermelo::zermelo ALIAS zermelo)
  set_target_properties(zermelo PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
  target_compile_features(zermelo PUBLIC cxx_std_20)
  target_include_directories(zermelo PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
    "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
  target_link_libraries(zermelo PRIVATE zermelo_core)
  target_link_options(zermelo PRIVATE LINKER:--exclude-libs,ALL)
endif()

if(NOT ZERMELO_PROGRAMS)
  return()
endif()

set(page app/web/page/*.html app/web/page/*.css app/web/page/*.js app/web/page/*.svg ${zermelo_editor_files})
if(EMSCRIPTEN)
  zermelo_copy_files("${PROJECT_BINARY_DIR}/site" ${page} app/web/page/wasm/*.js ../LICENSE)
  set(page app/web/page/*.svg)  # it serves none
endif()
zermelo_embed_files("${CMAKE_CURRENT_BINARY_DIR}/page_files.cpp" app/web/assets.hpp web::page_files NAME ${page})
add_library(zermelo_fronts STATIC "${CMAKE_CURRENT_BINARY_DIR}/page_files.cpp")
zermelo_add_folders(zermelo_fronts app/report app/web app/cli)
target_link_libraries(zermelo_fronts PUBLIC zermelo_core nlohmann_json::nlohmann_json PRIVATE CLI11::CLI11)
zermelo_embed_plugin(zermelo_fronts zermelo_http app/web/plugin/http.cpp app/web/http.hpp web::http_plugin_bytes
  httplib::httplib Threads::Threads)
# It is slow to compile, for the library that it includes.
set_source_files_properties(app/cli/arguments.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(EMSCRIPTEN)
  target_compile_options(zermelo_fronts PRIVATE -Oz)  # little time is spent there, and the site must be small
  add_executable(zermelo_site app/web/wasm/main.cpp)
  set_target_properties(zermelo_site PROPERTIES OUTPUT_NAME solver RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/site")
  target_link_options(zermelo_site PRIVATE --no-entry -sENVIRONMENT=worker -sEXPORTED_FUNCTIONS=_zermelo_answer,_malloc,_free
    -sEXPORTED_RUNTIME_METHODS=stringToNewUTF8,UTF8ToString -sSIGNATURE_CONVERSIONS=zermelo_answer:ppp)
  add_executable(zermelo_cli app/cli/main.cpp)
  set_target_properties(zermelo_cli PROPERTIES OUTPUT_NAME solver RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
  target_link_options(zermelo_cli PRIVATE -sENVIRONMENT=node -sNODERAWFS -sEXIT_RUNTIME -sEXPORTED_RUNTIME_METHODS=ENV)
  foreach(target zermelo_site zermelo_cli)
    target_link_libraries(${target} PRIVATE zermelo_fronts)
    set_target_properties(${target} PROPERTIES LINK_DEPENDS "${zermelo_host}")
  endforeach()
  configure_file(../packaging/npm/package.json.in "${PROJECT_BINARY_DIR}/package.json" @ONLY)
  configure_file(../packaging/npm/zermelo.js "${PROJECT_BINARY_DIR}/zermelo" COPYONLY)
  zermelo_copy_files("${PROJECT_BINARY_DIR}" ../packaging/npm/thread.js ../LICENSE ../README.md)
  return()
endif()

function(zermelo_add_program target name main)
  add_executable(${target} ${main})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
  target_link_libraries(${target} PRIVATE zermelo_fronts)
  target_link_options(${target} PRIVATE LINKER:--as-needed)
endfunction()

zermelo_add_program(zermelo_cli zermelo app/cli/main.cpp)
if(MPI_CXX_FOUND)
  zermelo_add_program(zermelo_mpi zermelo-mpi app/cluster/main.cpp)
  zermelo_add_folders(zermelo_mpi app/cluster)
  target_link_libraries(zermelo_mpi PRIVATE MPI::MPI_CXX)
endif()
