<?xml version="1.0"?>
<package format="3">
  <name>v2x_nodes</name>
  <version>0.1.0</version>
  <description>ROS 2 and SUMO co-simulation of cellular V2X, with learning radio agents.</description>
  <maintainer email="maintainers@v2x-nodes.example">v2x_nodes maintainers</maintainer>
  <license>Apache-2.0</license>

  <!-- SUMO and the Python libraries have no usable rosdep keys. setup.py lists them for pip. -->
  <exec_depend>ament_index_python</exec_depend>
  <exec_depend>builtin_interfaces</exec_depend>
  <exec_depend>geometry_msgs</exec_depend>
  <exec_depend>launch</exec_depend>
  <exec_depend>launch_ros</exec_depend>
  <exec_depend>nav_msgs</exec_depend>
  <exec_depend>rcl_interfaces</exec_depend>
  <exec_depend>rclpy</exec_depend>
  <exec_depend>ros2launch</exec_depend>
  <exec_depend>rosgraph_msgs</exec_depend>
  <exec_depend>rviz2</exec_depend>
  <exec_depend>std_msgs</exec_depend>
  <exec_depend>std_srvs</exec_depend>
  <exec_depend>tf2_msgs</exec_depend>
  <exec_depend>udp_msgs</exec_depend>
  <exec_depend>v2x_msgs</exec_depend>
  <exec_depend>visualization_msgs</exec_depend>

  <test_depend>python3-psutil</test_depend>
  <test_depend>python3-pytest</test_depend>
  <test_depend>ros2param</test_depend>
  <test_depend>ros2run</test_depend>
  <test_depend>ros2service</test_depend>

  <export>
    <build_type>ament_python</build_type>
  </export>
</package>
