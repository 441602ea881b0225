file(GLOB load_sources CONFIGURE_DEPENDS *.c)
list(FILTER load_sources EXCLUDE REGEX "/service_bench\\.c$")
add_rig_program(load_bench ${load_sources})
add_rig_program(service_bench service_bench.c)

# Not for its times: the benchmark must keep working, and it checks that scdd and plain SQL give the same table.
if(SCDD_TESTS)
  add_test(NAME load_bench COMMAND load_bench all --engine sqlite --keys 1000 --turns 1)
endif()
