"""Reading a file that is not a PDF. `files` is the way in, and `kinds` lists the formats.

The words and their structure come from the file itself. A PDF of it, its rendition, gives only the
page pictures and the places to highlight.
"""
