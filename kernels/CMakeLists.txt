add_subdirectory(device)
add_subdirectory(evolution)
add_subdirectory(jigsaw)
add_subdirectory(eternity)
