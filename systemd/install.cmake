# What `cmake --install` copies, and the Debian package that `cmake --build build --target package` makes of it.
include(GNUInstallDirs)

install(TARGETS scdd)
install(FILES config/scdd.yaml config/scdd.schema.json systemd/scdd.rules.yml
        DESTINATION ${CMAKE_INSTALL_DATADIR}/scdd)
install(FILES systemd/scdd.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME scdd)
install(FILES systemd/scdd.sysusers DESTINATION lib/sysusers.d RENAME scdd.conf)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR} FILES_MATCHING PATTERN "*.md")

# The unit names the program, whose place is only known once --prefix has been given.
install(FILES systemd/scdd.service DESTINATION lib/systemd/system)
install(CODE "set(bindir \"${CMAKE_INSTALL_BINDIR}\")")
install(CODE [[
  get_filename_component(prefix "${CMAKE_INSTALL_PREFIX}/" ABSOLUTE)
  get_filename_component(program "${bindir}/scdd" ABSOLUTE BASE_DIR "${prefix}")
  set(unit_file "$ENV{DESTDIR}${prefix}/lib/systemd/system/scdd.service")
  file(READ "${unit_file}" unit)
  string(REPLACE /usr/bin/scdd "${program}" unit "${unit}")
  file(WRITE "${unit_file}" "${unit}")
]])

find_program(SCDOC scdoc)
if(SCDOC)
  foreach(page scdd.1 scdd.yaml.5)
    string(REGEX MATCH ".$" section ${page})
    add_custom_command(OUTPUT ${page}.gz DEPENDS docs/${page}.scd
      COMMAND ${SCDOC} < ${PROJECT_SOURCE_DIR}/docs/${page}.scd > ${page}
      COMMAND gzip -9nf ${page})
    list(APPEND manual_pages ${page}.gz)
    install(FILES ${PROJECT_BINARY_DIR}/${page}.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man${section})
  endforeach()
  add_custom_target(manual ALL DEPENDS ${manual_pages})
else()
  message(WARNING "scdoc is not installed, so there will be no manual pages")
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The scdd project")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION database)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "scdd reads staging tables and writes their history to dimension tables,\nas a command or as a service.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Beyond the libraries: time zones, the service's account, and kill for its reload.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "tzdata, systemd | systemd-standalone-sysusers | systemd-sysusers, procps")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS libsqliteodbc)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "odbc-mariadb, odbc-postgresql")
foreach(script postinst prerm postrm)
  list(APPEND CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${PROJECT_SOURCE_DIR}/systemd/debian/${script})
endforeach()
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
