# Where a request replaces a part of its grant, the slots of the resources that stay.
int64[] request  # Its entry in Requests
int64[] slot
