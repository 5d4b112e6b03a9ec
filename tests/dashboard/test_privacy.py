import pytest

from dashboard import widgets


@pytest.mark.parametrize(
    ("address", "hosts", "private"),
    [
        ("127.0.0.1", ["localhost", "127.0.0.1"], True),
        ("0.0.0.0", ["localhost"], False),
        (None, ["localhost"], False),
        ("127.0.0.1", ["localhost", "lab.example"], False),
        ("127.0.0.1", [], False),
    ],
)
def test_paths_are_offered_only_when_nobody_else_can_connect(monkeypatch, address, hosts, private):
    monkeypatch.setattr(widgets.st, "get_option", {"server.address": address, "server.allowedHosts": hosts}.get)
    assert widgets.private() is private
