pkg_check_modules(YAML REQUIRED IMPORTED_TARGET yaml-0.1)
add_rig_program(play_scenarios main.c scenario.c play.c expect.c guest.c)
target_link_libraries(play_scenarios PRIVATE PkgConfig::YAML)

# tests/tools wants only the player.
if(NOT SCDD_TESTS)
  return()
endif()

# The sanitizers double the time. They see each way to apply on SQLite, and MariaDB; the tests below take them
# to the other engines. The remaining pairs can use the optimised program, which is thus tested too.
set(SCDD_OPTIMISED_PROGRAM "" CACHE FILEPATH "An scdd without sanitizers, for most scenarios on the servers")

function(add_scenario_tests engine)
  foreach(apply IN LISTS ARGN)
    add_test(NAME scenarios.${engine}.${apply} COMMAND play_scenarios --engine ${engine} --apply ${apply})
    set_tests_properties(scenarios.${engine}.${apply} PROPERTIES LABELS ${engine} COST 100)
    # The player forks thousands of times, which a large quarantine makes slow.
    set(environment ASAN_OPTIONS=quarantine_size_mb=4)
    if(SCDD_OPTIMISED_PROGRAM AND NOT "${engine}.${apply}" MATCHES "^sqlite|^mariadb.update_insert")
      list(APPEND environment SCDD=${SCDD_OPTIMISED_PROGRAM})
    endif()
    set_tests_properties(scenarios.${engine}.${apply} PROPERTIES ENVIRONMENT "${environment}")
  endforeach()
endfunction()

foreach(engine IN LISTS test_engines)
  add_scenario_tests(${engine} update_insert merge rebuild)
endforeach()
# It has no MERGE.
add_scenario_tests(virtuoso update_insert rebuild)

add_rig_program(sessions_test sessions_test.c fixture.c gate.c)
add_rig_program(property_test property_test.c fixture.c trial.c model.c)
add_rig_program(remote_test remote_test.c gate.c)
add_rig_program(setting_up_test setting_up_test.c fixture.c)
target_compile_definitions(setting_up_test PRIVATE PLAYER="$<TARGET_FILE:play_scenarios>")
add_dependencies(setting_up_test play_scenarios)
add_test_on_each_engine(setting_up_test)
add_test_on_each_engine(sessions_test)
add_test_on_each_engine(property_test)
add_test(NAME remote_test COMMAND remote_test ${test_engines})
