# Writes OUTPUT, a source file whose FUNCTION returns the names and bytes of FILES.
set(entries "")
foreach(path IN LISTS FILES)
  get_filename_component(name ${path} NAME)
  file(SIZE ${path} size)
  file(READ ${path} hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
  string(APPEND entries "    {\"${name}\", {\"${bytes}\", ${size}}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"core/embedded.h\"
namespace peril {
EmbeddedFiles ${FUNCTION}() {
  static constexpr EmbeddedFile kFiles[] = {\n${entries}  };
  return kFiles;
}
}
")
