"""Reading scans, pictures and doubtful text by OCR."""
