# Builds every family that a families/*/family.cmake declares, and a program for each scheme.
#
#   pb_family(ID DRIVER file HEADER file [USES folder...] [LIBRARIES name...] [RUNS_WITHOUT_PAIRING])
#
#   ID         The family's id in the catalog. Its schemes are schemes/ID/*.c.
#   DRIVER     The C file with main(): it times the operations, checks them, and reports.
#   HEADER     What a scheme provides. Schemes include it as "harness/families/ID.h".
#   USES       Folders outside families/ with code that the family calls, such as sharing.
#   LIBRARIES  System libraries to link.
#   RUNS_WITHOUT_PAIRING
#              Some scheme also runs on curves with no pairing, so the code of their backends is
#              part of the family's revision.
#
# Paths are relative to native/. Every other C file in the family's folder is linked too. A folder
# may declare several families. Write the arguments literally: revisions.py reads them as well.

macro(pb_family id)
  cmake_parse_arguments(${id} "RUNS_WITHOUT_PAIRING" "DRIVER;HEADER" "USES;LIBRARIES" ${ARGN})
  if(NOT ${id}_DRIVER OR NOT ${id}_HEADER OR ${id}_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "${declaration}: write pb_family(${id} ...) as families.cmake describes")
  endif()
  get_filename_component(${id}_FOLDER ${declaration} DIRECTORY)
  list(APPEND families ${id})
  list(APPEND drivers ${${id}_DRIVER})
endmacro()

file(GLOB declarations RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS families/*/family.cmake)
foreach(declaration ${declarations})
  include(${declaration})
endforeach()

# Makes a library of the folder's C files other than drivers, if any, and appends it to a list.
function(pb_add_folder list_name folder)
  string(MAKE_C_IDENTIFIER "folder/${folder}" name)
  file(GLOB_RECURSE sources RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS ${folder}/*.c)
  list(REMOVE_ITEM sources ${drivers})
  if(sources)
    if(NOT TARGET ${name})
      pb_portable_library(${name} ${sources})
      target_link_libraries(${name} INTERFACE harness)
    endif()
    set(${list_name} ${${list_name}} ${name} PARENT_SCOPE)
  endif()
endfunction()

include_directories(${PROJECT_BINARY_DIR}/include)
foreach(family ${families})
  # The source tree is searched first, so a header that is in harness/families/ is found there.
  file(CONFIGURE OUTPUT include/harness/families/${family}.h
       CONTENT "#include \"${${family}_HEADER}\"\n")

  set(libraries "")
  pb_add_folder(libraries ${${family}_FOLDER})
  foreach(folder ${${family}_USES})
    pb_add_folder(libraries ${folder})
    pb_add_folder(shared_libraries ${folder})
  endforeach()
  pb_portable_library(family-${family} ${${family}_DRIVER})
  target_link_libraries(family-${family} INTERFACE ${libraries} harness ${${family}_LIBRARIES})

  # Each scheme is a program of its own, so one that does not compile breaks no other.
  file(GLOB schemes CONFIGURE_DEPENDS schemes/${family}/*.c ${PB_GENERATED}/${family}/*.c)
  foreach(source ${schemes})
    get_filename_component(scheme ${source} NAME_WE)
    add_library(${scheme}-object OBJECT ${source})
    add_executable(${scheme} $<TARGET_OBJECTS:${scheme}-object>)
    target_link_libraries(${scheme} family-${family})
  endforeach()
endforeach()
