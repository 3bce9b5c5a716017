include(GNUInstallDirs)
set(id local.rehearse.Rehearse)
set(data ${CMAKE_INSTALL_DATADIR})

add_custom_command(OUTPUT rehearse.1.gz
    COMMAND awk -v program=$<TARGET_FILE:rehearse> -v version=${PROJECT_VERSION}
        -f ${CMAKE_CURRENT_SOURCE_DIR}/shell/manual_page.awk ${CMAKE_CURRENT_SOURCE_DIR}/shell/rehearse.1.in > rehearse.1
    COMMAND gzip -9nf rehearse.1
    DEPENDS rehearse shell/manual_page.awk shell/rehearse.1.in
    VERBATIM)
add_custom_target(manual_page ALL DEPENDS rehearse.1.gz)

# The program finds its examples in ../share/rehearse, so these two places are fixed.
install(TARGETS rehearse RUNTIME DESTINATION bin)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/resources/examples DESTINATION share/rehearse)
install(FILES desktop/${id}.desktop DESTINATION ${data}/applications)
install(FILES desktop/${id}.metainfo.xml DESTINATION ${data}/metainfo)
install(FILES desktop/${id}.xml DESTINATION ${data}/mime/packages)
install(FILES ${PROJECT_SOURCE_DIR}/resources/look/icon.svg DESTINATION ${data}/icons/hicolor/scalable/apps RENAME ${id}.svg)
install(FILES ${PROJECT_SOURCE_DIR}/resources/look/icon.png DESTINATION ${data}/icons/hicolor/256x256/apps RENAME ${id}.png)
install(FILES shell/completion.bash DESTINATION ${data}/bash-completion/completions RENAME rehearse)
install(FILES shell/completion.zsh DESTINATION ${data}/zsh/vendor-completions RENAME _rehearse)
install(FILES shell/completion.fish DESTINATION ${data}/fish/vendor_completions.d RENAME rehearse.fish)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/rehearse.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${CMAKE_INSTALL_DOCDIR})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Rehearse project")
set(CPACK_PACKAGE_DESCRIPTION "Opens a Terraform or OpenTofu plan, a Puppet catalog or a record, draws its
dependency graph and plays a simulated apply: in what order, how long, what
goes down, and what is skipped if a part fails.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is loaded at run time, which the list of linked libraries cannot tell. Cards are measured for Inter.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, fonts-inter")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "qt6-wayland")
include(CPack)
