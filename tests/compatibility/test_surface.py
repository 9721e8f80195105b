from tests.compatibility.surface import of_call, released, surface


def test_every_released_name_argument_and_flag_is_still_there():
    assert len(released()) > 1000
    assert sorted(released() - surface()) == []


def test_a_new_argument_breaks_only_without_a_default_or_ahead_of_another():
    old = set(of_call("f", lambda a, b=1: None))
    assert old <= set(of_call("f", lambda a, b=1, c=2: None))
    assert not old <= set(of_call("f", lambda a, c=2, b=1: None))
    assert not old <= set(of_call("f", lambda a, b=1, *, c: None))
