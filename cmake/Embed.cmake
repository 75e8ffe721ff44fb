# Puts text files inside the program. The source is written at configure time, which reruns when a file changes.

# Sets `result` to a std::string_view expression for `text`.
function(zermelo_text_literal result text)
  string(HEX "${text}" hex)
  string(LENGTH "${text}" length)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  set(${result} "std::string_view(\"${escaped}\", ${length})" PARENT_SCOPE)
endfunction()

function(zermelo_read result path)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${path}")
  file(READ "${path}" text)
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

function(zermelo_write_source path text)
  file(CONFIGURE OUTPUT "${path}" CONTENT "@text@" @ONLY)
  set_source_files_properties("${path}" PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
endfunction()

# Defines `function` to give the headers of base/runtime and codegen/runtime that are named after it, in that order, as one text.
function(zermelo_embed_runtime output function)
  set(whole "")
  foreach(name IN LISTS ARGN)
    file(GLOB path "${PROJECT_SOURCE_DIR}/src/*/runtime/${name}.hpp")
    zermelo_read(text "${path}")
    string(REGEX REPLACE "#(pragma once|include)[^\n]*\n" "" text "${text}")
    string(APPEND whole "${text}")
  endforeach()
  zermelo_text_literal(literal "${whole}")
  zermelo_write_source("${output}" "#include \"codegen/native/translate.hpp\"
std::string_view zermelo::emit::${function}() { return ${literal}; }
")
endfunction()

# Defines `function`, declared in `header`, to give the files that match the patterns after `name_part`, which is NAME or
# NAME_WE.
function(zermelo_embed_files output header function name_part)
  file(GLOB paths CONFIGURE_DEPENDS ${ARGN})
  set(entries "")
  foreach(path IN LISTS paths)
    get_filename_component(name "${path}" ${name_part})
    zermelo_read(text "${path}")
    zermelo_text_literal(literal "${text}")
    string(APPEND entries "  {\"${name}\", ${literal}},\n")
  endforeach()
  zermelo_write_source("${output}" "#include \"${header}\"
static constexpr zermelo::EmbeddedFile kFiles[] = {\n${entries}};
std::span<const zermelo::EmbeddedFile> zermelo::${function}() { return kFiles; }
")
endfunction()

# Builds `source` as a plugin for src/base/platform/plugin.hpp, and puts it inside `target`, where `function` gives its bytes.
function(zermelo_embed_plugin target name source header function)
  if(EMSCRIPTEN)  # which loads none
    zermelo_write_source("${CMAKE_CURRENT_BINARY_DIR}/${name}_bytes.cpp" "#include \"${header}\"
std::string_view zermelo::${function}() { return {}; }
")
    target_sources(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/${name}_bytes.cpp")
    return()
  endif()
  add_library(${name} MODULE ${source})
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}/src")
  target_compile_definitions(${name} PRIVATE ZERMELO_PLUGIN)
  target_link_libraries(${name} PRIVATE ${ARGN})
  target_link_options(${name} PRIVATE -s)
  set(output "${CMAKE_CURRENT_BINARY_DIR}/${name}_bytes.cpp")
  set(file "${CMAKE_CURRENT_BINARY_DIR}/${CMAKE_SHARED_MODULE_PREFIX}${name}${CMAKE_SHARED_MODULE_SUFFIX}")
  zermelo_write_source("${output}" "#include \"${header}\"
asm(R\"(.pushsection .rodata
.globl ${name}_begin, ${name}_end
.hidden ${name}_begin, ${name}_end
${name}_begin: .incbin \"${file}\"
${name}_end: .popsection)\");
extern \"C\" const char ${name}_begin[], ${name}_end[];
std::string_view zermelo::${function}() { return {${name}_begin, ${name}_end}; }
")
  set_source_files_properties("${output}" PROPERTIES OBJECT_DEPENDS "${file}" SKIP_UNITY_BUILD_INCLUSION ON)
  target_sources(${target} PRIVATE "${output}")
  add_dependencies(${target} ${name})
endfunction()
