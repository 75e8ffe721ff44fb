zermelo_embed_runtime("${CMAKE_CURRENT_BINARY_DIR}/runtime_source.cpp"
  integers faults numbers indices rotation abi bits checked list sequences text grids compact measures packing wire console)
zermelo_embed_files("${CMAKE_CURRENT_BINARY_DIR}/bundled_games.cpp" study/catalog.hpp bundled_games NAME_WE ../games/*.game)
zermelo_embed_files("${CMAKE_CURRENT_BINARY_DIR}/page_files.cpp" web/assets.hpp web::page_files NAME
  web/page/*.html web/page/*.css web/page/*.js web/page/*.svg)

file(GLOB core_sources CONFIGURE_DEPENDS base/*.cpp lang/*.cpp game/*.cpp compile/*.cpp heaps/*.cpp table/*.cpp bulk/*.cpp solve/*.cpp laws/*.cpp study/*.cpp)
add_library(zermelo_core STATIC ${core_sources}
  "${CMAKE_CURRENT_BINARY_DIR}/runtime_source.cpp" "${CMAKE_CURRENT_BINARY_DIR}/bundled_games.cpp")
target_include_directories(zermelo_core PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(zermelo_core PUBLIC fmt::fmt Threads::Threads PRIVATE PkgConfig::XXHASH PkgConfig::HWY PkgConfig::ZSTD TBB::tbb ${CMAKE_DL_LIBS})

set_source_files_properties(base/thread_pool.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=thread)

file(GLOB front_sources CONFIGURE_DEPENDS report/*.cpp web/*.cpp cli/*.cpp)
list(FILTER front_sources EXCLUDE REGEX "/main.cpp$")
add_library(zermelo_fronts STATIC ${front_sources} "${CMAKE_CURRENT_BINARY_DIR}/page_files.cpp")
target_link_libraries(zermelo_fronts PUBLIC zermelo_core nlohmann_json::nlohmann_json PRIVATE CLI11::CLI11 PkgConfig::HTTPLIB)

add_executable(zermelo_cli cli/main.cpp)
set_target_properties(zermelo_cli PROPERTIES OUTPUT_NAME zermelo RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
set_source_files_properties(cli/arguments.cpp bulk/workshop.cpp PROPERTIES COMPILE_DEFINITIONS ZERMELO_VERSION="${PROJECT_VERSION}")
target_link_libraries(zermelo_cli PRIVATE zermelo_fronts)
