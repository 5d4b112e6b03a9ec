"""Charts and HTML, shared by the dashboard and the report."""
