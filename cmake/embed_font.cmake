# Writes font.cpp, which holds the bytes of the file FONT.
file(READ ${FONT} digits HEX)
string(REGEX REPLACE "(................................)" "\\1\n" digits "${digits}")
string(REGEX REPLACE "([0-9a-f].)" "0x\\1," bytes "${digits}")
file(WRITE font.cpp "namespace lowroad {\nextern const unsigned char font_bytes[]{\n${bytes}};\n}\n")
