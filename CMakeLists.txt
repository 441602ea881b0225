cmake_minimum_required(VERSION 3.20)
project(scdd VERSION 1.0.0 LANGUAGES C DESCRIPTION "Keeps slowly changing dimensions in any database with an ODBC driver")

option(SCDD_TESTS "Build the tests, and everything with AddressSanitizer and UBSan" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat-security -Werror)
add_compile_definitions(_GNU_SOURCE SCDD_VERSION="${PROJECT_VERSION}")
if(SCDD_TESTS)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBS REQUIRED IMPORTED_TARGET glib-2.0 jansson libsystemd odbc odbcinst yaml-0.1)

include(sql/embed.cmake)

file(GLOB core_sources CONFIGURE_DEPENDS daemon/*/*.c)
list(FILTER core_sources EXCLUDE REGEX "daemon/cli/main\\.c$")
add_library(scdd_core STATIC ${core_sources} ${embedded_sql})
target_include_directories(scdd_core PUBLIC daemon)
target_link_libraries(scdd_core PUBLIC PkgConfig::LIBS m)

add_executable(scdd daemon/cli/main.c)
target_link_libraries(scdd PRIVATE scdd_core)

include(systemd/install.cmake OPTIONAL)

if(SCDD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
