"""Line of sight, path loss, shadowing and fading."""
