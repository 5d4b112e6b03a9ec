"""A class at work: thirty visitors each paste a text and press Train at once.

They speak Streamlit's protocol themselves, because thirty browsers would leave no processor for the server.
"""

import json
import re
import secrets
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from threading import Barrier
from typing import Any
from urllib.parse import parse_qs

import psutil
import pyarrow
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.sync.client import ClientConnection, connect

import wordlab
from benchmarks.measure import Bench, show, spread
from dashboard.shared.text_source import PASTE, source_title
from tests.dashboard.serving import dashboard

VISITORS, WORDS_IN_A_TEXT, WORDS_IN_A_LINE, EPOCHS = 30, 2000, 20, 5
MARK = re.compile(rb"xvisitor[a-z]{2}")  # each word of a visitor's text ends in their own
SESSION_SECONDS = 125  # Streamlit keeps a closed tab's session for two minutes


class Tab:
    """As much of a browser's tab as the form needs."""

    def __init__(self, address: str, socket: ClientConnection) -> None:
        self.address, self.socket, self.query = address, socket, ""
        self.ids: dict[str, str] = {}  # of the widgets, by label
        self.states: dict[str, WidgetState] = {}  # by id
        self.ticks: dict[str, float] = {}  # by fragment: the seconds between its reruns
        self.marks: set[str] = set()  # all that the server has ever sent
        self.rows = 0  # of the last table
        self.run()
        self.enter("connection", json_value=json.dumps({"secret": secrets.token_hex()}))

    def enter(self, label: str, **value: Any) -> None:
        self.states[self.ids[label]] = WidgetState(id=self.ids[label], **value)
        self.run()

    def press(self, start_of_label: str) -> None:
        label = next(label for label in self.ids if label.startswith(start_of_label))
        self.run(WidgetState(id=self.ids[label], trigger_value=True))

    def run(self, *presses: WidgetState, page: str = "", fragment: str = "") -> None:
        message = BackMsg()
        request = message.rerun_script
        request.page_name, request.query_string, request.context_info.url = page, self.query, self.address
        request.fragment_id, request.is_auto_rerun = fragment, bool(fragment)
        request.widget_states.widgets.extend([*self.states.values(), *presses])
        self.socket.send(message.SerializeToString())
        while not self.hear():
            pass

    def hear(self) -> bool:
        """Take in one message. Returns whether the page is complete."""
        content = self.socket.recv(decode=False)
        self.marks.update(mark.decode() for mark in MARK.findall(content))
        message = ForwardMsg.FromString(content)
        match message.WhichOneof("type"):
            case "new_session" if not message.metadata.run.fragment_ids:
                self.ticks.clear()
            case "auto_rerun":
                self.ticks[message.auto_rerun.fragment_id] = message.auto_rerun.interval
            case "page_info_changed":
                self.query = message.page_info_changed.query_string
            case "delta" if kind := message.delta.new_element.WhichOneof("type"):
                assert kind != "exception", "a page failed"
                element = getattr(message.delta.new_element, kind)
                if kind == "dataframe":
                    self.rows = pyarrow.ipc.open_stream(element.arrow_data.data).read_all().num_rows
                if label := getattr(element, "label", "") or getattr(element, "component_name", ""):
                    self.ids[label] = getattr(element, "id", "")
            case "script_finished":
                return message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
        return False

    def watch_until_still(self) -> None:
        while self.ticks:
            time.sleep(min(self.ticks.values()))
            for fragment in list(self.ticks):
                if fragment in self.ticks:
                    self.run(fragment=fragment)


def visit(address: str, words: list[str], mark: str, everyone: Barrier) -> float:
    """Returns the seconds from the press of Train until the page showed its results."""
    lines = [words[start : start + WORDS_IN_A_LINE] for start in range(0, len(words), WORDS_IN_A_LINE)]
    text = "\n".join(" ".join(word + mark for word in line) for line in lines)
    with connect(f"{address.replace('http', 'ws')}/_stcore/stream", proxy=None, max_size=None, ping_timeout=None) as ws:
        tab = Tab(address, ws)
        tab.enter("Corpus", string_value=source_title(PASTE))
        tab.enter("Text", string_value=text)
        tab.enter("What do you want to compare?", string_value="Back ends")
        tab.enter("Epochs", string_value=str(EPOCHS))
        everyone.wait()
        tab.marks.clear()  # the text itself has come back
        began = time.perf_counter()
        tab.press("Train 3")
        tab.watch_until_still()
        waited = time.perf_counter() - began
        runs = [wordlab.get(run_id) for run_id in parse_qs(tab.query)["runs"][0].split()]
        assert all(run.vectors.words[0].endswith(mark) for run in runs), "a visitor was shown another's run"
        assert tab.marks == {mark}, "a visitor was sent another's words"
        tab.run(page="runs")
        assert tab.rows == len(runs), "Runs lists another's run"
    return waited


def measure(bench: Bench) -> None:
    with bench.corpus.open(encoding="utf-8") as file:
        words = [word for word in file.read(20 * WORDS_IN_A_TEXT * VISITORS).split() if word.isalpha()]
    texts = [words[start : start + WORDS_IN_A_TEXT] for start in range(0, len(words), WORDS_IN_A_TEXT)]
    people = zip(texts, (f"xvisitor{first}{second}" for first, second in product("abcdefgh", repeat=2)), strict=False)
    with dashboard(bench.new_store()) as (address, process), ThreadPoolExecutor(VISITORS) as pool:
        server = psutil.Process(process.pid)

        def memory() -> str:
            return f"{server.memory_info().rss / 1e6:.0f} MB"

        show("server memory, before any visitor", memory())
        visit(address, *next(people), Barrier(1))  # it makes the server import its libraries
        show("server memory, after one visitor", memory())
        everyone, before = Barrier(VISITORS, timeout=600), server.cpu_times()
        visits = [pool.submit(visit, address, *next(people), everyone) for _ in range(VISITORS)]
        show(f"{VISITORS} visitors: from Train to their own result", spread((each.result() for each in visits), " s"))
        show("the server's processor time for them", f"{sum(server.cpu_times()[:2]) - sum(before[:2]):.0f} s")
        show("server memory, as the last one leaves", memory())
        time.sleep(SESSION_SECONDS)
        visit(address, *next(people), Barrier(1))  # Streamlit drops old sessions only when another tab closes
        show("server memory, two minutes and one visitor later", memory())
