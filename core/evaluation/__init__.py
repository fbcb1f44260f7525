"""Scoring search and answers on questions whose right pages are known."""
