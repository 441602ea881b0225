add_rig_program(init_test init_test.c ../scenarios/fixture.c)
add_test_on_each_engine(init_test)
leave_mysql_to_all(init)
