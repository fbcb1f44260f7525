"""What people thought of the answers, and which questions found none."""
