"""Local stand-ins for the public images, for machines that cannot pull them."""

from infra.launch.conda import conda_program
from infra.launch.debian import import_debian
from infra.launch.shell import INFRA, run, say, succeeds

RECIPES = INFRA / "bases"


def is_present(image: str) -> bool:
    return succeeds("docker", "image", "inspect", image)


def local_name(base: str) -> str:
    return f"roomsight-local-{base}"


def ensure_local(base: str) -> str:
    """Build `debian`, or one of the recipes on top of it, unless it is there already."""
    image = local_name(base)
    if is_present(image):
        return image
    if base == "debian":
        say(f"Building {image}")
        import_debian(image)
        return image
    parent = f"BASE_IMAGE={ensure_local('debian')}"
    context = conda_program("minio-server", "bin/minio").parent if base == "minio" else RECIPES
    recipe = RECIPES / f"{base}.Dockerfile"
    say(f"Building {image}")
    run("docker", "build", "--build-arg", parent, "--file", recipe, "--tag", image, context)
    return image
