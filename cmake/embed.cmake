# Turns text files into one C source: cmake -DOUTPUT=x.c -DINPUTS=a|b -P embed.cmake
# Comments and indentation are left out and line breaks kept, so a driver's line numbers hold.
string(REPLACE "|" ";" INPUTS "${INPUTS}")
set(source "#include \"gpu/glsl.h\"\n\nconst mote_glsl_file mote_glsl_files[] = {\n")
foreach(input IN LISTS INPUTS)
    get_filename_component(name "${input}" NAME)
    file(READ "${input}" text)
    string(REGEX REPLACE " *//[^\n]*" "" text "${text}")
    string(REGEX REPLACE "\n +" "\n" text "${text}")
    string(REPLACE "\"" "\\\"" text "${text}")
    string(REPLACE "\n" "\\n\"\n     \"" text "${text}")
    string(APPEND source "    {\"${name}\",\n     \"${text}\"},\n")
endforeach()
file(WRITE "${OUTPUT}" "${source}    {0, 0},\n};\n")
