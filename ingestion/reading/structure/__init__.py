"""From the layouts of all the pages to paragraphs, sections and blocks."""
