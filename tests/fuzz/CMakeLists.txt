# With the other tests the targets are only compiled, so that they keep up with the code and are linted.
# tests/fuzz/run builds them with libFuzzer.
file(GLOB fuzz_sources CONFIGURE_DEPENDS *_fuzz.c)
if(NOT SCDD_FUZZ)
  add_library(fuzz_targets OBJECT ${fuzz_sources})
  target_link_libraries(fuzz_targets PRIVATE scdd_core)
  return()
endif()

target_compile_options(scdd_core PUBLIC -fsanitize=fuzzer-no-link)
foreach(source IN LISTS fuzz_sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE scdd_core -fsanitize=fuzzer)
endforeach()
