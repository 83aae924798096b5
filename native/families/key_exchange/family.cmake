pb_family(key-exchange
  DRIVER families/key_exchange/driver.c
  HEADER harness/families/key-exchange.h)
