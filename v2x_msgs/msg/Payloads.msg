# Bulk data for one partner each, with one entry per payload.
int64[] sender
int64[] partner
int64[] link   # Which of the sender's links, from 0
int64[] bits
int64[] slot   # The slot from which it may be sent, counted from the start of the run
