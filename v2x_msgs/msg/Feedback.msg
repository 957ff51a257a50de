# HARQ feedback on the safety messages whose last attempt fell in this step, with one entry per message.
int64 step
int64[] vehicle
int64[] sent_step   # The step whose block size it had
int64[] bits
int64[] cost        # Sub-channel slots, over all its attempts
int64[] acks        # Addressees that have it. With nack_only, 1 if the last attempt met silence.
int64[] nacks       # Those that heard its SCI and never decoded it. With nack_only, 1 or 0.
