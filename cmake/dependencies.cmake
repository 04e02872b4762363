# An installed dependency comes first. One that is missing is fetched at a pinned release and hash.
include(FetchContent)
if(EMSCRIPTEN)
  add_library(Threads::Threads INTERFACE IMPORTED)
else()
  find_package(Threads REQUIRED)
endif()

if(LOWROAD_FETCH_ALL)
  set(where NO_DEFAULT_PATH)
endif()

# Sets `folder` to an archive's sources, without running their own build files.
function(lowroad_fetch_url folder name url sha256)
  if(LOWROAD_UNPACKED AND IS_DIRECTORY ${LOWROAD_UNPACKED}/${name})
    set(${folder} ${LOWROAD_UNPACKED}/${name} PARENT_SCOPE)
    return()
  endif()
  message(STATUS "${name} is not installed, so it is fetched")
  FetchContent_Declare(${name} URL ${url} URL_HASH SHA256=${sha256} DOWNLOAD_EXTRACT_TIMESTAMP OFF
                       SOURCE_SUBDIR no-build-files)
  FetchContent_MakeAvailable(${name})
  set(${folder} ${${name}_SOURCE_DIR} PARENT_SCOPE)
endfunction()

function(lowroad_fetch folder repository tag sha256)
  cmake_path(GET repository FILENAME name)
  string(TOLOWER ${name} name)
  lowroad_fetch_url(fetched ${name} https://github.com/${repository}/archive/refs/tags/${tag}.tar.gz ${sha256})
  set(${folder} ${fetched} PARENT_SCOPE)
endfunction()

# Makes the target lowroad_NAME for a library that is only headers.
function(lowroad_find_headers name header repository tag sha256)
  string(TOUPPER LOWROAD_${name}_INCLUDE_DIR headers)
  find_path(${headers} ${header} ${where})
  if(NOT ${headers})
    lowroad_fetch(folder ${repository} ${tag} ${sha256})
    set(${headers} ${folder}/include)
  endif()
  add_library(lowroad_${name} INTERFACE)
  target_include_directories(lowroad_${name} SYSTEM INTERFACE ${${headers}})
endfunction()

# Highway's headers alone: loading its library would triple the program's start-up time.
find_path(LOWROAD_HIGHWAY_INCLUDE_DIR hwy/highway.h ${where})
if(NOT LOWROAD_HIGHWAY_INCLUDE_DIR)
  lowroad_fetch(LOWROAD_HIGHWAY_INCLUDE_DIR google/highway 1.4.0
    e72241ac9524bb653ae52ced768b508045d4438726a303f10181a38f764a453c)
endif()
add_library(lowroad_highway INTERFACE)
target_include_directories(lowroad_highway SYSTEM INTERFACE ${LOWROAD_HIGHWAY_INCLUDE_DIR})

# Its archive is preferred, so that the program and the wheel have nothing more to load.
find_path(LOWROAD_GEOGRAPHICLIB_INCLUDE_DIR GeographicLib/Geodesic.hpp ${where})
find_library(LOWROAD_GEOGRAPHICLIB_LIBRARY NAMES libGeographicLib.a GeographicLib Geographic ${where})
add_library(lowroad_geographiclib INTERFACE)
if(LOWROAD_GEOGRAPHICLIB_INCLUDE_DIR AND LOWROAD_GEOGRAPHICLIB_LIBRARY)
  target_include_directories(lowroad_geographiclib SYSTEM INTERFACE ${LOWROAD_GEOGRAPHICLIB_INCLUDE_DIR})
  target_link_libraries(lowroad_geographiclib INTERFACE ${LOWROAD_GEOGRAPHICLIB_LIBRARY})
  # Debian's archive can go into a shared object only if that keeps its symbols to itself.
  target_link_options(lowroad_geographiclib INTERFACE
                      $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs=libGeographicLib.a>)
  # Linux's packages are built on GCC's library. Only numbers pass between the two, and what both
  # define must come from the first.
  if(LOWROAD_LIBCXX AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    target_link_libraries(lowroad_geographiclib INTERFACE c++ -l:libstdc++.so.6)
  endif()
else()
  lowroad_fetch(geographiclib geographiclib/geographiclib r2.2
    6611507210baf1827259f50ac970ab2e8c57a772f7c90ede4829f8834fd3d934)
  # The few sources that are needed become part of lowroad's own archive.
  set(sources Geodesic GeodesicLine Math)
  list(TRANSFORM sources REPLACE ".+" "${geographiclib}/src/\\0.cpp")
  file(CONFIGURE OUTPUT geographiclib/GeographicLib/Config.h CONTENT "#define GEOGRAPHICLIB_SHARED_LIB 0\n")
  add_library(lowroad_geodesics OBJECT ${sources})
  target_compile_features(lowroad_geodesics PRIVATE cxx_std_20)
  target_compile_options(lowroad_geodesics PRIVATE ${LOWROAD_EXACT_FLAGS} -w)
  set_target_properties(lowroad_geodesics PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
  target_include_directories(lowroad_geographiclib SYSTEM INTERFACE ${geographiclib}/include
                                                                    ${PROJECT_BINARY_DIR}/geographiclib)
  target_link_libraries(lowroad_geodesics PRIVATE lowroad_geographiclib)
endif()

if(NOT LOWROAD_HAS_FRONT_END)
  return()
endif()

lowroad_find_headers(cli11 CLI/CLI.hpp CLIUtils/CLI11 v2.1.2
  26291377e892ba0e5b4972cdfd4a2ab3bf53af8dac1f4ea8fe0d1376b625c8cb)
lowroad_find_headers(fmt fmt/format.h fmtlib/fmt 9.1.0
  5dea48d1fcddc3ec571ce2058e13910a0d4a6bab4cc09a809d8b1dd1c88ae6f2)
target_compile_definitions(lowroad_fmt INTERFACE FMT_HEADER_ONLY=1)
# For JSON, and for UTF-16 and UTF-32. Its document.h is not used, since newer compilers refuse it.
lowroad_find_headers(rapidjson rapidjson/writer.h Tencent/rapidjson v1.1.0
  bf7ced29704a1e696fbccf2a2b4ea068e7774fa37f6d7dd4039d0787f8bed98e)

# It stands in for std::from_chars where that reads no real numbers.
if(LOWROAD_LIBCXX OR MINGW)
  lowroad_find_headers(decimals fast_float/fast_float.h fastfloat/fast_float v8.1.0
    4bfabb5979716995090ce68dce83f88f99629bc17ae280eae79311c5340143e1)
else()
  add_library(lowroad_decimals INTERFACE)
endif()

find_path(LOWROAD_STB_INCLUDE_DIR stb_truetype.h PATH_SUFFIXES stb ${where})
if(NOT LOWROAD_STB_INCLUDE_DIR)
  lowroad_fetch_url(LOWROAD_STB_INCLUDE_DIR stb
    https://github.com/nothings/stb/archive/b42009b3b9d4ca35bc703f5310eedc74f584be58.tar.gz
    13a99ad430e930907f5611325ec384168a958bf7610e63e60e2fd8e7b7379610)
endif()
find_file(LOWROAD_FONT DejaVuSans.ttf PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu dejavu-sans-fonts TTF
          NO_CMAKE_FIND_ROOT_PATH ${where})
if(NOT LOWROAD_FONT)
  lowroad_fetch_url(dejavu dejavu
    https://github.com/dejavu-fonts/dejavu-fonts/releases/download/version_2_37/dejavu-fonts-ttf-2.37.tar.bz2
    fa9ca4d13871dd122f61258a80d01751d603b4d3ee14095d65453b4e846e17d7)
  set(LOWROAD_FONT ${dejavu}/ttf/DejaVuSans.ttf)
endif()
# The font is compiled in, so that pictures are the same on a machine that has none.
add_custom_command(OUTPUT font.cpp DEPENDS ${LOWROAD_FONT} cmake/embed_font.cmake
  COMMAND ${CMAKE_COMMAND} -DFONT=${LOWROAD_FONT} -P ${PROJECT_SOURCE_DIR}/cmake/embed_font.cmake)
add_library(lowroad_font OBJECT font.cpp)
set_target_properties(lowroad_font PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
                                              EXPORT_COMPILE_COMMANDS OFF)
target_include_directories(lowroad_font SYSTEM INTERFACE ${LOWROAD_STB_INCLUDE_DIR})

# Makes the target lowroad_NAME if libNAME is installed. Its archive is preferred, and keeps its
# symbols to itself, since GDAL or Python may load another release of the same library.
function(lowroad_find_library name header)
  string(TOUPPER LOWROAD_${name} prefix)
  find_path(${prefix}_INCLUDE_DIR ${header} ${where})
  find_library(${prefix}_LIBRARY NAMES lib${name}.a ${name} ${where})
  if(${prefix}_INCLUDE_DIR AND ${prefix}_LIBRARY)
    add_library(lowroad_${name} INTERFACE)
    target_include_directories(lowroad_${name} SYSTEM INTERFACE ${${prefix}_INCLUDE_DIR})
    target_link_libraries(lowroad_${name} INTERFACE ${${prefix}_LIBRARY})
    target_link_options(lowroad_${name} INTERFACE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs=lib${name}.a>)
  endif()
endfunction()

# lowroad_build_library(NAME HEADERS_FOLDER SOURCE...): the same target, from fetched C sources.
function(lowroad_build_library name headers)
  add_library(lowroad_${name} STATIC ${ARGN})
  target_include_directories(lowroad_${name} SYSTEM PUBLIC ${headers})
  set_target_properties(lowroad_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
  target_compile_options(lowroad_${name} PRIVATE -w)
endfunction()

if(NOT LOWROAD_FETCH_ALL)
  find_package(PNG QUIET)
endif()
if(TARGET PNG::PNG)
  # The program takes the archive, or auditwheel would put a slow script in its place. Debian's
  # archive cannot go into a shared object.
  find_library(LOWROAD_PNG_LIBRARY NAMES libpng.a png)
  add_library(lowroad_png INTERFACE)
  target_include_directories(lowroad_png SYSTEM INTERFACE ${PNG_INCLUDE_DIRS})
  target_link_libraries(lowroad_png INTERFACE
    "$<IF:$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>,${LOWROAD_PNG_LIBRARY},PNG::PNG>" ZLIB::ZLIB)
else()
  # libpng's own build cannot use a zlib that is built beside it, so both go into one archive.
  enable_language(C)
  lowroad_fetch(png pnggroup/libpng v1.6.50
    71158e53cfdf2877bc99bcab33641d78df3f48e6e0daad030afe9cb8c031aa46)
  lowroad_fetch(zlib madler/zlib v1.3.1
    17e88863f3600672ab49182f217281b6fc4d3c762bde361935e436a95214d05c)
  file(GLOB sources ${png}/png*.c ${zlib}/*.c)
  list(FILTER sources EXCLUDE REGEX "/(pngtest|gz[a-z]+)\\.c$")
  configure_file(${png}/scripts/pnglibconf.h.prebuilt png/pnglibconf.h COPYONLY)
  lowroad_build_library(png "${png};${zlib};${PROJECT_BINARY_DIR}/png" ${sources})
  target_compile_definitions(lowroad_png PRIVATE PNG_ARM_NEON_OPT=0)
  # Without this, zlib and its C++ callers could disagree on the size of an offset.
  target_compile_definitions(lowroad_png PUBLIC $<$<BOOL:${UNIX}>:HAVE_UNISTD_H>)
endif()

lowroad_find_library(yaml yaml.h)
if(NOT TARGET lowroad_yaml)
  enable_language(C)
  lowroad_fetch(yaml yaml/libyaml 0.2.5
    fa240dbf262be053f3898006d502d514936c818e422afdcf33921c63bed9bf2e)
  set(sources api parser reader scanner)
  list(TRANSFORM sources REPLACE ".+" "${yaml}/src/\\0.c")
  lowroad_build_library(yaml ${yaml}/include ${sources})
  target_compile_definitions(lowroad_yaml PRIVATE YAML_VERSION_MAJOR=0 YAML_VERSION_MINOR=2 YAML_VERSION_PATCH=5
                                                  YAML_VERSION_STRING="0.2.5")
  target_compile_definitions(lowroad_yaml PUBLIC YAML_DECLARE_STATIC)
endif()

lowroad_find_library(zstd zstd.h)
if(NOT TARGET lowroad_zstd)
  enable_language(C)
  lowroad_fetch(zstd facebook/zstd v1.5.7
    37d7284556b20954e56e1ca85b80226768902e2edabd3b649e9e72c0c9012ee3)
  file(GLOB sources ${zstd}/lib/common/*.c ${zstd}/lib/decompress/*.c)
  lowroad_build_library(zstd ${zstd}/lib ${sources})
  target_compile_definitions(lowroad_zstd PRIVATE ZSTD_DISABLE_ASM ZSTDLIB_VISIBLE= ZSTDERRORLIB_VISIBLE=)
endif()

# ISA-L is the faster. Debian has no archive of it, and a wheel or a plug-in must run without it.
if(NOT SKBUILD AND NOT LOWROAD_QGIS)
  lowroad_find_library(isal isa-l/igzip_lib.h)
endif()
if(TARGET lowroad_isal)
  add_library(lowroad_deflate ALIAS lowroad_isal)
  set(LOWROAD_DEFLATE_DEFINITIONS LOWROAD_HAS_ISAL)
else()
  lowroad_find_library(deflate libdeflate.h)
endif()
if(NOT TARGET lowroad_deflate)
  enable_language(C)
  lowroad_fetch(deflate ebiggers/libdeflate v1.25
    d11473c1ad4c57d874695e8026865e38b47116bbcb872bfc622ec8f37a86017d)
  set(sources adler32 deflate_compress utils zlib_compress arm/cpu_features x86/cpu_features)
  list(TRANSFORM sources REPLACE ".+" "${deflate}/lib/\\0.c")
  lowroad_build_library(deflate ${deflate} ${sources})
endif()

lowroad_find_library(expat expat.h)
if(NOT TARGET lowroad_expat)
  enable_language(C)
  lowroad_fetch_url(expat expat
    https://github.com/libexpat/libexpat/releases/download/R_2_8_5/expat-2.8.5.tar.xz
    1e727b8933ec51a77a9a9d9afcf8e688bce45d907c13e36ab7393fe36e703182)
  # Its own build is used, since that finds each system's source of random numbers.
  foreach(extra BUILD_DOCS BUILD_EXAMPLES BUILD_PKGCONFIG BUILD_TESTS BUILD_TOOLS ENABLE_INSTALL SHARED_LIBS)
    set(EXPAT_${extra} OFF CACHE BOOL "")
  endforeach()
  # Debian's source has one folder more, and builds by CMake only without DTDs, which no map may use.
  if(IS_DIRECTORY ${expat}/expat)
    set(EXPAT_DTD OFF CACHE BOOL "" FORCE)
    string(APPEND expat /expat)
  endif()
  add_subdirectory(${expat} expat EXCLUDE_FROM_ALL SYSTEM)
  set_target_properties(expat PROPERTIES POSITION_INDEPENDENT_CODE ON)
  add_library(lowroad_expat ALIAS expat)
endif()
