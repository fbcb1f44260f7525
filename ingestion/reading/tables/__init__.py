"""Finding tables, and the rows and cells in them."""
