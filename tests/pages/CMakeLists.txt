add_rig_program(page_test page_test.c)

# Every page that shows a command with its output is held to it.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
foreach(page IN LISTS pages)
  file(STRINGS ${page} examples REGEX "^```console$")
  if(examples)
    get_filename_component(name ${page} NAME_WE)
    add_test(NAME page.${name} COMMAND page_test ${page})
  endif()
endforeach()
