"""Files become blocks of clean text. `forms` tells what a file is, and there is one module for each form."""
