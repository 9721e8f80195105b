"""Question programs: the built-in library, the sandbox, and the framework round them."""
