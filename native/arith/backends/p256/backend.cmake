# NIST P-256 from OpenSSL. It has no pairing, and defines the three arithmetics itself.
file(GLOB backend_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.c)
target_sources(arith PRIVATE ${backend_sources})
