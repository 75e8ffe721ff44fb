zermelo_embed_runtime("${CMAKE_CURRENT_BINARY_DIR}/runtime_source.cpp"
  integers faults numbers indices rotation abi bits checked list sequences text grids compact measures packing wire console)
zermelo_embed_games("${CMAKE_CURRENT_BINARY_DIR}/bundled_games.cpp")

file(GLOB core_sources CONFIGURE_DEPENDS base/*.cpp lang/*.cpp game/*.cpp compile/*.cpp heaps/*.cpp table/*.cpp bulk/*.cpp solve/*.cpp laws/*.cpp study/*.cpp)
add_library(zermelo_core STATIC ${core_sources}
  "${CMAKE_CURRENT_BINARY_DIR}/runtime_source.cpp" "${CMAKE_CURRENT_BINARY_DIR}/bundled_games.cpp")
target_include_directories(zermelo_core PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(zermelo_core PUBLIC fmt::fmt Threads::Threads PRIVATE PkgConfig::XXHASH PkgConfig::HWY PkgConfig::ZSTD TBB::tbb ${CMAKE_DL_LIBS})

set_source_files_properties(base/thread_pool.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=thread)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(zermelo_cli ${cli_sources})
set_target_properties(zermelo_cli PROPERTIES OUTPUT_NAME zermelo RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
set_source_files_properties(cli/arguments.cpp bulk/workshop.cpp PROPERTIES COMPILE_DEFINITIONS ZERMELO_VERSION="${PROJECT_VERSION}")
target_link_libraries(zermelo_cli PRIVATE zermelo_core CLI11::CLI11 nlohmann_json::nlohmann_json)
