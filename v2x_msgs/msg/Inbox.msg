# What one vehicle or roadside unit decoded in one step.
std_msgs/Header header    # The end of the step
SafetyMessage[] messages
int64[] payload_senders   # One entry for each payload that arrived whole
