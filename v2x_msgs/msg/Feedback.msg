# HARQ feedback on the safety messages whose last attempt fell in this step, one entry a message.
int64 step
int64[] vehicle
int64[] sent_step   # The step whose block size it had
int64[] bits
int64[] attempts
int64[] addressees
int64[] acks
