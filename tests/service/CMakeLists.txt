foreach(name control faults hooks host polling signals)
  add_rig_program(${name}_test ${name}_test.c scene.c)
endforeach()
add_test_on_each_engine(faults_test)
add_test_on_each_engine(polling_test)
leave_mysql_to_all(faults polling)
foreach(name control hooks host signals)
  add_test(NAME ${name}_test COMMAND ${name}_test sqlite)
endforeach()

# A sanitizer would catch the crash, which is meant to reach the service.
add_library(crashing_driver MODULE crashing_driver.c)
target_compile_options(crashing_driver PRIVATE -fno-sanitize=all)
target_link_options(crashing_driver PRIVATE -fno-sanitize=all)
target_compile_definitions(host_test PRIVATE CRASHING_DRIVER="$<TARGET_FILE:crashing_driver>")
add_dependencies(host_test crashing_driver)

add_test(NAME alerts_test COMMAND promtool test rules ${CMAKE_CURRENT_SOURCE_DIR}/alerts_test.yml)
add_test(NAME package_test COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package_test.sh ${PROJECT_BINARY_DIR})
