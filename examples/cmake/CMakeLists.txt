# Builds each kernel file into one code object for each processor:
#
#   cmake -S examples/cmake -B build -G Ninja && ninja -C build
cmake_minimum_required(VERSION 3.20)
project(kernels LANGUAGES NONE)

find_program(AMDCC amdcc REQUIRED)
set(PROCESSORS gfx90a gfx942 gfx1100 gfx1200 CACHE STRING "The processors to build for")

function(add_code_objects name)
  foreach(processor IN LISTS PROCESSORS)
    set(output ${name}.${processor}.hsaco)
    add_custom_command(
      OUTPUT ${output}
      COMMAND ${AMDCC} -mcpu=${processor} -O2 -MD -MF ${output}.d
              ${CMAKE_CURRENT_SOURCE_DIR}/${name}.cl -o ${output}
      DEPENDS ${name}.cl
      DEPFILE ${output}.d
      VERBATIM)
    list(APPEND outputs ${output})
  endforeach()
  add_custom_target(${name} ALL DEPENDS ${outputs})
endfunction()

add_code_objects(fill)
add_code_objects(scale)
