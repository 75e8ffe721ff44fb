find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

# The solver is linked into the extension, so that the package needs no libzermelo.
Python_add_library(zermelo_python MODULE core.cpp)
set_target_properties(zermelo_python PROPERTIES OUTPUT_NAME _core EXCLUDE_FROM_ALL ON)
target_link_libraries(zermelo_python PRIVATE zermelo_api pybind11::headers)
target_link_options(zermelo_python PRIVATE LINKER:--exclude-libs,ALL)
install(TARGETS zermelo_python zermelo_cli DESTINATION . COMPONENT python EXCLUDE_FROM_ALL)

# A wheel cannot ask for system packages, so it carries every library but those that a system with Python has.
# auditwheel would miss those that the embedded plugins need.
install(CODE [[
  file(GET_RUNTIME_DEPENDENCIES RESOLVED_DEPENDENCIES_VAR libraries
    MODULES "$<TARGET_FILE:zermelo_python>" "$<TARGET_FILE:zermelo_simd>" "$<TARGET_FILE:zermelo_http>"
    PRE_EXCLUDE_REGEXES "^ld-" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+|z|ssl|crypto)\\.so")
  foreach(library IN LISTS libraries)
    file(REAL_PATH "${library}" content)
    cmake_path(GET library FILENAME name)
    file(INSTALL "${content}" DESTINATION "${CMAKE_INSTALL_PREFIX}/libraries" RENAME "${name}" TYPE FILE)
  endforeach()
]] COMPONENT python EXCLUDE_FROM_ALL)

# A plugin's libraries are looked for on the program's RPATH, but not on its RUNPATH, nor on any path of an extension.
# So the extension loads Highway itself. The program looks wherever pip may have put the package.
set(python "python${Python_VERSION_MAJOR}.${Python_VERSION_MINOR}")
foreach(packages lib/${python}/site-packages lib/${python}/dist-packages lib64/${python}/site-packages .)
  set_property(TARGET zermelo_cli APPEND PROPERTY INSTALL_RPATH "$ORIGIN/../${packages}/zermelo/libraries")
endforeach()
set_target_properties(zermelo_python PROPERTIES INSTALL_RPATH "$ORIGIN/libraries")
set_target_properties(zermelo_python zermelo_cli PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
set_property(TARGET zermelo_python zermelo_cli APPEND PROPERTY LINK_OPTIONS LINKER:--disable-new-dtags)
target_link_options(zermelo_python PRIVATE LINKER:--no-as-needed)
target_link_libraries(zermelo_python PRIVATE PkgConfig::HWY)
