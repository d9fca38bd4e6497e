env:
  LOG_LEVEL: debug
