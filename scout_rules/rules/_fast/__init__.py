"""The speed work. It asks the rules and states none, and tests hold it equal to the plain forms."""
