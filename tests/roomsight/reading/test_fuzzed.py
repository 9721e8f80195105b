from tests.fuzzing import findings


def test_a_spoilt_file_is_read_or_refused():
    assert [told for _, _, told in findings(rounds=30)] == []
