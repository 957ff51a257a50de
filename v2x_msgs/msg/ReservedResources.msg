# The resources in each request's window that its vehicle knows to be reserved, once for each SCI.
int32[] request     # Its entry in Requests
int32[] sender
int32[] slot        # Counted from the run's start
int32[] subchannel
int32[] width
int32[] priority
float32[] rsrp_mw   # The SCI's power in one sub-carrier
