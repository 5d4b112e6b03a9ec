"""Arrays in, arrays or tables out: neighbours, projection, agreement and scores."""
