"""Where built tables live, and how they are published and read."""
