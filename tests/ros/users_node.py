"""A user's plain node. It ends once it has heard a run, and the run has answered it."""

import rclpy
from std_srvs.srv import SetBool
from v2x_msgs.msg import Traffic

rclpy.init()
node = rclpy.create_node("users_node")
heard = []
node.create_subscription(Traffic, "/v2x/traffic", lambda traffic: heard.append(traffic), 10)
client = node.create_client(SetBool, "/v2x/pause")
print("ready", flush=True)
while not (heard and client.service_is_ready()):
    rclpy.spin_once(node, timeout_sec=0.1)
answer = client.call_async(SetBool.Request(data=False))
rclpy.spin_until_future_complete(node, answer)
print(len(heard[0].name), answer.result().message)
