"""Drawing semantic roles and verb frames."""
