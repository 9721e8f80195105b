from roomsight import Client
from tests.support import free_port, wait_until


def test_it_finds_a_wrong_token_and_the_missing_workers(with_redis):
    address = f"127.0.0.1:{free_port()}"
    with_redis.roomsight("serve", "all", listen=address, token="right")
    with_redis.roomsight("worker", "llm", concurrency=1)
    [refused] = Client(address, token="wrong").doctor()
    assert "ROOMSIGHT_TOKEN" in refused.fix

    def problems():
        return {c.name for c in Client(address, token="right").doctor() if c.status != "ok"}

    wait_until(lambda: "llm-worker" not in problems(), "the worker")
    assert problems() == {f"{name}-worker" for name in ("sim", "agents", "parser", "eval")}
