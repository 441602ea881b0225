pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

file(GLOB unit_tests CONFIGURE_DEPENDS unit/*_test.c)
foreach(source IN LISTS unit_tests)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE scdd_core PkgConfig::CMOCKA)
  target_compile_definitions(${name} PRIVATE PROJECT_DIR="${PROJECT_SOURCE_DIR}")
  add_test(NAME ${name} COMMAND ${name})
endforeach()

option(SCDD_TEST_MYSQL "Also test on MySQL, which `./run test` installs from conda-forge" OFF)
set(test_servers mariadb postgres)
if(SCDD_TEST_MYSQL)
    list(APPEND test_servers mysql)
endif()
set(test_engines sqlite ${test_servers})

set(SCDD_PROGRAM $<TARGET_FILE:scdd>)
add_subdirectory(support)

# Runs the program once for each engine, with the engine's name as its argument.
function(add_test_on_each_engine name)
  foreach(engine IN LISTS test_engines)
    add_test(NAME ${name}.${engine} COMMAND ${name} ${engine})
    set_tests_properties(${name}.${engine} PROPERTIES LABELS ${engine})
  endforeach()
endfunction()

# Leaves the tests to `./run test --all`.
function(only_with_all)
  set_property(TEST ${ARGN} APPEND PROPERTY LABELS all)
endfunction()

# MySQL is slow to start, and MariaDB runs most of its SQL.
function(leave_mysql_to_all)
  if(SCDD_TEST_MYSQL)
    list(TRANSFORM ARGN APPEND _test.mysql)
    only_with_all(${ARGN})
  endif()
endfunction()

add_rig_program(rig_test support/rig_test.c)
add_test_on_each_engine(rig_test)

# Every other folder joins in by having a CMakeLists.txt. `tools` is a project of its own.
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
list(FILTER lists EXCLUDE REGEX "/(support|tools)/CMakeLists.txt$")
foreach(list IN LISTS lists)
  get_filename_component(folder ${list} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
