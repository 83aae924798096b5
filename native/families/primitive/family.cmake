pb_family(primitive
  DRIVER families/primitive/driver.c
  HEADER harness/families/primitive.h
  USES sharing)
