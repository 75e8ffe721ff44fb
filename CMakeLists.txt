cmake_minimum_required(VERSION 3.22)
project(zermelo VERSION 1.0.0 DESCRIPTION "An exact solver for two-player games of perfect information" LANGUAGES CXX)

option(ZERMELO_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(ZERMELO_WERROR "Treat compiler warnings as errors" OFF)
set(ZERMELO_SANITIZE "" CACHE STRING "Sanitisers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(cmake/Options.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Embed.cmake)
add_subdirectory(src)

if(ZERMELO_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
