env:
  PAYMENTS: sandbox
