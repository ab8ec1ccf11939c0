"""A summary in, a file's bytes out. `formats` lists them. Only `saving` touches the disk."""
