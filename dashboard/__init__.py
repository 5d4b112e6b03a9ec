"""The Streamlit dashboard: pages and widgets. No mathematics and no file formats."""
