# Included in RELIC's project for a unity build. These files clash with others in one unit.
function(compile_apart)
  set(src ${CMAKE_SOURCE_DIR}/src)
  file(GLOB_RECURSE apart ${src}/low/*)
  list(FILTER apart EXCLUDE REGEX "/low/easy/")
  list(APPEND apart ${src}/low/easy/relic_fpx_add_low.c ${src}/fp/relic_fp_smb.c
       ${src}/epx/relic_ep2_curve.c ${src}/epx/relic_ep4_curve.c)
  set_source_files_properties(${apart} TARGET_DIRECTORY relic_s
                              PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

cmake_language(DEFER CALL compile_apart)
