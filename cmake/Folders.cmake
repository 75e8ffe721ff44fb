# Adds the sources of some folders to a target, all but main.cpp. With ZERMELO_UNITY each folder is one translation unit,
# which takes a third of the time to compile; so names in anonymous namespaces must differ within a folder.
function(zermelo_add_folders target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${ZERMELO_UNITY} UNITY_BUILD_MODE GROUP)
  foreach(folder IN LISTS ARGN)
    file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.cpp")
    list(FILTER sources EXCLUDE REGEX "/main.cpp$")
    target_sources(${target} PRIVATE ${sources})
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${folder})
  endforeach()
endfunction()
