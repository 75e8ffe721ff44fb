find_package(GTest REQUIRED)

# Random rules are compiled with the sanitisers that the tests have.
set(module_compiler "${CMAKE_CXX_COMPILER}")
if(ZERMELO_SANITIZE)
  string(APPEND module_compiler " -fsanitize=${ZERMELO_SANITIZE} -fno-sanitize-recover=all")
endif()

add_executable(zermelo_tests support/main.cpp)
zermelo_add_folders(zermelo_tests support base language ir analysis codegen engines laws app/study app/api app/cli)
target_include_directories(zermelo_tests PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(zermelo_tests PRIVATE zermelo zermelo_core GTest::gtest GTest::gmock PkgConfig::HWY nlohmann_json::nlohmann_json)
target_compile_definitions(zermelo_tests PRIVATE
  ZERMELO_PROGRAM="$<TARGET_FILE:zermelo_cli>"
  ZERMELO_MODULE_COMPILER="${module_compiler}"
  ZERMELO_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  ZERMELO_TEST_CACHE="${CMAKE_CURRENT_BINARY_DIR}/cache")
add_dependencies(zermelo_tests zermelo_cli)
if(TARGET zermelo_mpi)
  zermelo_add_folders(zermelo_tests app/cluster)
  add_dependencies(zermelo_tests zermelo_mpi)
endif()
# They take longer to compile than to run.
if(ZERMELO_SANITIZE)
  target_compile_options(zermelo_tests PRIVATE -O0)
else()
  target_compile_options(zermelo_tests PRIVATE -O1)
endif()

include(GoogleTest)
gtest_discover_tests(zermelo_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES TIMEOUT 1800)

# Each run takes a part of the forms. The quick ones between them take every form once.
find_package(Python3 3.11 REQUIRED)
function(add_differential_test name seed part parts)
  add_test(NAME ${name} COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/python/differential.py"
    $<TARGET_FILE:zermelo_cli> ${seed} ${part} ${parts})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}/cache")
endfunction()
foreach(part RANGE 7)
  if(NOT ZERMELO_SANITIZE)
    add_differential_test(CPython.Part${part} 1 ${part} 8)
  endif()
  add_differential_test(Slow/CPython.Part${part} 2 ${part} 8)
endforeach()

# The same programs as exported files, which are compiled under the sanitisers in every build.
function(add_export_test name seed part parts)
  add_test(NAME ${name} COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/python/exported.py"
    $<TARGET_FILE:zermelo_cli> ${seed} ${part} ${parts})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}/cache")
endfunction()
if(NOT ZERMELO_SANITIZE)
  add_export_test(CPython.Exported 1 0 24)
  foreach(part RANGE 7)
    add_export_test(Slow/CPython.ExportedPart${part} 2 ${part} 8)
  endforeach()
endif()
function(add_habits_test name seed count)
  add_test(NAME ${name} COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/python/habits.py"
    $<TARGET_FILE:zermelo_cli> ${seed} ${count})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}/cache")
endfunction()
add_habits_test(CPython.Habits 1 80)
add_habits_test(Slow/CPython.Habits 2 600)

add_test(NAME Layering COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/layering.py")

add_subdirectory(../examples examples EXCLUDE_FROM_ALL)  # for clang-tidy; tests/package/run builds them
if(ZERMELO_FUZZ)
  add_subdirectory(fuzz)
endif()
