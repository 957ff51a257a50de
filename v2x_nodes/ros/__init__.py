"""The ROS 2 host: the nodes, and the only package that imports rclpy."""
