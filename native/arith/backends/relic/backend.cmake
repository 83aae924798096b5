# Pairing-friendly curves from RELIC, with the three arithmetics on top of it.
file(GLOB_RECURSE backend_sources CONFIGURE_DEPENDS
     ${CMAKE_CURRENT_LIST_DIR}/*.c arith/plain/*.c arith/reference/*.c arith/tuned/*.c)
target_sources(arith PRIVATE ${backend_sources})

# RELIC's headers are private to `arith`, so no scheme can call it.
set(backend_headers
    ${PB_RELIC_BUILD}/include ${PB_RELIC_SOURCE}/include ${PB_RELIC_SOURCE}/include/low)
target_include_directories(arith SYSTEM PRIVATE ${backend_headers})
target_compile_definitions(arith PRIVATE PB_CURVE=${PB_CURVE})
target_link_libraries(arith ${PB_RELIC_BUILD}/lib/librelic_s.a)
