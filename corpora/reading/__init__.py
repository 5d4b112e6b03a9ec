"""Files become passages of text, with one module for each form."""
