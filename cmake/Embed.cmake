# spindrift_embed(TARGET FUNCTION NAME=PATH...) compiles files into TARGET, as
# `std::span<const EmbeddedFile> FUNCTION()`. Run as a script, this writes that source.

if(CMAKE_SCRIPT_MODE_FILE)
  foreach(entry IN LISTS FILES)
    string(REGEX MATCH "^([^=]+)=(.+)$" _ "${entry}")
    set(name ${CMAKE_MATCH_1})
    file(READ "${CMAKE_MATCH_2}" hex HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
    string(APPEND rows "      {\"${name}\", \"${escaped}\"sv},\n")
  endforeach()
  file(WRITE "${OUTPUT}" "#include \"core/embedded.h\"
namespace spindrift {
std::span<const EmbeddedFile> ${FUNCTION}() {
  using std::operator\"\"sv;
  static constexpr EmbeddedFile files[] = {
${rows}  };
  return files;
}
}
")
  return()
endif()

function(spindrift_embed target function)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  list(TRANSFORM ARGN REPLACE "^[^=]+=" "" OUTPUT_VARIABLE paths)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${output} -DFUNCTION=${function} "-DFILES=${ARGN}"
            -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${paths} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    COMMENT "Embedding ${function}"
    VERBATIM)
  target_sources(${target} PRIVATE ${output})
  set_source_files_properties(${output} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
endfunction()
