pb_family(broadcast
  DRIVER families/broadcast/driver.c
  HEADER harness/families/broadcast.h
  LIBRARIES m
  RUNS_WITHOUT_PAIRING)
