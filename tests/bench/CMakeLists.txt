add_rig_program(load_bench load_bench.c changes.c first_loads.c procedure.c products.c timing.c)
add_rig_program(service_bench service_bench.c)

# Not for its times: the benchmark must keep working, and it checks that scdd and plain SQL give the same table.
if(SCDD_TESTS)
  add_test(NAME load_bench COMMAND load_bench all --engine sqlite --keys 1000 --turns 1)
endif()
