"""Reading users' files as people save them. Every fault is an `InputError` that names the file."""
