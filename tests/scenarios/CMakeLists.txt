pkg_check_modules(YAML REQUIRED IMPORTED_TARGET yaml-0.1)
add_rig_program(play_scenarios main.c scenario.c play.c expect.c guest.c)
target_link_libraries(play_scenarios PRIVATE PkgConfig::YAML)

# tests/tools wants only the player.
if(NOT SCDD_TESTS)
  return()
endif()

# The sanitizers double the time. They see SQLite, and with --all MariaDB; the tests below take them to the other
# engines. The rest uses the optimised program, which is thus tested too.
set(SCDD_OPTIMISED_PROGRAM "" CACHE FILEPATH "An scdd without sanitizers, for most scenarios on the servers")
function(use_optimised_program)
    if(SCDD_OPTIMISED_PROGRAM)
        set_property(TEST ${ARGN} APPEND PROPERTY ENVIRONMENT SCDD=${SCDD_OPTIMISED_PROGRAM})
    endif()
endfunction()

# Without --all, only every Nth scenario is played.
function(add_scenario_test engine apply nth)
    set(name scenarios.${engine}.${apply}${ARGN})
    add_test(NAME ${name} COMMAND play_scenarios --engine ${engine} --apply ${apply} --sample ${nth})
    # The player forks thousands of times, which a large quarantine makes slow.
    set_tests_properties(${name} PROPERTIES LABELS ${engine} COST 100 ENVIRONMENT ASAN_OPTIONS=quarantine_size_mb=4)
    if(NOT name MATCHES "(sqlite.(update_insert|merge)|mariadb.update_insert)$")
        use_optimised_program(${name})
    endif()
endfunction()

add_scenario_test(sqlite update_insert 3)
add_scenario_test(sqlite merge 13)
add_scenario_test(sqlite rebuild 11)
foreach(engine IN LISTS test_servers ITEMS virtuoso)
    if(engine MATCHES "mariadb|postgres")
        add_scenario_test(${engine} update_insert 11)
    else()
        add_scenario_test(${engine} update_insert 17)
    endif()
    add_scenario_test(${engine} rebuild 1)
    only_with_all(scenarios.${engine}.rebuild)
    # Virtuoso has no MERGE.
    if(NOT engine STREQUAL virtuoso)
        add_scenario_test(${engine} merge 1)
        only_with_all(scenarios.${engine}.merge)
    endif()
endforeach()

# The scenarios are too small for scdd to choose these shortcuts by itself.
foreach(engine IN LISTS test_engines)
    if(NOT engine STREQUAL mariadb)
        add_scenario_test(${engine} update_insert 1 .shortcuts)
        set_property(TEST scenarios.${engine}.update_insert.shortcuts
                     APPEND PROPERTY ENVIRONMENT "SCDD_STRATEGY=lookup filter sort chain_in_join overwrite bulk")
        only_with_all(scenarios.${engine}.update_insert.shortcuts)
    endif()
endforeach()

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

add_rig_program(strategies_test strategies_test.c fixture.c)
add_rig_program(upgrade_test upgrade_test.c fixture.c)
add_test_on_each_engine(strategies_test)
add_test_on_each_engine(upgrade_test)

add_rig_program(feeds_test feeds_test.c fixture.c trial.c model.c)
add_rig_program(facts_test facts_test.c fixture.c trial.c model.c)
add_test_on_each_engine(feeds_test)
add_test_on_each_engine(facts_test)

add_rig_program(erasing_test erasing_test.c fixture.c)
add_test_on_each_engine(erasing_test)

add_rig_program(own_sql_test own_sql_test.c fixture.c)
add_test_on_each_engine(own_sql_test)

add_rig_program(memory_test memory_test.c fixture.c)
add_test(NAME memory_test.sqlite COMMAND memory_test sqlite)
set_tests_properties(memory_test.sqlite PROPERTIES LABELS sqlite)
use_optimised_program(memory_test.sqlite)

add_rig_program(capture_test capture_test.c)
add_test(NAME capture_test COMMAND capture_test)
set_tests_properties(capture_test PROPERTIES LABELS postgres)

add_rig_program(settings_test settings_test.c fixture.c gate.c)
add_rig_program(grants_test grants_test.c fixture.c)
foreach(engine IN LISTS test_servers)
    foreach(name settings_test grants_test)
        add_test(NAME ${name}.${engine} COMMAND ${name} ${engine})
        set_tests_properties(${name}.${engine} PROPERTIES LABELS ${engine})
    endforeach()
    use_optimised_program(strategies_test.${engine} feeds_test.${engine} facts_test.${engine})
endforeach()

# It is preloaded into programs with and without sanitizers.
add_library(saboteur MODULE saboteur.c)
target_compile_options(saboteur PRIVATE -fno-sanitize=all)
target_link_options(saboteur PRIVATE -fno-sanitize=all)
foreach(name failures_test moves_test)
    add_rig_program(${name} ${name}.c fixture.c sabotage.c)
    add_dependencies(${name} saboteur)
    target_compile_definitions(${name} PRIVATE SABOTEUR="$<TARGET_FILE:saboteur>")
    foreach(engine IN ITEMS sqlite postgres mariadb)
        add_test(NAME ${name}.${engine} COMMAND ${name} ${engine})
        set_tests_properties(${name}.${engine} PROPERTIES LABELS ${engine} COST 50)
    endforeach()
    use_optimised_program(${name}.postgres ${name}.mariadb)
endforeach()
add_test(NAME failures_test.sqlite.optimised COMMAND failures_test sqlite)
set_tests_properties(failures_test.sqlite.optimised PROPERTIES LABELS sqlite COST 50)
use_optimised_program(failures_test.sqlite.optimised)
only_with_all(failures_test.sqlite failures_test.postgres failures_test.mariadb moves_test.mariadb)

leave_mysql_to_all(setting_up sessions property strategies feeds facts erasing own_sql settings grants)
