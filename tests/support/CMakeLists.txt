# SCDD_PROGRAM is the scdd that the rig runs when $SCDD is not set.
file(GLOB support_sources CONFIGURE_DEPENDS *.c)
list(FILTER support_sources EXCLUDE REGEX "_test\\.c$")
add_library(test_support STATIC ${support_sources})
pkg_check_modules(SUPPORT REQUIRED IMPORTED_TARGET glib-2.0 jansson odbc cmocka)
target_link_libraries(test_support PUBLIC PkgConfig::SUPPORT m)
target_include_directories(test_support PUBLIC ..)
# Up to GCC 13, LeakSanitizer misreads a loaded driver's thread-local storage at some addresses, and crashes.
target_compile_definitions(test_support PRIVATE
  SCDD_PROGRAM="${SCDD_PROGRAM}"
  LEAK_OPTIONS="suppressions=${CMAKE_CURRENT_SOURCE_DIR}/driver_leaks.txt:print_suppressions=0:intercept_tls_get_addr=0")

# A program that drives scdd and real databases through the rig.
function(add_rig_program name)
  get_filename_component(project_dir ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../.. ABSOLUTE)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE test_support)
  target_compile_definitions(${name} PRIVATE PROJECT_DIR="${project_dir}")
  if(TARGET scdd)
    add_dependencies(${name} scdd)
  endif()
endfunction()
