"""What is in the library, and who may see it: shelves, pages, pictures, names and backups."""
