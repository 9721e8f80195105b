"""Mounted into a worker, where it kills any process that surveys one house."""

import os
import signal

from svc_sim.pipeline import survey

CURSED_HOUSE = 1
generate_house = survey.generate_house


def generate_or_die(seed, number):
    if number == CURSED_HOUSE:
        os.write(2, b"meeting the cursed house\n")
        os.kill(os.getpid(), signal.SIGKILL)
    return generate_house(seed, number)


survey.generate_house = generate_or_die
