import threading

from support.sessions import Player

from golf_widget.session import analysis, worker


def test_many_tables_share_a_few_threads_and_closed_ones_ask_nothing(monkeypatch):
    release, asked = threading.Event(), []

    def slow(view, _job):
        asked.append(view)
        release.wait(60)
        return {"win": 1, "exact": True}

    monkeypatch.setattr(analysis, "chance", slow)
    before = set(threading.enumerate())
    players = [Player(number).do("switch_on", "show_odds") for number in range(1, 101)]
    assert len(set(threading.enumerate()) - before) <= worker.THREADS
    for player in players[:-1]:
        player.session.close()
    release.set()
    assert players[-1].wait().board["odds"] == {"win": 1, "exact": True}
    assert len(asked) <= worker.THREADS + 1
