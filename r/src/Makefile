# lowroad's own build makes the whole shared library. R defines the variables in capitals.
build = ../tools/lowroad/build/r

all:
	CXX="$(CXX20)" CC="$(CC)" cmake -S ../tools/lowroad -B $(build) -DLOWROAD_R="`pwd`" \
	  -DLOWROAD_PROGRAM=OFF -DLOWROAD_INSTALL=OFF -DLOWROAD_R_HEADERS="$(R_INCLUDE_DIR)" \
	  -DLOWROAD_R_LINK='$(LIBR)' -DLOWROAD_R_SUFFIX="$(SHLIB_EXT)" \
	  -DLOWROAD_CPP11="`"$(R_HOME)/bin/Rscript" -e 'cat(find.package("cpp11"))'`"
	cmake --build $(build) --parallel $${CMAKE_BUILD_PARALLEL_LEVEL:-2}
	cp $(build)/r/lowroad$(SHLIB_EXT) .

clean:
	rm -rf $(build) lowroad$(SHLIB_EXT)
