include(GNUInstallDirs)
set(share ${CMAKE_INSTALL_DATADIR})

get_property(programs GLOBAL PROPERTY parlor_programs)
install(TARGETS ${programs})

set(subcommand_of_parlor-bot arena)
foreach(program IN LISTS programs)
  foreach(form IN ITEMS man bash fish)
    add_custom_command(
      OUTPUT ${program}.${form}
      COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/from-help ${form} $<TARGET_FILE:${program}>
              ${subcommand_of_${program}} > ${program}.${form}
      DEPENDS ${program} from-help from-help.awk
      VERBATIM)
    list(APPEND from_help ${program}.${form})
  endforeach()
  set(made ${CMAKE_CURRENT_BINARY_DIR}/${program})
  install(FILES ${made}.man DESTINATION ${CMAKE_INSTALL_MANDIR}/man6 RENAME ${program}.6)
  install(FILES ${made}.bash DESTINATION ${share}/bash-completion/completions RENAME ${program})
  install(FILES ${made}.fish DESTINATION ${share}/fish/vendor_completions.d)
endforeach()
add_custom_target(manual-pages ALL DEPENDS ${from_help})

install(FILES ../config/server.conf ../protocol/schema.json DESTINATION ${share}/parlor)
install(FILES ../config/parlor-server.service DESTINATION lib/systemd/system)
install(FILES ../README.md ../CHANGELOG.md DESTINATION ${share}/doc/parlor)
install(DIRECTORY ../docs DESTINATION ${share}/doc/parlor)

set(CPACK_PACKAGE_NAME parlor)
set(CPACK_PACKAGE_CONTACT "Parlor maintainers")
set(CPACK_PACKAGE_DESCRIPTION "Tank War, Chutes & Ladders and Bug Zapper, to play on a LAN.")
set(CPACK_STRIP_FILES ON)
if(PARLOR_STATIC)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_FILE_NAME parlor-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
  # The archive carries these libraries inside its programs, so it carries their terms too.
  foreach(package IN ITEMS libboost1.81-dev libc6-dev libcli11-dev libcsv-dev
          libncurses-dev libsodium-dev libsqlite3-dev libsqlitecpp-dev libssl-dev
          libqrcodegencpp-dev libutf8proc-dev nlohmann-json3-dev)
    file(REAL_PATH /usr/share/doc/${package}/copyright terms)
    install(FILES ${terms} DESTINATION ${share}/doc/parlor/libraries RENAME ${package} OPTIONAL)
  endforeach()
else()
  set(CPACK_GENERATOR DEB)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION games)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
endif()
include(CPack)
