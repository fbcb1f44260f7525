"""A PDF in, its pages out. `reader` is the way in, and `assembly` lists the steps."""
