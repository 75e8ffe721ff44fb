# Warnings and sanitisers for every target of this project.
add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC 12 reports these inside the standard library's strings and optionals, wrongly (GCC bugs 105329, 80635).
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
endif()
if(ZERMELO_WERROR)
  add_compile_options(-Werror)
endif()
if(ZERMELO_SANITIZE)
  add_compile_options(-fsanitize=${ZERMELO_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS ZERMELO_SANITIZED)
  add_link_options(-fsanitize=${ZERMELO_SANITIZE})
endif()
if(ZERMELO_SANITIZE MATCHES "address" AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  add_compile_options(-fsanitize-address-outline-instrumentation)  # the same checks compile in two thirds of the time
endif()
if(ZERMELO_FUZZ)
  # Less than -fsanitize=fuzzer-no-link, whose tracing of comparisons would slow every other test down.
  add_compile_options(-fsanitize-coverage=inline-8bit-counters,pc-table)
endif()
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT EMSCRIPTEN)
  add_compile_options(-mpopcnt)  # every x86-64 processor since 2008 has it
endif()
