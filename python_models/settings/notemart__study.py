from pathlib import Path
from typing import Any

# Every other model follows this one, and `dbt deps` installs no Python code.
try:
    from notemart.steps.build import Build
    from notemart.steps.earlier_rounds import bind_earlier_rounds
    from notemart.steps.start import keep_private, named_study, require_version, start_build
except ImportError as error:
    raise ImportError(
        f"The dbt package notemart needs its Python library, of the same revision, in dbt's environment ({error}). "
        "Run `pip install git+URL@REVISION` with the URL and revision in packages.yml, or `pip install .` in a clone."
    ) from None


def model(dbt: Any, session: Any) -> Any:
    package_version = dbt.config.meta_get("package_version")
    own_warehouse = dbt.config.meta_get("own_warehouse")
    study = dbt.config.meta_get("study")
    data = dbt.config.meta_get("data")
    out = dbt.config.meta_get("out")
    switched_on = dbt.config.meta_get("switched_on")
    given_as_models = dbt.config.meta_get("given_as_models")
    require_version(package_version)
    if own_warehouse:
        keep_private(own_warehouse)
    if dbt.is_empty_run:
        return Build(named_study(study, out, switched_on.split()), Path(data), Path(out)).to_row().slice(0, 0)
    build = start_build(study, data, out, switched_on.split(), given_as_models.split())
    bind_earlier_rounds(build.out, build.study, session, dbt.this.schema)
    return build.to_row()
