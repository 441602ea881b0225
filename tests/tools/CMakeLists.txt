# The benchmarks and the scenario player without sanitizers, driving the optimised build/scdd. `./run bench`
# and `./run scenarios` build this; the tests build the same programs with sanitizers.
cmake_minimum_required(VERSION 3.20)
project(scdd_tools LANGUAGES C)

set(CMAKE_BUILD_TYPE Release)
set(CMAKE_C_STANDARD 17)
add_compile_definitions(_GNU_SOURCE)
find_package(PkgConfig REQUIRED)

get_filename_component(SCDD_PROGRAM ../../build/scdd ABSOLUTE)
add_subdirectory(../support support)
add_subdirectory(../scenarios scenarios)
add_subdirectory(../bench bench)
