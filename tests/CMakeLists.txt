pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

file(GLOB unit_tests CONFIGURE_DEPENDS unit/*_test.c)
foreach(source IN LISTS unit_tests)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  # cmocka comes first, as daemon/cli has a print_message and a print_error too.
  target_link_libraries(${name} PRIVATE ${CMOCKA_LINK_LIBRARIES} scdd_core PkgConfig::CMOCKA)
  target_compile_definitions(${name} PRIVATE PROJECT_DIR="${PROJECT_SOURCE_DIR}")
  add_test(NAME ${name} COMMAND ${name})
endforeach()

option(SCDD_TEST_MYSQL "Also test on MySQL, which `./run test` installs from conda-forge" OFF)
option(SCDD_TEST_VIRTUOSO "Also play the scenarios on Virtuoso" OFF)
set(test_engines sqlite mariadb postgres)
if(SCDD_TEST_MYSQL)
  list(APPEND test_engines mysql)
endif()

set(SCDD_PROGRAM $<TARGET_FILE:scdd>)
add_subdirectory(support)

# Runs the program once for each engine, with the engine's name as its argument.
function(add_test_on_each_engine name)
  foreach(engine IN LISTS test_engines)
    add_test(NAME ${name}.${engine} COMMAND ${name} ${engine})
    set_tests_properties(${name}.${engine} PROPERTIES LABELS ${engine})
  endforeach()
endfunction()

add_rig_program(rig_test support/rig_test.c)
add_test_on_each_engine(rig_test)
add_subdirectory(fuzz)
add_subdirectory(scenarios)
add_subdirectory(init)
add_subdirectory(pages)
add_subdirectory(bench)
add_subdirectory(service)
