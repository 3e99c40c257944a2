# Installs `library`, those in `opened`, and all that they need, each as one file with the name that
# the loader asks for. A wheel cannot hold links.

set(folder $ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/spindrift)
file(MAKE_DIRECTORY ${folder}/lib ${folder}/notices)

# Every Linux has these, and a process must have only one of each.
file(GET_RUNTIME_DEPENDENCIES LIBRARIES ${library} ${opened} RESOLVED_DEPENDENCIES_VAR needed
  PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+|z)\\.so")

foreach(path IN LISTS library opened needed)
  file(REAL_PATH ${path} real)
  execute_process(COMMAND patchelf --print-soname ${real}
    OUTPUT_VARIABLE name OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(copy ${folder}/lib/${name})
  file(COPY_FILE ${real} ${copy})
  if(CMAKE_INSTALL_DO_STRIP)
    execute_process(COMMAND ${strip} ${copy})
  endif()
  execute_process(COMMAND patchelf --force-rpath --set-rpath $ORIGIN ${copy} COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND dpkg-query --search ${real} OUTPUT_VARIABLE owner ERROR_QUIET)
  string(REGEX MATCH "^[^:]+" owner "${owner}")
  list(APPEND packages ${owner})
endforeach()

# Their licences ask to go along, and so do those of what is compiled in.
foreach(package IN LISTS packages ITEMS glslang-dev libglm-dev libtomlplusplus-dev spirv-tools)
  file(COPY_FILE /usr/share/doc/${package}/copyright ${folder}/notices/${package}.txt RESULT _)
endforeach()
