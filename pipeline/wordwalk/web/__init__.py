"""The HTTP interface and the explorer. Like the shell, it calls `Index` and nothing below it."""
