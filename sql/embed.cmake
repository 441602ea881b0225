# Turns every file under sql/<dialect>/ into a C table, so that the binary needs no file at run time.
# Included by the project, this declares the build step; run as a script, it is that step.
if(NOT CMAKE_SCRIPT_MODE_FILE)
  file(GLOB sql_files CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*/*)
  set(embedded_sql ${PROJECT_BINARY_DIR}/embedded_sql.c)
  add_custom_command(OUTPUT ${embedded_sql}
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${embedded_sql} -P ${CMAKE_CURRENT_LIST_FILE}
    DEPENDS ${sql_files} ${CMAKE_CURRENT_LIST_FILE})
  return()
endif()

file(GLOB names RELATIVE ${CMAKE_CURRENT_LIST_DIR} ${CMAKE_CURRENT_LIST_DIR}/*/*)
set(table "#include \"sqlgen/embedded.h\"\n\nconst EmbeddedFile embedded_files[] = {\n")
foreach(name IN LISTS names)
  file(READ ${CMAKE_CURRENT_LIST_DIR}/${name} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND table "    {\"${name}\", \"${bytes}\"},\n")
endforeach()
file(WRITE ${OUTPUT} "${table}    {0, 0},\n};\n")
