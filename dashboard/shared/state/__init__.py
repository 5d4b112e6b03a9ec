"""All that the pages remember. Nothing outside this package touches Streamlit's session state or the address.

choices.py     what a person typed, uploaded or chose, as typed records
browser.py     their one owner, for each browser, with its slow work
tab.py         what only one tab knows, such as its address
fields.py      widgets that are drawn from those records, and write to them
connection.py  recognising the browser, and following Back and Forward
"""

from dashboard.shared.state.tab import browser, choices, event_of, forget_cells, is_known, tab

__all__ = ["browser", "choices", "event_of", "forget_cells", "is_known", "tab"]
