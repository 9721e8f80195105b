"""`roomsight doctor`: what works here, and how to mend the rest."""

from roomsight.cli.flags import Commands, add_command, add_model


def add_commands(commands: Commands) -> None:
    does = "check the renderer, extras, models and stack, and say how to fix each"
    parser = add_command(commands, "doctor", does, "--model-url http://127.0.0.1:8000")
    add_model(parser, "the one model to check")
    parser.set_defaults(run=_doctor)


def _doctor(as_json: bool, server: str | None, model: str | None, model_url: str | None) -> int:
    from roomsight.cli.display import show
    from roomsight.client import Client

    checks = Client(server).doctor(model=model, model_url=model_url)
    width, area = max(len(check.name) for check in checks), None
    for check in checks:
        if as_json:
            show(check.model_dump())
            continue
        if check.area != area:
            show((area := check.area).capitalize())
        show(f"  {check.status:<8} {check.name:<{width}}  {check.detail}")
        if check.fix:
            show(f"  {'':<8} {'':<{width}}  fix: {check.fix}")
    problems = sum(check.status == "problem" for check in checks)
    if not as_json:
        show(f"\nProblems: {problems}." if problems else "\nNo problems.")
    return 1 if problems else 0
