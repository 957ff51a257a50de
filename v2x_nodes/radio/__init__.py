"""The radio: it carries opaque packets between stations, and measures what arrives."""
