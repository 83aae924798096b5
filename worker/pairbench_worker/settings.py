"""What a measuring machine can be told, through `PAIRBENCH_` environment variables."""

from pathlib import Path

from platformdirs import user_cache_path
from pydantic import Field, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict


class HostSettings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="PAIRBENCH_", env_ignore_empty=True)

    cache_dir: Path = Field(default_factory=lambda: user_cache_path("pairbench"))
    # A folder, or a git URL with an optional #branch, #tag or #commit.
    relic_source: str | None = None
    # Not under $TMPDIR, which differs between users.
    lock_file: Path = Path("/tmp/pairbench.lock")

    @field_validator("cache_dir", "lock_file")
    @classmethod
    def _absolute(cls, path: Path) -> Path:
        return path.expanduser().absolute()
